/** @file
 *  Runs a mod's code within its limits.
 */
#pragma once

#include "server/mods/api.h"

/** Calls the function that lies below `arguments` values on the stack of `context->lua`, on behalf of a mod,
 *  which is `context->running` meanwhile. Calls may nest. On success it leaves `results` values. A call that
 *  fails or runs away is stopped and reported, and leaves nothing. */
bool sandbox_call(ModContext *context, Mod *mod, int arguments, int results);
