/* How items come about: hewn.recipe and hewn.kit, their removal, and the "drops" of blocks and creatures. */
#include "common/base/text.h"
#include "common/sim/place_name.h"
#include "server/mods/api.h"

#include <lauxlib.h>
#include <math.h>
#include <string.h>

#define GROUP_PREFIX "group:"

static const char *const MODES[] = {"survival", "creative", NULL};

typedef struct Wanted {
    const char *name;
    lua_Integer count;
} Wanted;

static Catalog *catalog_of(const Fields *fields) { return &api_context(fields->lua)->registry->catalog; }

/* Lua walks a table in any order. */
static int compare_wanted(const void *first, const void *second) {
    const Wanted *a = first, *b = second;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : strcmp(a->name, b->name);
}

static void read_ingredients(const Fields *fields, void *out) {
    Craft *craft = out;
    lua_State *lua = fields->lua;
    Wanted wanted[INGREDIENTS_MAX];
    uint32_t count = 0;
    bool ok = lua_getfield(lua, fields->table, "ingredients") == LUA_TTABLE;
    for (lua_pushnil(lua); ok && lua_next(lua, -2); lua_pop(lua, 1)) {
        if (count == INGREDIENTS_MAX)
            fields_reject(fields, "may have %d \"ingredients\" at most", INGREDIENTS_MAX);
        lua_Integer number = lua_type(lua, -1) == LUA_TNUMBER ? lua_tointeger(lua, -1) : 0;
        ok = lua_type(lua, -2) == LUA_TSTRING && number >= 1 && number <= STACK_SIZE_MAX;
        if (ok) wanted[count++] = (Wanted){lua_tostring(lua, -2), number};
    }
    if (!ok || !count)
        fields_reject(
            fields,
            "needs names with counts from 1 to %d for \"ingredients\", as in { coal = 1, [\"group:planks\"] = 2 }",
            STACK_SIZE_MAX);
    qsort(wanted, count, sizeof *wanted, compare_wanted);
    for (uint32_t i = 0; i < count; i++) {
        Ingredient *ingredient = &craft->ingredients[craft->ingredient_count++];
        ingredient->count = (uint16_t)wanted[i].count;
        if (text_starts_with(wanted[i].name, GROUP_PREFIX)) {
            ingredient->group = api_group(fields, "ingredients", wanted[i].name + strlen(GROUP_PREFIX));
            api_expect(fields, "ingredients", ITEM_NONE, ingredient->group);
        } else {
            ingredient->item = api_item(fields, "ingredients", wanted[i].name);
        }
    }
}

int api_declare_recipe(lua_State *lua) {
    static const char *const KNOWN[] = {"result", "count", "ingredients", "station", "seconds", NULL};
    Fields fields = fields_open(lua, "recipe", KNOWN);
    if (fields_has(&fields, "result") && lua_type(lua, -1) == LUA_TSTRING)
        text_format(fields.subject, sizeof fields.subject, "recipe for \"%s\"", lua_tostring(lua, -1));
    Craft craft = {.result = api_read_item(&fields, "result")};
    craft.count = (uint16_t)fields_integer(&fields, "count", 1, STACK_SIZE_MAX, 1);
    craft.station = (Station)fields_choice(&fields, "station", STATION_NAMES, STATION_HAND);
    /* An unknown field may have been meant for them. */
    if (fields_has(&fields, "ingredients") || !api_context(lua)->attempt.misled)
        fields_read_part(&fields, read_ingredients, &craft);
    if (craft.station == STATION_FURNACE) {
        if (craft.ingredient_count > 1)
            fields_conflict(&fields, "is for the furnace, which takes one ingredient");
        craft.smelt_ms = (uint32_t)lround(fields_number(&fields, "seconds", 0.05, 3600, 5) * 1000);
    } else if (fields_has(&fields, "seconds")) {
        fields_conflict(&fields, "has \"seconds\", which only the furnace takes");
    }
    Catalog *catalog = catalog_of(&fields);
    if (catalog->crafts.count == ITEMS_MAX - 1)
        fields_reject(&fields, "cannot be added: a world holds %d recipes", ITEMS_MAX - 1);
    ARRAY_PUSH(catalog->crafts, craft);
    return 0;
}

