/* The commands that list, address and move players. */
#include "common/base/parse.h"
#include "server/admin/command.h"
#include "server/game/access.h"
#include "server/game/arrival.h"
#include "server/game/chat.h"
#include "server/game/claims.h"
#include "server/game/items/health.h"
#include "server/game/spawn_point.h"

static const char *speaker(const Call *call) {
    return call->player ? player_name(call->player) : "the server";
}

static bool may_speak(Call *call) {
    return !call->player || access_may_speak(call->game, call->player, &call->error);
}

Outcome command_list(Call *call) {
    /* The dash keeps a player called "ok" from ending the reply. */
    for (size_t i = 0; i < call->game->players.count; i++)
        buffer_printf(&call->lines, "- %s\n", player_name(call->game->players.items[i]));
    return OUTCOME_DONE;
}

Outcome command_msg(Call *call) {
    const Player *to = call_next_player(call);
    if (!to || !may_speak(call)) return OUTCOME_FAILED;
    game_send(call->game, to->id,
              message_with_text(MSG_CHAT, "[from %s] %s", speaker(call), call->arguments));
    if (call->player) buffer_printf(&call->lines, "[to %s] %s\n", player_name(to), call->arguments);
    return OUTCOME_DONE;
}

Outcome command_say(Call *call) {
    if (!may_speak(call)) return OUTCOME_FAILED;
    chat_announce(call->game, "[%s] %s", speaker(call), call->arguments);
    call_confirm(call, "You told everyone");
    return OUTCOME_DONE;
}

static Outcome await_arrival(Call *call, const Player *player) {
    call->started = true;
    return player->arrival.pending ? OUTCOME_WAITING : OUTCOME_CHANGED;
}

Outcome command_spawn(Call *call) {
    if (!call->player) return CALL_FAIL(call, "only a player can go to the spawn point");
    if (!call->started && health_is_in_danger(call->game, call->player))
        return CALL_FAIL(call, "not while you are falling, or have just been hurt");
    if (!call->started) arrival_at_spawn(call->game, call->player);
    /* Moving is allowed while nothing can be saved, so this does not wait for a commit. */
    if (await_arrival(call, call->player) == OUTCOME_WAITING) return OUTCOME_WAITING;
    call_confirm(call, "You are at the spawn point");
    return OUTCOME_DONE;
}

Outcome command_tp(Call *call) {
    Player *player = call_next_player(call);
    if (!player || (player != call->player && !call_outranks(call, player->known))) return OUTCOME_FAILED;
    Vec3 target;
    for (int a = 0; a < 3; a++)
        if (!parse_number(parse_word(&call->arguments), -WORLD_LIMIT, WORLD_LIMIT, &target.axis[a],
                          &call->error))
            return CALL_FAIL(call, "%c: %s", "xyz"[a], call -> error.text);
    if (!call->started) arrival_at(player, target);
    if (await_arrival(call, player) == OUTCOME_WAITING) return OUTCOME_WAITING;
    call_record(call, "moved %s to %.10g %.10g %.10g", player_name(player), target.x, target.y, target.z);
    return OUTCOME_CHANGED;
}

Outcome command_setspawn(Call *call) {
    BlockPos block;
    if (*call->arguments) {
        if (!block_parse_next(&call->arguments, &block, &call->error)) return OUTCOME_FAILED;
    } else if (call->player && player_is_embodied(call->player)) {
        block = block_at(call->player->body.position);
    } else {
        return CALL_FAIL(call, "say where: setspawn X Y Z");
    }
    spawn_point_set(call->game, block);
    call_record(call, "moved the spawn point to %d %d %d", block.x, block.y, block.z);
    const Claim *claim = claims_at(call->game, block);
    if (claim)
        call_answer(call, "That is on the land of %s, where newcomers cannot build",
                    known_name(claim->owner));
    return OUTCOME_CHANGED;
}
