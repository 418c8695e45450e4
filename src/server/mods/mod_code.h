/** @file
 *  A mod's Lua files, and the globals that they run with. Each mod has its own, down to its copies of
 *  `string` and `hewn`.
 */
#pragma once

#include "server/mods/api.h"

/** Makes the globals of which each mod gets a copy. */
void mod_code_prepare(ModContext *context);

/** Declares the blocks of a mod's PNG files and runs its init.lua. What goes wrong is added to the problems.
 */
void mod_code_run(ModContext *context, Mod *mod);

/** hewn.import */
int mod_code_import(lua_State *lua);
