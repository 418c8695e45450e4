#include "client/ui/recipe_list.h"

#include "common/base/text.h"

#include <string.h>

const char *item_search_text(const ItemType *type, const char *search) {
    return strchr(search, ':') ? type->name : type->title;
}

static ListedRecipe judge(const Catalog *catalog, const Bag *bag, uint32_t index, bool has_workbench) {
    const Craft *craft = &catalog->crafts.items[index];
    ListedRecipe listed = {index, .times = crafting_times_possible(catalog, bag, craft)};
    bool has_station =
        craft->station == STATION_HAND || (craft->station == STATION_WORKBENCH && has_workbench);
    listed.shelf = !listed.times ? SHELF_LACKING : has_station ? SHELF_READY : SHELF_NEEDS_STATION;
    uint32_t at_hand = 0;
    for (uint32_t i = 0; i < craft->ingredient_count; i++)
        at_hand += crafting_count(catalog, bag, craft->ingredients[i]) > 0;
    listed.percent_at_hand = (int)(100 * at_hand / MAX(craft->ingredient_count, 1));
    /* One ingredient in three says little, and would push aside the first steps, which are declared first. */
    if (listed.percent_at_hand < 50) listed.percent_at_hand = 0;
    return listed;
}

static int by_nearness(const void *left, const void *right) {
    const ListedRecipe *a = left, *b = right;
    if (a->shelf != b->shelf) return (int)a->shelf - (int)b->shelf;
    if (a->percent_at_hand != b->percent_at_hand) return b->percent_at_hand - a->percent_at_hand;
    return (int)a->index - (int)b->index;
}

static bool takes(const Catalog *catalog, const Craft *craft, const char *search) {
    for (uint32_t i = 0; i < craft->ingredient_count; i++) {
        char words[2 * BLOCK_NAME_SIZE];
        catalog_describe(catalog, craft->ingredients[i], words, sizeof words);
        if (text_contains_folded(words, search)) return true;
    }
    return false;
}

void recipe_list_fill(RecipeList *list, const Catalog *catalog, const Bag *bag, bool has_workbench,
                      const char *search) {
    list->count = 0;
    for (uint32_t index = 0; index < catalog->crafts.count; index++) {
        const Craft *craft = &catalog->crafts.items[index];
        bool is_named =
            text_contains_folded(item_search_text(catalog_item(catalog, craft->result), search), search);
        if (!is_named && !takes(catalog, craft, search)) continue;
        ListedRecipe listed = judge(catalog, bag, index, has_workbench);
        if (!is_named) listed.shelf = SHELF_MADE_WITH;
        ARRAY_PUSH(*list, listed);
    }
    if (list->count) qsort(list->items, list->count, sizeof *list->items, by_nearness);
}

bool recipe_list_find_maker(const Catalog *catalog, const Bag *bag, Ingredient ingredient, uint32_t *index) {
    ListedRecipe best = {.shelf = SHELF_COUNT};
    for (uint32_t i = 0; i < catalog->crafts.count; i++) {
        if (!catalog_matches(catalog, ingredient, catalog->crafts.items[i].result)) continue;
        ListedRecipe listed = judge(catalog, bag, i, true);
        if (by_nearness(&listed, &best) < 0) best = listed;
    }
    *index = best.index;
    return best.shelf != SHELF_COUNT;
}

ItemId recipe_list_example(const Catalog *catalog, const Bag *bag, Ingredient ingredient) {
    ItemId first = ingredient.item;
    for (int place = 0; place < PLACE_OFF_HAND; place++)
        if (bag->slots[place].count && catalog_matches(catalog, ingredient, bag->slots[place].item))
            return bag->slots[place].item;
    for (size_t item = 1; !ingredient.item && item < catalog->items.count; item++)
        if (catalog_matches(catalog, ingredient, (ItemId)item) &&
            (!first || catalog->items.items[item].rank < catalog_item(catalog, first)->rank))
            first = (ItemId)item;
    return first;
}

int recipe_list_most(const Catalog *catalog, const Bag *bag, const Craft *craft) {
    int times = crafting_times_possible(catalog, bag, craft);
    for (Error why; times; times--) {
        Bag trial = *bag;
        if (crafting_make(catalog, &trial, craft, times, true, NULL, &why)) break;
    }
    return times;
}
