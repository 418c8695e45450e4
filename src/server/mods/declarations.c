#include "server/mods/declarations.h"

#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/mods/mod_list.h"
#include "server/mods/sandbox.h"

#include <lauxlib.h>
#include <string.h>

/* Keys in Lua's registry. The first leads from a kind and a full name to a record: a table with `fields`, and
 * `offered` for a block that may be taken over, and `authors` once it has been amended. The table of a kind
 * is also a list of its names. */
#define KEPT "hewn.kept"
#define AUTHORS "hewn.authors"
#define PLACES "hewn.places"

/* What declarations take lies outside the mods' memory cap, so an endless loop of them needs its own end. */
enum { DECLARATIONS_MAX = 200000, NESTING_MAX = 8 };

/* Thousands of blocks take their time, and are no runaway. */
#define SECONDS_A_THING 0.002

typedef struct Kind {
    const char *name;
    lua_CFunction declare;
    /** For what can be amended: takes it out of the registry. Returns its place in the order of its kind. */
    size_t (*withdraw)(Registry *registry, const char *name);
    /** Moves what has just been declared again back to that place. */
    void (*restore)(Registry *registry, const char *name, size_t place);
} Kind;

static ItemType *item_named(Registry *registry, const char *name) {
    ItemId id = catalog_intern(&registry->catalog, name);
    return &registry->catalog.items.items[id];
}

static size_t withdraw_item(Registry *registry, const char *name) {
    ItemType *item = item_named(registry, name);
    size_t rank = item->rank;
    *item = UNKNOWN_ITEM;
    text_copy(item->name, sizeof item->name, name);
    text_copy(item->title, sizeof item->title, name);
    return rank;
}

static void restore_item(Registry *registry, const char *name, size_t place) {
    if (place != SIZE_MAX) item_named(registry, name)->rank = (uint16_t)place;
}

static size_t withdraw_block(Registry *registry, const char *name) {
    Cell cell;
    Error error;
    if (!registry_find(registry, name, &cell, &error)) return SIZE_MAX;
    /* Defining it again replaces all its variants. */
    registry->blocks.items[cell].missing = true;
    bool has_item = registry->blocks.items[cell].item;
    return has_item ? withdraw_item(registry, name) : SIZE_MAX;
}

static size_t withdraw_creature(Registry *registry, const char *name) {
    for (size_t i = 0; i < registry->creatures.count; i++) {
        if (strcmp(registry->creatures.items[i].name, name) != 0) continue;
        ARRAY_REMOVE(registry->creatures, i, 1);
        return i;
    }
    return registry->creatures.count;
}

static void restore_creature(Registry *registry, const char *name, size_t place) {
    (void)name;
    CreatureType *types = registry->creatures.items, amended = types[registry->creatures.count - 1];
    memmove(types + place + 1, types + place, (registry->creatures.count - 1 - place) * sizeof *types);
    types[place] = amended;
}

static int amend(lua_State *lua);

static const Kind KINDS[] = {
    {"block", api_declare_block, withdraw_block, restore_item},
    {"item", api_declare_item, withdraw_item, restore_item},
    {"creature", api_declare_creature, withdraw_creature, restore_creature},
    {.name = "recipe", .declare = api_declare_recipe},
    {.name = "kit", .declare = api_declare_kit},
    {.name = "terrain", .declare = api_declare_terrain},
    {.name = "biome", .declare = api_declare_biome},
    {.name = "ore", .declare = api_declare_ore},
    {.name = "pool", .declare = api_declare_pool},
    {.name = "plant", .declare = api_declare_plant},
    {.name = "tree", .declare = api_declare_tree},
    {.name = "boulder", .declare = api_declare_boulder},
    {.name = "structure", .declare = api_declare_structure},
    {.name = "amend", .declare = amend},
    {.name = "remove_recipe", .declare = api_remove_recipe},
    {.name = "remove_kit", .declare = api_remove_kit},
    {.name = "renamed", .declare = api_declare_rename},
    {.name = "setting", .declare = api_declare_setting},
    /* These are the runtime's. */
    {.name = "command"},
    {.name = "on"},
    {.name = "before"},
};

static void push_records(lua_State *lua, const Kind *kind) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, KEPT);
    luaL_getsubtable(lua, -1, kind->name);
    lua_remove(lua, -2);
}

/* Pushes nil, and returns false, if there is none. */
static bool push_record(lua_State *lua, const Kind *kind, const char *name) {
    push_records(lua, kind);
    bool found = lua_getfield(lua, -1, name) == LUA_TTABLE;
    lua_remove(lua, -2);
    return found;
}

