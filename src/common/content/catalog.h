/** @file
 *  The items of one world, and how they are made and found. Ids last for one run of the server; what is
 *  stored goes by name. A name that no mod defines may be added during play, so only the main thread reads
 *  a catalog, and a pointer into it does not outlast catalog_intern().
 */
#pragma once

#include "common/base/error.h"
#include "common/base/memory.h"
#include "common/content/item_type.h"

enum { ITEMS_MAX = 0xffff, INGREDIENTS_MAX = 6 };

/** One item, or else any of a group. */
typedef struct Ingredient {
    ItemId item;
    GroupId group;
    uint16_t count;
} Ingredient;

typedef enum Station { STATION_HAND, STATION_WORKBENCH, STATION_FURNACE, STATION_COUNT } Station;

/** By Station, ending with NULL. */
extern const char *const STATION_NAMES[];

/** A recipe. One for the furnace has a single ingredient. */
typedef struct Craft {
    ItemId result;
    uint16_t count;
    Station station;
    uint32_t smelt_ms;
    uint32_t ingredient_count;
    Ingredient ingredients[INGREDIENTS_MAX];
} Craft;

typedef struct GroupName {
    char text[BLOCK_NAME_SIZE];
} GroupName;

/** One line of what a block or a creature leaves behind. */
typedef struct Loot {
    ItemId item;
    uint16_t least, most;
    double chance;
} Loot;

/** Something that a new player starts with. */
typedef struct KitItem {
    bool creative;
    ItemId item;
    uint16_t count;
    int place; /**< See bag.h. Below 0 is anywhere. */
} KitItem;

typedef struct Catalog {
    ARRAY(ItemType) items;   /**< By id. The first stands for none. */
    ARRAY(GroupName) groups; /**< The same. */
    ARRAY(Craft) crafts;
    ItemId *index; /**< A hash table of the first `indexed` items, by name. */
    size_t index_size, indexed;

    /* Only the server has these. */
    ARRAY(Loot) loot;
    ARRAY(KitItem) kit;
} Catalog;

/** The caller ends with catalog_free(). */
Catalog catalog_empty(void);

void catalog_free(Catalog *catalog);

extern const ItemType UNKNOWN_ITEM;

/** An id that is not known gets a placeholder. */
static inline const ItemType *catalog_item(const Catalog *catalog, ItemId item) {
    return item < catalog->items.count ? &catalog->items.items[item] : &UNKNOWN_ITEM;
}

/** The item that one has been renamed to, or else itself. */
static inline ItemId catalog_current(const Catalog *catalog, ItemId item) {
    ItemId renamed = catalog_item(catalog, item)->stands_for;
    return renamed ? renamed : item;
}

/** The name under which an item is stored, which renaming it does not change. */
const char *catalog_stored_name(const Catalog *catalog, ItemId item);

/** Makes what is stored under a name that no mod defines act as `item`, as that is defined by now. */
bool catalog_alias(Catalog *catalog, const char *old_name, ItemId item, Error *error);

/** Returns the id of a stored name, which is added as `missing` if it is new. ITEM_NONE if there is no room.
 */
ItemId catalog_intern(Catalog *catalog, const char *name);

/** Looks a name up, whatever its case. The error suggests the nearest. */
bool catalog_find(const Catalog *catalog, const char *name, ItemId *item, Error *error);

/** Returns the id of a group, which is added if it is new. 0 if there is no room. */
GroupId catalog_intern_group(Catalog *catalog, const char *name);

bool catalog_matches(const Catalog *catalog, Ingredient ingredient, ItemId item);

/** Writes words such as "Coal" or "Planks (any)". */
void catalog_describe(const Catalog *catalog, Ingredient ingredient, char *out, size_t size);

/** The furnace recipe that takes an item, or NULL. */
const Craft *catalog_smelting(const Catalog *catalog, ItemId item);

/** What a scoop such as a bucket becomes in a liquid, which is given by its first variant. Or ITEM_NONE. */
ItemId catalog_filled(const Catalog *catalog, ItemId scoop, Cell liquid);
