#include "server/game/items/requests.h"

#include "common/sim/crafting.h"
#include "server/game/entities/entities.h"
#include "server/game/items/containers.h"
#include "server/game/items/owner.h"

static void announce(Game *game, const Player *player, HappeningKind kind, ItemId item, uint32_t amount) {
    game_happen(game, (Happening){kind, body_eyes(player->body.position), player->id, item, amount});
}

static bool craft(Game *game, Player *player, const BagRequest *request, Error *why) {
    if (request->index >= game->catalog->crafts.count) return FAIL(why, "There is no such recipe");
    const Craft *recipe = &game->catalog->crafts.items[request->index];
    bool has_workbench = recipe->station == STATION_WORKBENCH &&
                         crafting_has_workbench(world_view(game->world), player->body.position);
    if (!crafting_make(game->catalog, &player->character.bag, recipe, (int)request->count, has_workbench,
                       &game->random, why))
        return false;
    announce(game, player, HAPPENING_CRAFTED, recipe->result, recipe->count * request->count);
    return true;
}

static bool eat(Game *game, Player *player, ItemId item, Error *why) {
    Character *character = &player->character;
    const ItemType *type = catalog_item(game->catalog, item);
    uint32_t wait_ms = character_cooldown(character, game->catalog, item, game_time_ms(game));
    uint32_t most = (uint32_t)bag_stats(game->catalog, &character->bag).values[STAT_HEALTH];
    if (wait_ms) return FAIL(why, "%s has a cooldown; wait %u s more", type->title, (wait_ms + 999) / 1000);
    if (character->health >= most) return FAIL(why, "You are at full health already");
    if (!character_start_cooldown(character, game->catalog, item, game_time_ms(game)))
        return FAIL(why, "You can't take any more just now");
    uint32_t gained = MIN(type->heals, most - character->health);
    character->health += gained;
    announce(game, player, HAPPENING_ATE, item, gained);
    return true;
}

static bool rearrange(Game *game, Player *player, const BagRequest *request, Error *why) {
    Bag *bag = &player->character.bag, after = *bag;
    Stack taken, spilled;
    if (!bag_apply(game->catalog, &after, request, &taken, &spilled, why)) return false;
    if (request->verb == BAG_USE && taken.count && !eat(game, player, taken.item, why)) return false;
    for (int place = PLACE_OFF_HAND; place < CARRIED_SLOTS; place++)
        if (!stack_same_kind(after.slots[place], bag->slots[place]))
            announce(game, player, HAPPENING_EQUIPPED, MAX(after.slots[place].item, bag->slots[place].item),
                     1);
    *bag = after;
    containers_store(game, player);
    if (spilled.count) owner_give(game, player, spilled);
    if (request->verb != BAG_DROP) return true;
    drops_throw(game, player, taken);
    announce(game, player, HAPPENING_DROPPED, taken.item, taken.count);
    return true;
}

bool requests_run(Game *game, Player *player, const BagRequest *request, Error *why) {
    if (request->verb == BAG_CRAFT) return craft(game, player, request, why);
    if (request->verb == BAG_CONJURE && !player->character.creative)
        return FAIL(why, "Only creative mode has every item at hand");
    containers_fetch(game, player);
    return rearrange(game, player, request, why);
}
