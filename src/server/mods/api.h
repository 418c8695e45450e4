/** @file
 *  The `hewn` table that mods call. mods/hewn.d.lua describes it for editors.
 */
#pragma once

#include "common/base/files.h"
#include "server/mods/assets.h"
#include "server/mods/fields.h"
#include "server/worldgen/recipe.h"

#include <lua.h>

/** An item or a group that was named, and that some mod has to define in the end. */
typedef struct Expectation {
    ItemId item;
    GroupId group;
    char blame[320]; /**< The start of the error, with its file and line. */
} Expectation;

/** It keeps its address for as long as the Lua state lasts. */
typedef struct Mod {
    char name[BLOCK_NAME_SIZE];
    Path folder;
} Mod;

typedef struct ModContext {
    lua_State *lua;
    Registry *registry;
    Recipe *recipe;
    Assets assets;
    ARRAY(Mod *) mods; /**< In the order of loading. */
    Mod *running;
    struct Runtime *runtime;
    struct Game *game; /**< NULL while the mods are loading. */
    bool has_terrain;
    uint16_t items_defined;
    ARRAY(Expectation) expectations;
} ModContext;

/** Sets the global `hewn`. `context` must outlive the state. */
void api_install(lua_State *lua, ModContext *context);

/** The functions of `hewn`. The one upvalue of each is the ModContext. */
int api_declare_block(lua_State *lua);
int api_declare_terrain(lua_State *lua);
int api_declare_biome(lua_State *lua);
int api_declare_ore(lua_State *lua);
int api_declare_plant(lua_State *lua);
int api_declare_tree(lua_State *lua);
int api_declare_boulder(lua_State *lua);
int api_declare_pool(lua_State *lua);
int api_declare_item(lua_State *lua);
int api_declare_recipe(lua_State *lua);
int api_declare_kit(lua_State *lua);
int api_declare_creature(lua_State *lua);

static inline ModContext *api_context(lua_State *lua) { return lua_touserdata(lua, lua_upvalueindex(1)); }

/** True for the name of a mod, a block or a biome: lower-case letters, digits and underscores. */
bool api_is_plain_name(const char *name);

/** Checks the field `name` and returns it. `full` gets it with the mod's in front. */
const char *api_read_name(const Fields *fields, char full[BLOCK_NAME_SIZE]);

typedef struct FullName {
    char text[2 * CELL_NAME_SIZE];
} FullName;

/** A name without a mod means one of the running mod's own. */
FullName api_full_name(const Fields *fields, const char *given);

/** Looks up a block that was given in the field `key`. It must be defined already. */
Cell api_find_block(const Fields *fields, const char *key, const char *given);

/** Looks up an item that was given in the field `key`. It may be defined later. */
ItemId api_item(const Fields *fields, const char *key, const char *given);

GroupId api_group(const Fields *fields, const char *key, const char *given);

/** Notes that an item, or else a group, must exist once all mods have run. */
void api_expect(const Fields *fields, const char *key, ItemId item, GroupId group);

bool api_check_expectations(const ModContext *context, Error *error);

/** Reads the name of a PNG. A NULL `fallback` makes the field required. */
void api_read_texture(const Fields *fields, const char *key, const char *fallback, char out[BLOCK_NAME_SIZE]);

/** Reads a colour such as "#ff8800". The default is white. */
void api_read_tint(const Fields *fields, const char *key, uint8_t rgb[3]);

/** Reads a name, a table of `item`, `min`, `max` and `chance`, or a list of those. */
LootRange api_read_loot(const Fields *fields, const char *key, ItemId fallback);

/** The fields that api_read_block_play() reads. */
#define API_BLOCK_PLAY_FIELDS                                                                                \
    "use", "tool", "tool_tier", "damage", "drops", "no_item", "icon", "description", "stack_size", "groups", \
        "fuel"

/** Reads how a block is dug and used, and defines its item. Its name, title and `liquid` are set. */
void api_read_block_play(const Fields *fields, BlockType *block);

/** Ties items and blocks together, once all mods have run. */
void api_finish_items(ModContext *context);