/* Copies the fields of one table into another, but for those whose values are of the type `omitted`. */
static void copy_fields(lua_State *lua, int from, int to, int omitted) {
    from = lua_absindex(lua, from);
    to = lua_absindex(lua, to);
    for (lua_pushnil(lua); lua_next(lua, from); lua_pop(lua, 1)) {
        if (lua_type(lua, -1) == omitted) continue;
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, to);
    }
    if (lua_getmetatable(lua, from)) lua_setmetatable(lua, to);
}

/* The running mod's name for the table at index 1, or "" if that has none. */
static FullName declared_name(lua_State *lua) {
    FullName name = {""};
    if (!lua_istable(lua, 1)) return name;
    if (lua_getfield(lua, 1, "name") == LUA_TSTRING) {
        const char *given = lua_tostring(lua, -1), *colon = strchr(given, ':');
        text_format(name.text, sizeof name.text, "%s:%s", api_context(lua)->running->name,
                    colon ? colon + 1 : given);
    }
    lua_pop(lua, 1);
    return name;
}

/* Replaces the table at index 1 by a copy, which the mod cannot change afterwards. If it takes over a block
 * that was offered, that goes, and its fields fill the gaps. */
static void adopt_table(lua_State *lua, const Kind *kind) {
    int top = lua_gettop(lua);
    FullName name = declared_name(lua);
    lua_newtable(lua);
    if (kind->withdraw && push_record(lua, kind, name.text) && lua_getfield(lua, -1, "offered") != LUA_TNIL) {
        lua_pushnil(lua);
        lua_setfield(lua, -3, "offered");
        lua_getfield(lua, -2, "fields");
        copy_fields(lua, -1, top + 1, LUA_TNONE);
        kind->withdraw(api_context(lua)->registry, name.text);
    }
    copy_fields(lua, 1, top + 1, LUA_TNONE);
    lua_copy(lua, top + 1, 1);
    lua_settop(lua, top);
}

static void keep_table(lua_State *lua, const Kind *kind) {
    FullName name = declared_name(lua);
    if (!*name.text) return;
    push_records(lua, kind);
    if (lua_getfield(lua, -1, name.text) == LUA_TNIL) {
        lua_pushstring(lua, name.text);
        lua_rawseti(lua, -3, (lua_Integer)lua_rawlen(lua, -3) + 1);
    }
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, 1);
    lua_setfield(lua, -2, "fields");
    if (api_context(lua)->attempt.place) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, "offered");
    }
    lua_setfield(lua, -2, name.text);
    lua_pop(lua, 2);
}

/* Pushes the table of places, and the key in it. */
static void push_place_key(lua_State *lua, const char *kind, const char *name) {
    luaL_checkstack(lua, 3, NULL);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, PLACES);
    lua_pushfstring(lua, "%s %s", kind, name);
}

