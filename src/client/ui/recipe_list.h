/** @file
 *  The recipes in the order in which the recipe book shows them.
 */
#pragma once

#include "common/sim/crafting.h"

typedef enum Shelf {
    SHELF_READY,
    SHELF_NEEDS_STATION, /**< All the ingredients are there. */
    SHELF_LACKING,
    SHELF_MADE_WITH, /**< The search names only one of its ingredients. */
    SHELF_COUNT
} Shelf;

typedef struct ListedRecipe {
    uint32_t index; /**< In the catalog. */
    Shelf shelf;
    int times;           /**< How often the ingredients suffice. */
    int percent_at_hand; /**< Of its kinds of ingredient, those of which the player has any. */
} ListedRecipe;

/** The owner calls ARRAY_FREE(). */
typedef ARRAY(ListedRecipe) RecipeList;

/** Lists the recipes that match a search: by shelf, then the nearest to hand, then as they were declared. */
void recipe_list_fill(RecipeList *list, const Catalog *catalog, const Bag *bag, bool has_workbench,
                      const char *search);

/** Finds the recipe for an ingredient that is nearest to hand. Returns false if none makes it. */
bool recipe_list_find_maker(const Catalog *catalog, const Bag *bag, Ingredient ingredient, uint32_t *index);

/** An item to stand for an ingredient: one that the player has, or else the first that was declared. */
ItemId recipe_list_example(const Catalog *catalog, const Bag *bag, Ingredient ingredient);

/** How often a recipe can be made before the ingredients or the room run out. */
int recipe_list_most(const Catalog *catalog, const Bag *bag, const Craft *craft);

/** A search with a colon goes by names, and any other by titles. */
const char *item_search_text(const ItemType *type, const char *search);
