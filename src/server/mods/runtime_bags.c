/* What players carry, and items that fall. */
#include "common/sim/crafting.h"
#include "common/sim/place_name.h"
#include "server/game/entities/entities.h"
#include "server/mods/runtime_state.h"

enum { COUNT_MAX = 9999, ENTITIES_MAX = 20000 };

static int read_count(Arguments *arguments, int most) {
    return arguments_skip_nil(arguments) ? 1 : arguments_integer(arguments, 0, most);
}

static Place read_slot(Arguments *arguments, const Bag *bag) {
    Place place;
    Error error;
    if (!place_parse(arguments_name(arguments, BLOCK_NAME_SIZE), bag->selected, &place, &error))
        arguments_reject(arguments, error.text);
    if (place >= CARRIED_SLOTS) arguments_reject(arguments, "a player does not carry that slot");
    return place;
}

/* Makes the items that the next two arguments name. What `bag` has no room for falls at `point`. */
static void hand_out(Arguments *arguments, Bag *bag, Vec3 point) {
    Game *game = arguments->game;
    ItemId item = arguments_item(arguments);
    int stack_size = catalog_item(game->catalog, item)->stack_size;
    for (int left = read_count(arguments, COUNT_MAX); left > 0; left -= stack_size) {
        Stack stack = crafting_new_stack(game->catalog, item, MIN(left, stack_size), &game->random);
        if (bag) bag_add(game->catalog, bag, &stack);
        if (stack.count && entities_count(game) >= ENTITIES_MAX)
            arguments_fail(arguments, "cannot let more fall: %d creatures and items are awake already",
                           ENTITIES_MAX);
        if (stack.count) runtime_run_errand(arguments, (Errand){ERRAND_DROP, .point = point, .stack = stack});
    }
}

static int give(Arguments *arguments) {
    Player *player = arguments_player(arguments);
    /* One who is being sent somewhere finds it there. */
    Vec3 feet = player->arrival.pending ? player->arrival.target : player->body.position;
    hand_out(arguments, &player->character.bag, vec3_add(feet, (Vec3){{0, 0.5, 0}}));
    return 0;
}

static int drop(Arguments *arguments) {
    hand_out(arguments, NULL, arguments_point(arguments));
    return 0;
}

static int carried(const Catalog *catalog, const Bag *bag, ItemId item) {
    int total = 0;
    for (const Stack *slot = bag->slots; slot < bag->slots + CARRIED_SLOTS; slot++)
        if (catalog_current(catalog, slot->item) == item) total += slot->count;
    return total;
}

static int take(Arguments *arguments) {
    const Catalog *catalog = arguments->game->catalog;
    Bag *bag = &arguments_player(arguments)->character.bag;
    ItemId item = arguments_item(arguments);
    int left = read_count(arguments, INT32_MAX);
    bool has_enough = carried(catalog, bag, item) >= left;
    /* The hand goes first, and what is worn last. */
    for (int place = -1; has_enough && left && place < CARRIED_SLOTS; place++) {
        Stack *slot = &bag->slots[place < 0 ? (int)bag_main_hand(bag) : place];
        if (catalog_current(catalog, slot->item) == item) left -= stack_take(slot, left).count;
    }
    lua_pushboolean(arguments->lua, has_enough);
    return 1;
}

static int count(Arguments *arguments) {
    const Bag *bag = &arguments_player(arguments)->character.bag;
    lua_pushinteger(arguments->lua, carried(arguments->game->catalog, bag, arguments_item(arguments)));
    return 1;
}

static int get_slot(Arguments *arguments) {
    const Bag *bag = &arguments_player(arguments)->character.bag;
    Stack stack = bag->slots[read_slot(arguments, bag)];
    lua_pushstring(arguments->lua,
                   stack.count ? catalog_item(arguments->game->catalog, stack.item)->name : NULL);
    lua_pushinteger(arguments->lua, stack.count);
    return 2;
}

static int set_slot(Arguments *arguments) {
    Game *game = arguments->game;
    Bag *bag = &arguments_player(arguments)->character.bag;
    Place place = read_slot(arguments, bag);
    Stack stack = {0};
    if (!arguments_skip_nil(arguments)) {
        ItemId item = arguments_item(arguments);
        Error why;
        if (!bag_accepts(game->catalog, place, item, &why)) arguments_reject(arguments, why.text);
        int wanted = read_count(arguments, catalog_item(game->catalog, item)->stack_size);
        if (wanted) stack = crafting_new_stack(game->catalog, item, wanted, &game->random);
    }
    bag->slots[place] = stack;
    return 0;
}

const RuntimeFunction BAG_FUNCTIONS[] = {
    {"give", "player, item, count", FUNCTION_CHANGES, give},
    {"take", "player, item, count", FUNCTION_CHANGES, take},
    {"count", "player, item", FUNCTION_PLAYS, count},
    {"get_slot", "player, slot", FUNCTION_PLAYS, get_slot},
    {"set_slot", "player, slot, item, count", FUNCTION_CHANGES, set_slot},
    {"drop", "x, y, z, item, count", FUNCTION_CHANGES, drop},
    {0}};
