/* The commands that act on players. */
#include "common/base/parse.h"
#include "server/admin/command.h"
#include "server/game/arrival.h"
#include "server/game/chat.h"
#include "server/game/items/health.h"
#include "server/game/mod_data.h"

#include <sodium.h>
#include <string.h>

KnownPlayer *call_next_account(Call *call) {
    const Accounts *accounts = &call->game->accounts;
    const char *name = parse_word(&call->arguments);
    KnownPlayer *known = accounts_find(accounts, name);
    if (known) return known;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < accounts->known.count; i++)
        suggestion_consider(&suggestion, accounts->known.items[i]->record.account.name);
    error_set(&call->error, "nobody called \"%s\" has played here%s", name, suggestion.text);
    return NULL;
}

Player *call_next_player(Call *call) {
    const KnownPlayer *known = call_next_account(call);
    Player *player = known ? game_player_of(call->game, known) : NULL;
    if (known && !player) error_set(&call->error, "%s is not on the server", known->record.account.name);
    return player;
}

static const char *speaker(const Call *call) {
    return call->player ? player_name(call->player) : "the server";
}

Outcome command_list(Call *call) {
    /* The dash keeps a player called "ok" from ending the reply. */
    for (size_t i = 0; i < call->game->players.count; i++)
        buffer_printf(&call->lines, "- %s\n", player_name(call->game->players.items[i]));
    return OUTCOME_DONE;
}

Outcome command_msg(Call *call) {
    const Player *to = call_next_player(call);
    if (!to) return OUTCOME_FAILED;
    game_send(call->game, to->id,
              message_with_text(MSG_CHAT, "[from %s] %s", speaker(call), call->arguments));
    if (call->player) buffer_printf(&call->lines, "[to %s] %s\n", player_name(to), call->arguments);
    return OUTCOME_DONE;
}

Outcome command_say(Call *call) {
    chat_announce(call->game, "[%s] %s", speaker(call), call->arguments);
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
    return await_arrival(call, call->player) == OUTCOME_WAITING ? OUTCOME_WAITING : OUTCOME_DONE;
}

Outcome command_tp(Call *call) {
    Player *player = call_next_player(call);
    if (!player) return OUTCOME_FAILED;
    Vec3 target;
    for (int a = 0; a < 3; a++)
        if (!parse_number(parse_word(&call->arguments), -WORLD_LIMIT, WORLD_LIMIT, &target.axis[a],
                          &call->error))
            return CALL_FAIL(call, "%c: %s", "xyz"[a], call -> error.text);
    if (!call->started) arrival_at(player, target);
    return await_arrival(call, player);
}

static Outcome set_operator(Call *call, bool is_operator) {
    KnownPlayer *known = call_next_account(call);
    if (!known) return OUTCOME_FAILED;
    known->record.account.role = is_operator ? ROLE_OPERATOR : ROLE_PLAYER;
    accounts_save(known, call->game->parts.writer);
    return OUTCOME_CHANGED;
}

Outcome command_op(Call *call) { return set_operator(call, true); }

Outcome command_deop(Call *call) { return set_operator(call, false); }

Outcome command_owner(Call *call) {
    Game *game = call->game;
    const char *name = parse_word(&call->arguments), *digits = parse_word(&call->arguments);
    PlayerKey key;
    size_t size = 0;
    if (sodium_hex2bin(key.bytes, sizeof key.bytes, digits, strlen(digits), NULL, &size, NULL) != 0 ||
        size != sizeof key.bytes)
        return CALL_FAIL(call, "a public key is %zu hexadecimal digits", 2 * sizeof key.bytes);
    const KnownPlayer *holder = accounts_find(&game->accounts, name);
    if (game_is_playing(game, &key) || (holder && game_player_of(game, holder)))
        return CALL_FAIL(call, "that player is on the server; they must leave first");
    if (!accounts_make_owner(&game->accounts, &key, name, game->parts.writer, &call->error))
        return OUTCOME_FAILED;
    if (holder && holder != accounts_find_key(&game->accounts, &key))
        mod_data_swap_owners(game, &key, &holder->record.account.key);
    return OUTCOME_CHANGED;
}

Outcome command_kick(Call *call) {
    Player *player = call_next_player(call);
    if (!player) return OUTCOME_FAILED;
    game_dismiss(call->game, player, "an operator kicked you from the server");
    return OUTCOME_DONE;
}

static Outcome set_banned(Call *call, bool is_banned) {
    KnownPlayer *known = call_next_account(call);
    if (!known) return OUTCOME_FAILED;
    known->record.account.is_banned = is_banned;
    accounts_save(known, call->game->parts.writer);
    Player *player = game_player_of(call->game, known);
    if (player && is_banned) game_dismiss(call->game, player, "an operator banned you from the server");
    return OUTCOME_CHANGED;
}

Outcome command_ban(Call *call) { return set_banned(call, true); }

Outcome command_unban(Call *call) { return set_banned(call, false); }
