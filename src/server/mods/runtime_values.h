/** @file
 *  Plain Lua values as they are stored. docs/world-format.md gives the bytes.
 */
#pragma once

#include "common/base/bytes.h"

#include <lua.h>

/** Appends the value at `index`, which is not nil. The error says which part of it cannot be stored. */
bool value_encode(lua_State *lua, int index, size_t size_max, Buffer *out, Error *error);

/** Pushes a stored value, or nil for bytes that hold none. */
void value_push(lua_State *lua, Span bytes);
