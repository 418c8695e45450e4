/** @file
 *  The `hewn` table that mods call. mods/hewn.d.lua describes it for editors.
 */
#pragma once

#include "server/mods/fields.h"
#include "server/worldgen/recipe.h"

#include <lua.h>

typedef struct ModContext {
    Registry *registry;
    Recipe *recipe;
    const char *mod;    /**< The name of the mod that is running. */
    const char *folder; /**< Its path. */
    bool has_terrain;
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

static inline ModContext *api_context(lua_State *lua) { return lua_touserdata(lua, lua_upvalueindex(1)); }

/** True for the name of a mod, a block or a biome: lower-case letters, digits and underscores. */
bool api_is_plain_name(const char *name);

/** Checks the field `name` and returns it. `full` gets it with the mod's in front. */
const char *api_read_name(const Fields *fields, char full[BLOCK_NAME_SIZE]);
