/** @file
 *  The `hewn` table that mods call. mods/hewn.d.lua describes it for editors.
 */
#pragma once

#include "server/worldgen/recipe.h"

#include <lua.h>

typedef struct ModContext {
    Registry *registry;
    Recipe *recipe;
    const char *mod; /**< The name of the mod that is running. */
    bool has_terrain;
} ModContext;

/** Sets the global `hewn`. `context` must outlive the state. */
void api_install(lua_State *lua, ModContext *context);

/** `hewn.block`. Its one upvalue is the ModContext. */
int api_declare_block(lua_State *lua);

/** True for the name of a mod or a block: lower-case letters, digits and underscores. */
bool api_is_plain_name(const char *name);
