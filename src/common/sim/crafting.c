#include "common/sim/crafting.h"

#include "common/base/text.h"
#include "common/sim/edit_rules.h"

int crafting_count(const Catalog *catalog, const Bag *bag, Ingredient ingredient) {
    int count = 0;
    for (const Stack *slot = bag->slots; slot < bag->slots + PLACE_OFF_HAND; slot++)
        if (slot->count && catalog_matches(catalog, ingredient, slot->item)) count += slot->count;
    return count;
}

/* Returns how many were not there. The bag goes first, so that the hotbar stays as it was laid out. */
static int take(const Catalog *catalog, Bag *bag, Ingredient ingredient, int count) {
    for (Stack *slot = bag->slots; count && slot < bag->slots + PLACE_OFF_HAND; slot++)
        if (slot->count && catalog_matches(catalog, ingredient, slot->item))
            count -= stack_take(slot, count).count;
    return count;
}

/* Named items go before groups, which might otherwise use them up. `lacking` gets words for the rest. */
static bool take_all(const Catalog *catalog, Bag *bag, const Craft *craft, int times, Buffer *lacking) {
    bool enough = true;
    for (uint32_t i = 0; i < 2 * craft->ingredient_count; i++) {
        Ingredient ingredient =
            craft->ingredients[i < craft->ingredient_count ? i : i - craft->ingredient_count];
        if ((i < craft->ingredient_count) != (ingredient.item != ITEM_NONE)) continue;
        int short_by = take(catalog, bag, ingredient, ingredient.count * times);
        if (short_by && lacking) {
            char words[2 * BLOCK_NAME_SIZE];
            catalog_describe(catalog, ingredient, words, sizeof words);
            buffer_printf(lacking, "%s%d \u00d7 %s", enough ? "" : ", ", short_by, words);
        }
        enough &= !short_by;
    }
    return enough;
}

int crafting_times_possible(const Catalog *catalog, const Bag *bag, const Craft *craft) {
    int times = CRAFT_TIMES_MAX;
    for (uint32_t i = 0; i < craft->ingredient_count; i++)
        times = MIN(times, crafting_count(catalog, bag, craft->ingredients[i]) / craft->ingredients[i].count);
    /* Two ingredients may count the same items. */
    for (; times; times--) {
        Bag trial = *bag;
        if (take_all(catalog, &trial, craft, times, NULL)) break;
    }
    return times;
}

bool crafting_has_workbench(const WorldView *view, Vec3 feet) {
    BlockBox near = box_around(block_at(body_eyes(feet)), (int)PLAYER_REACH);
    FOR_BOX (BlockPos, block, near)
        if (view_block(view, block)->use == USE_WORKBENCH && edit_in_reach(feet, block)) return true;
    return false;
}

Stack crafting_new_stack(const Catalog *catalog, ItemId item, int count, Random *random) {
    Stack stack = {.item = item, .count = (uint16_t)count};
    const uint8_t *most = catalog_item(catalog, item)->bonus_max;
    for (int stat = 0; random && stat < STAT_COUNT; stat++)
        if (most[stat]) stack.bonuses[stat] = (uint16_t)random_between(random, 0, most[stat]);
    return stack;
}

static bool add_results(const Catalog *catalog, Bag *bag, const Craft *craft, int times, Random *random) {
    int stack_size = MAX(catalog_item(catalog, craft->result)->stack_size, 1);
    for (int left = craft->count * times; left > 0; left -= stack_size) {
        Stack made = crafting_new_stack(catalog, craft->result, MIN(left, stack_size), random);
        bag_add(catalog, bag, &made);
        if (made.count) return false;
    }
    return true;
}

bool crafting_make(const Catalog *catalog, Bag *bag, const Craft *craft, int times, bool has_workbench,
                   Random *random, Error *why) {
    const char *title = catalog_item(catalog, craft->result)->title;
    if (craft->station == STATION_FURNACE) return FAIL(why, "%s is made in a furnace", title);
    if (times < 1 || times > CRAFT_TIMES_MAX) return FAIL(why, "Make from 1 to %d at once", CRAFT_TIMES_MAX);
    Bag after = *bag;
    Buffer lacking = {0};
    bool enough = take_all(catalog, &after, craft, times, &lacking);
    if (!enough) error_set(why, "%s: you are missing %s", title, buffer_text(&lacking));
    buffer_free(&lacking);
    if (!enough) return false;
    if (craft->station == STATION_WORKBENCH && !has_workbench)
        return FAIL(why, "%s: you need a workbench within reach", title);
    if (!add_results(catalog, &after, craft, times, random))
        return FAIL(why, "Your bag has no room for that");
    *bag = after;
    return true;
}