int api_declare_kit(lua_State *lua) {
    static const char *const KNOWN[] = {"item", "count", "place", "mode", NULL};
    Fields fields = fields_open(lua, "kit", KNOWN);
    KitItem entry = {.item = api_read_item(&fields, "item"), .place = -1};
    entry.count = (uint16_t)fields_integer(&fields, "count", 1, STACK_SIZE_MAX, 1);
    entry.creative = fields_choice(&fields, "mode", MODES, 0);
    if (fields_has(&fields, "place")) {
        Place place;
        Error error;
        if (!place_parse(fields_text(&fields, "place", NULL), 0, &place, &error))
            fields_reject(&fields, "has a wrong \"place\": %s", error.text);
        if (place >= CARRIED_SLOTS) fields_reject(&fields, "needs a \"place\" that a player carries");
        entry.place = (int)place;
    }
    ARRAY_PUSH(catalog_of(&fields)->kit, entry);
    return 0;
}

/* To remove nothing is no mistake, as another mod may have come first. A wrong name still is one. */
int api_remove_recipe(lua_State *lua) {
    static const char *const KNOWN[] = {"result", "station", NULL};
    Fields fields = fields_open(lua, "remove_recipe", KNOWN);
    ItemId result = api_read_item(&fields, "result");
    bool anywhere = !fields_has(&fields, "station");
    Station station = (Station)fields_choice(&fields, "station", STATION_NAMES, STATION_HAND);
    Catalog *catalog = catalog_of(&fields);
    for (size_t i = catalog->crafts.count; i--;) {
        const Craft *craft = &catalog->crafts.items[i];
        if (craft->result == result && (anywhere || craft->station == station))
            ARRAY_REMOVE(catalog->crafts, i, 1);
    }
    return 0;
}

int api_remove_kit(lua_State *lua) {
    static const char *const KNOWN[] = {"item", "mode", NULL};
    Fields fields = fields_open(lua, "remove_kit", KNOWN);
    ItemId item = api_read_item(&fields, "item");
    bool from_both = !fields_has(&fields, "mode"), creative = fields_choice(&fields, "mode", MODES, 0);
    Catalog *catalog = catalog_of(&fields);
    for (size_t i = catalog->kit.count; i--;) {
        const KitItem *entry = &catalog->kit.items[i];
        if (entry->item == item && (from_both || entry->creative == creative))
            ARRAY_REMOVE(catalog->kit, i, 1);
    }
    return 0;
}

/* Reads the value on top of the stack: a name, or a table. */
static Loot read_loot_line(const Fields *owner, const char *key) {
    static const char *const KNOWN[] = {"item", "min", "max", "chance", NULL};
    if (lua_type(owner->lua, -1) == LUA_TSTRING)
        return (Loot){api_item(owner, key, lua_tostring(owner->lua, -1)), 1, 1, 1};
    Fields fields = fields_enter(owner, key, KNOWN);
    Loot loot = {.item = api_read_item(&fields, "item")};
    loot.least = (uint16_t)fields_integer(&fields, "min", 0, STACK_SIZE_MAX, 1);
    loot.most = (uint16_t)fields_integer(&fields, "max", loot.least, STACK_SIZE_MAX, MAX(loot.least, 1));
    loot.chance = fields_number(&fields, "chance", 0, 1, 1);
    return loot;
}

static void read_loot_lines(const Fields *fields, void *field_name) {
    const char *key = field_name;
    lua_State *lua = fields->lua;
    Catalog *catalog = catalog_of(fields);
    luaL_checkstack(lua, 3, NULL);
    int type = lua_getfield(lua, fields->table, key), list = lua_gettop(lua);
    lua_pushnil(lua);
    bool is_list = type == LUA_TTABLE && (lua_rawlen(lua, list) || !lua_next(lua, list));
    lua_settop(lua, list);
    if (!is_list) {
        Loot line = read_loot_line(fields, key);
        ARRAY_PUSH(catalog->loot, line);
    }
    for (int i = 1, count = is_list ? fields_list_length(fields, key, list) : 0; i <= count; i++) {
        lua_rawgeti(lua, list, i);
        Loot line = read_loot_line(fields, key);
        ARRAY_PUSH(catalog->loot, line);
        lua_settop(lua, list);
    }
}

LootRange api_read_loot(const Fields *fields, const char *key, ItemId fallback) {
    Catalog *catalog = catalog_of(fields);
    size_t first = catalog->loot.count;
    if (fields_has(fields, key)) fields_read_part(fields, read_loot_lines, (void *)key);
    else if (fallback) ARRAY_PUSH(catalog->loot, (Loot){fallback, 1, 1, 1});
    return (LootRange){(uint32_t)first, (uint32_t)(catalog->loot.count - first)};
}
