/* The commands that act on bags, health and modes. */
#include "common/base/parse.h"
#include "server/admin/command.h"
#include "server/game/items/health.h"
#include "server/game/items/owner.h"

enum { GIVE_MAX = 1000000, HURT_MAX = 1000000 };

Outcome command_give(Call *call) {
    Game *game = call->game;
    Player *player = call_next_player(call);
    ItemId item;
    int64_t count = 1;
    if (!player || !catalog_find(game->catalog, parse_word(&call->arguments), &item, &call->error) ||
        (*call->arguments && !parse_integer(call->arguments, 1, GIVE_MAX, &count, &call->error)))
        return OUTCOME_FAILED;
    Bag after = player->character.bag;
    Stack stack = {.item = item, .count = (uint16_t)MIN(count, UINT16_MAX)};
    int offered = stack.count;
    bag_add(game->catalog, &after, &stack);
    if (offered - stack.count < count)
        return CALL_FAIL(call, "%s has room for %d of those, so nothing was given", player_name(player),
                         offered - stack.count);
    player->character.bag = after;
    owner_settle(game, player);
    call_confirm(call, "You gave %s %d of %s", player_name(player), (int)count,
                 catalog_item(game->catalog, item)->title);
    return OUTCOME_CHANGED;
}

Outcome command_hurt(Call *call) {
    Player *player = call_next_player(call);
    int64_t amount;
    if (!player || !parse_integer(call->arguments, 1, HURT_MAX, &amount, &call->error)) return OUTCOME_FAILED;
    if (player->arrival.pending) return OUTCOME_WAITING;
    if (!player->character.health) return CALL_FAIL(call, "%s is dead", player_name(player));
    if (player->character.creative)
        buffer_printf(&call->result, "%s is in creative mode, and takes no damage", player_name(player));
    int lost =
        health_harm(call->game, player, (Harm){(int)amount, .cause = "was struck down by an operator"});
    if (!player->character.creative) call_confirm(call, "%s lost %d health", player_name(player), lost);
    owner_settle(call->game, player);
    return OUTCOME_CHANGED;
}

Outcome command_mode(Call *call) {
    static const char *const NAMES[] = {
        [MODE_DEFAULT] = "default", [MODE_SURVIVAL] = "survival", [MODE_CREATIVE] = "creative", NULL};
    KnownPlayer *known = call_next_account(call);
    int mode;
    if (!known || !parse_choice(call->arguments, NAMES, &mode, &call->error)) return OUTCOME_FAILED;
    known->record.residence.mode = (PlayMode)mode;
    accounts_save(known, call->game->parts.writer);
    Player *player = game_player_of(call->game, known);
    call_confirm(call, "You set the mode of %s to %s", known_name(known), NAMES[mode]);
    if (player) {
        owner_load(call->game, player);
        owner_settle(call->game, player);
        game_tell(call->game, player, "You are in %s mode",
                  NAMES[MODE_SURVIVAL + player->character.creative]);
    }
    return OUTCOME_CHANGED;
}