static void keep_place(lua_State *lua, const Kind *kind) {
    FullName name = declared_name(lua);
    if (!*name.text) return;
    push_place_key(lua, kind->name, name.text);
    lua_pushstring(lua, api_where(lua).text);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

SourceLine declarations_place(lua_State *lua, const char *kind, const char *name) {
    SourceLine place = {""};
    push_place_key(lua, kind, name);
    if (lua_rawget(lua, -2) == LUA_TSTRING) text_copy(place.text, sizeof place.text, lua_tostring(lua, -1));
    lua_pop(lua, 2);
    return place;
}

void declarations_reject_repeat(const Fields *fields, const char *kind, const char *name) {
    SourceLine first = declarations_place(fields->lua, kind, name);
    fields_complain(fields, "is defined twice; the first is the %s at %s", kind, first.text);
    api_context(fields->lua)->attempt.misled = true;
    fields_reject(fields, "is left out");
}

bool declarations_is_only_offered(lua_State *lua, const char *name) {
    int top = lua_gettop(lua);
    bool offered = push_record(lua, &KINDS[0], name) && lua_getfield(lua, -1, "offered") != LUA_TNIL;
    lua_settop(lua, top);
    return offered;
}

static void excuse_table(lua_State *lua) {
    ModContext *context = api_context(lua);
    FullName name = declared_name(lua);
    if (*name.text) api_excuse(context, name.text);
    if (lua_istable(lua, 1) && lua_getfield(lua, 1, "groups") != LUA_TNIL) api_excuse(context, "group:");
}

/* Declares from all the values on the stack, and leaves one result on top. A kind with no function of its own
 * uses the second upvalue. */
static void attempt(lua_State *lua, const Kind *kind, const char *place) {
    ModContext *context = api_context(lua);
    if (!context->request)
        luaL_error(lua, "hewn.%s works only while the mod loads: call it outside any callback", kind->name);
    if (context->attempt.active) luaL_error(lua, "hewn.%s cannot be called within a declaration", kind->name);
    if (context->problems.count == PROBLEMS_MAX || ++context->declaration_count > DECLARATIONS_MAX)
        luaL_error(lua, "there are too many declarations; is this an endless loop?");
    api_check_colon(lua, kind->name);
    int count = lua_gettop(lua);
    luaL_checkstack(lua, count + LUA_MINSTACK, NULL);
    if (lua_istable(lua, 1)) adopt_table(lua, kind);

    if (kind->declare) lua_pushcfunction(lua, kind->declare);
    else lua_pushvalue(lua, lua_upvalueindex(2));
    for (int i = 1; i <= count; i++) lua_pushvalue(lua, i);
    context->attempt = (Attempt){.active = true, .place = place};
    bool ok = lua_pcall(lua, count, 1, 0) == LUA_OK;
    context->attempt.active = false;
    context->attempt.owner = NULL;
    sandbox_check(lua);
    if (ok) keep_place(lua, kind);
    if (ok && kind->withdraw) {
        keep_table(lua, kind);
        sandbox_grant(context, SECONDS_A_THING);
    } else if (!ok) {
        if (!context->attempt.misled)
            problems_add(&context->problems, "%s", sandbox_describe_error(lua, -1).text);
        excuse_table(lua);
        lua_pushnil(lua);
    }
    context->attempt = (Attempt){0};
}

static int declare(lua_State *lua) {
    attempt(lua, &KINDS[lua_tointeger(lua, lua_upvalueindex(1))], NULL);
    return 1;
}

static int declare_offered_block(lua_State *lua) {
    attempt(lua, &KINDS[0], lua_touserdata(lua, lua_upvalueindex(1)));
    return 0;
}

void declarations_offer_block(lua_State *lua, const char *file) {
    lua_pushlightuserdata(lua, (void *)file);
    lua_pushcclosure(lua, declare_offered_block, 1);
    lua_insert(lua, -2);
    lua_call(lua, 1, 0);
}

/* Pushes the record of the one thing that has the name, and is of the `wanted` kind if that is not NULL. */
static const Kind *push_amended(const Fields *fields, const char *name, const char *wanted) {
    lua_State *lua = fields->lua;
    const Kind *found = NULL;
    Suggestion suggestion = {.typed = lua_tostring(lua, 1)};
    int top = lua_gettop(lua);
    for (const Kind *kind = KINDS; kind->withdraw; kind++, lua_settop(lua, top)) {
        if (wanted && strcmp(wanted, kind->name) != 0) continue;
        if (!push_record(lua, kind, name)) continue;
        if (found)
            fields_reject(fields,
                          "could mean the %s or the %s; say which, as in hewn.amend(name, { ... }, \"%s\")",
                          found->name, kind->name, kind->name);
        found = kind;
    }
    if (found && push_record(lua, found, name)) return found;
    api_give_up_on(fields, name);
    for (const Kind *kind = KINDS; kind->withdraw; kind++, lua_settop(lua, top)) {
        push_records(lua, kind);
        for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) == LUA_TSTRING; i++, lua_pop(lua, 1))
            suggestion_consider(&suggestion, lua_tostring(lua, -1));
    }
    fields_reject(fields, "names no %s that has been declared%s%s",
                  wanted ? wanted : "block, item or creature", suggestion.text,
                  api_order_hint(api_context(lua), name));
}

/* Enters each text within the value on top of the stack as the running mod's, and pops the value.
 * NOLINTNEXTLINE(misc-no-recursion): bounded by NESTING_MAX. */
static void note_authorship(lua_State *lua, int authors, int depth) {
    luaL_checkstack(lua, 3, NULL);
    sandbox_check(lua);
    if (lua_type(lua, -1) == LUA_TSTRING) {
        lua_pushlightuserdata(lua, api_context(lua)->running);
        lua_rawset(lua, authors);
        return;
    }
    if (lua_istable(lua, -1) && depth < NESTING_MAX)
        for (lua_pushnil(lua); lua_next(lua, -2);) note_authorship(lua, authors, depth + 1);
    lua_pop(lua, 1);
}

const Mod *declarations_amender(lua_State *lua, const char *text) {
    luaL_checkstack(lua, 2, NULL);
    lua_getfield(lua, LUA_REGISTRYINDEX, AUTHORS);
    lua_getfield(lua, -1, text);
    const Mod *mod = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return mod;
}

