/** @file
 *  Runs a mod's code within its limits of time and memory. Time is the thread's processor time, so a busy
 *  machine gets no mod stopped. libraries.h closes the ways past these limits that Lua's own functions open.
 */
#pragma once

#include "server/mods/api.h"

/** What one mod may hold. */
enum { SANDBOX_MEMORY_MIB = 128 };

/** Sets `context->lua`, a state with no libraries, once `context->mods` is complete. */
void sandbox_open(ModContext *context);

void sandbox_close(ModContext *context);

/** Calls the function that lies below `arguments` values on the stack of `context->lua`, on behalf of a mod,
 *  which is `context->running` meanwhile. Calls may nest. On success it leaves `results` values. A call that
 *  fails or runs away is stopped and reported, and leaves nothing. So does one that is not made, because the
 *  mod has used up its time for now. `context->mishap` then says why. */
bool sandbox_call(ModContext *context, Mod *mod, int arguments, int results);

/** True while a mod is behind with its share of the ticks, so that what can wait, such as a timer, should.
 *  sandbox_call() refuses only once it is twice as far behind. */
bool sandbox_is_resting(ModContext *context, Mod *mod);

/** The same, and also while a function, given by its reference in Lua's registry, rests after running away.
 */
bool sandbox_would_skip(ModContext *context, Mod *mod, int reference);

/** Calls the function on top of the stack with the larger budget of loading, and reports nothing. */
bool sandbox_load(ModContext *context, Mod *mod, Error *error);

/** Lets the running call take this much longer. */
void sandbox_grant(ModContext *context, double seconds);

/** Raises an error if the running call is over a limit. For long loops in C; it is cheap. */
void sandbox_check(lua_State *lua);

/** True once the running call is being stopped. No code of the mod may run then. */
bool sandbox_is_stopping(lua_State *lua);

/** Words for the value of an error, which start with a file and a line. */
Error sandbox_describe_error(lua_State *lua, int index);

/** See mods_write_status(). */
void sandbox_write_status(const ModContext *context, Buffer *json);

const struct Ledger *sandbox_ledger(const ModContext *context, const Mod *mod);
