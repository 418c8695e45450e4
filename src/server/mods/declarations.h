/** @file
 *  What all declarations share. One that fails is noted, and the mod goes on. The table of each block, item
 *  and creature is kept, so that to amend one is to declare it again with some fields changed.
 */
#pragma once

#include "server/mods/api.h"

/** Adds the functions that declare, and that tell what was declared, to the table on top of the stack,
 *  which has the runtime's already. */
void declarations_install(lua_State *lua);

/** Declares a block from the table on top of the stack, which it pops, and blames `file` for any problem.
 *  A `hewn.block` of the same name takes the block over, with these fields as its defaults. */
void declarations_offer_block(lua_State *lua, const char *file);

/** True for such a block that no `hewn.block` has taken over. */
bool declarations_is_only_offered(lua_State *lua, const char *name);

/** Where the thing of a kind such as "block" and of a full name was declared, or "". */
SourceLine declarations_place(lua_State *lua, const char *kind, const char *name);

/** Ends a declaration because that thing has its name. */
_Noreturn void declarations_reject_repeat(const Fields *fields, const char *kind, const char *name);

/** During an amendment, the last mod to have written a text into the thing's fields by one; or NULL. */
const Mod *declarations_amender(lua_State *lua, const char *text);