static int amend(lua_State *lua) {
    enum { NAME = 1, CHANGES, KIND, RECORD, AUTHOR_TABLE, MERGED };
    ModContext *context = api_context(lua);
    Fields fields = {.lua = lua, .table = CHANGES, .subject = "amend"};
    lua_settop(lua, KIND);
    if (lua_type(lua, NAME) != LUA_TSTRING || !lua_istable(lua, CHANGES))
        fields_reject(&fields, "needs a name and a table, as in hewn.amend(\"base:stone\", { light = 5 })");
    text_format(fields.subject, sizeof fields.subject, "amend \"%s\"", lua_tostring(lua, NAME));
    if (fields_has(&fields, "name")) fields_reject(&fields, "cannot change \"name\"; see hewn.renamed");
    lua_settop(lua, KIND);
    FullName full = api_full_name(&fields, lua_tostring(lua, NAME));
    const char *name = api_current_name(context, full.text);
    const Kind *kind = push_amended(&fields, name, lua_tostring(lua, KIND));

    luaL_getsubtable(lua, RECORD, "authors");
    lua_pushvalue(lua, CHANGES);
    note_authorship(lua, AUTHOR_TABLE, 0);
    lua_pushvalue(lua, AUTHOR_TABLE);
    lua_setfield(lua, LUA_REGISTRYINDEX, AUTHORS);
    /* The old callbacks stay as they are, each on behalf of the mod that gave it. */
    lua_newtable(lua);
    lua_getfield(lua, RECORD, "fields");
    copy_fields(lua, -1, MERGED, LUA_TFUNCTION);
    copy_fields(lua, CHANGES, MERGED, LUA_TNONE);

    size_t place = kind->withdraw(context->registry, name);
    context->attempt.owner = mod_list_named(&context->mods, name);
    lua_pushcfunction(lua, kind->declare);
    lua_pushvalue(lua, MERGED);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK) {
        api_excuse(context, name);
        api_excuse(context, "group:");
        return lua_error(lua);
    }
    kind->restore(context->registry, name, place);
    lua_pushvalue(lua, MERGED);
    if (!context->attempt.flawed) lua_setfield(lua, RECORD, "fields");
    return 0;
}

/* Replaces a table on top of the stack by a copy of its data.
 * NOLINTNEXTLINE(misc-no-recursion): bounded by NESTING_MAX. */
static void copy_deeply(lua_State *lua, int depth) {
    if (!lua_istable(lua, -1)) return;
    luaL_checkstack(lua, 4, NULL);
    sandbox_check(lua);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, -3);) {
        if (lua_isfunction(lua, -1) || depth == NESTING_MAX) {
            lua_pop(lua, 1);
            continue;
        }
        copy_deeply(lua, depth + 1);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, -2);
}

static const Kind *check_kind(lua_State *lua, int index) {
    const char *name = luaL_checkstring(lua, index);
    for (const Kind *kind = KINDS; kind->withdraw; kind++)
        if (!strcmp(kind->name, name)) return kind;
    luaL_argerror(lua, index, "it needs \"block\", \"item\" or \"creature\"");
    abort();
}

static int get_definition(lua_State *lua) {
    api_check_colon(lua, "definition");
    FullName full = api_full_name(&(Fields){.lua = lua}, luaL_checkstring(lua, 1));
    const char *name = api_current_name(api_context(lua), full.text);
    const Kind *wanted = lua_isnoneornil(lua, 2) ? NULL : check_kind(lua, 2), *kind = KINDS;
    while (kind->withdraw && !((!wanted || kind == wanted) && push_record(lua, kind, name))) kind++;
    if (!kind->withdraw) return 1;
    lua_getfield(lua, -1, "fields");
    copy_deeply(lua, 0);
    int copy = lua_gettop(lua);
    if (lua_getfield(lua, copy, "title") == LUA_TNIL) lua_getfield(lua, copy, "name");
    lua_setfield(lua, copy, "title");
    lua_pushstring(lua, name);
    lua_setfield(lua, copy, "name");
    lua_settop(lua, copy);
    return 1;
}

static int list_names(lua_State *lua) {
    api_check_colon(lua, "names");
    push_records(lua, check_kind(lua, 1));
    lua_Integer count = (lua_Integer)lua_rawlen(lua, -1);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, -2, i);
        lua_rawseti(lua, -2, i);
    }
    return 1;
}

void declarations_install(lua_State *lua) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_getfield(lua, -2, KINDS[i].name);
        lua_pushcclosure(lua, declare, 2);
        lua_setfield(lua, -2, KINDS[i].name);
    }
    luaL_setfuncs(lua, (const luaL_Reg[]){{"definition", get_definition}, {"names", list_names}, {0}}, 0);
}
