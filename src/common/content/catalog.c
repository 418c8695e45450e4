#include "common/content/catalog.h"

#include "common/base/parse.h"
#include "common/base/text.h"

#include <string.h>

const char *const STAT_NAMES[] = {"damage", "health", "armour", NULL};
const char *const GEAR_SLOT_NAMES[] = {"none", "main_hand", "off_hand", "head", "body", "feet", NULL};
const char *const STATION_NAMES[] = {"hand", "workbench", "furnace", NULL};
const char *const TOOL_NAMES[] = {"none", "pickaxe", "axe", "shovel", "blade", NULL};
const char *const BLOCK_USE_NAMES[] = {"none", "chest", "furnace", "workbench", "bed", "grave", NULL};

const ItemType UNKNOWN_ITEM = {
    .name = "unknown", .title = "Unknown", .missing = true, .stack_size = 1, .tint = {255, 255, 255}};

Catalog catalog_empty(void) {
    Catalog catalog = {0};
    ARRAY_PUSH(catalog.items, (ItemType){0});
    ARRAY_PUSH(catalog.groups, (GroupName){""});
    return catalog;
}

void catalog_free(Catalog *catalog) {
    ARRAY_FREE(catalog->items);
    ARRAY_FREE(catalog->groups);
    ARRAY_FREE(catalog->crafts);
    ARRAY_FREE(catalog->loot);
    ARRAY_FREE(catalog->kit);
    free(catalog->index);
}

const char *catalog_stored_name(const Catalog *catalog, ItemId item) {
    const ItemType *type = catalog_item(catalog, item);
    return *type->old_name ? type->old_name : type->name;
}

static ItemId *index_slot(const Catalog *catalog, const char *name) {
    size_t at = text_hash(name) % catalog->index_size;
    while (catalog->index[at] && strcmp(catalog_stored_name(catalog, catalog->index[at]), name) != 0)
        at = (at + 1) % catalog->index_size;
    return &catalog->index[at];
}

static void update_index(Catalog *catalog) {
    if (catalog->index_size < 2 * catalog->items.count) {
        free(catalog->index);
        catalog->index_size = 4 * catalog->items.count;
        catalog->index = mem_alloc(catalog->index_size * sizeof(ItemId));
        catalog->indexed = 1;
    }
    for (; catalog->indexed < catalog->items.count; catalog->indexed++)
        *index_slot(catalog, catalog_stored_name(catalog, (ItemId)catalog->indexed)) =
            (ItemId)catalog->indexed;
}

ItemId catalog_intern(Catalog *catalog, const char *name) {
    update_index(catalog);
    ItemId known = *index_slot(catalog, name);
    if (known || catalog->items.count == ITEMS_MAX) return known;
    ItemType type = UNKNOWN_ITEM;
    text_copy(type.name, sizeof type.name, name);
    text_copy(type.title, sizeof type.title, name);
    ARRAY_PUSH(catalog->items, type);
    return (ItemId)(catalog->items.count - 1);
}

bool catalog_alias(Catalog *catalog, const char *old_name, ItemId item, Error *error) {
    ItemId old = catalog_intern(catalog, old_name);
    if (!old) return FAIL(error, "a world holds %d items", ITEMS_MAX - 1);
    ItemType *type = &catalog->items.items[old], copy = *catalog_item(catalog, item);
    if (!type->missing && !type->stands_for) return FAIL(error, "the item \"%s\" is still defined", old_name);
    if (copy.missing) return FAIL(error, "the item \"%s\" is not defined", copy.name);
    copy.stands_for = catalog_current(catalog, item);
    text_copy(copy.old_name, sizeof copy.old_name, old_name);
    *type = copy;
    return true;
}

bool catalog_find(const Catalog *catalog, const char *name, ItemId *item, Error *error) {
    ItemId found = catalog->index_size ? *index_slot(catalog, name) : ITEM_NONE;
    /* The index knows neither another case nor the latest items. */
    for (size_t id = 1; (!found || catalog_item(catalog, found)->missing) && id < catalog->items.count; id++)
        if (text_same(catalog_stored_name(catalog, (ItemId)id), name)) found = (ItemId)id;
    *item = catalog_current(catalog, found);
    if (found && !catalog_item(catalog, found)->missing) return true;
    Suggestion suggestion = {.typed = name};
    for (size_t id = 1; id < catalog->items.count; id++)
        if (!catalog->items.items[id].missing)
            suggestion_consider(&suggestion, catalog->items.items[id].name);
    return FAIL(error, "there is no item \"%s\"%s", name, suggestion.text);
}

GroupId catalog_intern_group(Catalog *catalog, const char *name) {
    for (size_t id = 1; id < catalog->groups.count; id++)
        if (!strcmp(catalog->groups.items[id].text, name)) return (GroupId)id;
    if (catalog->groups.count == ITEMS_MAX) return 0;
    GroupName group;
    text_copy(group.text, sizeof group.text, name);
    ARRAY_PUSH(catalog->groups, group);
    return (GroupId)(catalog->groups.count - 1);
}

bool catalog_matches(const Catalog *catalog, Ingredient ingredient, ItemId item) {
    return ingredient.item ? catalog_current(catalog, ingredient.item) == catalog_current(catalog, item)
                           : item_is_in_group(catalog_item(catalog, item), ingredient.group);
}

void catalog_describe(const Catalog *catalog, Ingredient ingredient, char *out, size_t size) {
    if (ingredient.item || ingredient.group >= catalog->groups.count) {
        text_copy(out, size, catalog_item(catalog, ingredient.item)->title);
        return;
    }
    text_format(out, size, "%s (any)", catalog->groups.items[ingredient.group].text);
    if (*out >= 'a' && *out <= 'z') *out = (char)(*out - 'a' + 'A');
    for (char *at = out; (at = strchr(at, '_'));) *at = ' ';
}

const Craft *catalog_smelting(const Catalog *catalog, ItemId item) {
    for (size_t i = 0; i < catalog->crafts.count; i++) {
        const Craft *craft = &catalog->crafts.items[i];
        if (craft->station == STATION_FURNACE && catalog_matches(catalog, craft->ingredients[0], item))
            return craft;
    }
    return NULL;
}

ItemId catalog_filled(const Catalog *catalog, ItemId scoop, Cell liquid) {
    scoop = catalog_current(catalog, scoop);
    for (size_t id = 1; scoop && id < catalog->items.count; id++)
        if (catalog->items.items[id].empties_to == scoop && catalog->items.items[id].places == liquid)
            return catalog_current(catalog, (ItemId)id);
    return ITEM_NONE;
}
