/** @file
 *  The parts of Lua's standard library that mods get. Nothing in them reaches a file, a process or the
 * network, and what could run for long in C, or with the sandbox's hook off, is guarded.
 */
#pragma once

#include <lua.h>

/** Opens them in the state's globals. mod_code.h replaces `load` and `print`. */
void libraries_open(lua_State *lua);
