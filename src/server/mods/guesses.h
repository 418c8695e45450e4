/** @file
 *  Advice for names that are no slips of spelling, but what people guess or know from other games. Each text
 *  is ready to end an error.
 */
#pragma once

#include "common/base/parse.h"

/** The field, choice or event among `known`, which end with NULL, that was probably meant. */
Suggestion guess_among(const char *typed, const char *const *known);

/** For a name that `hewn` lacks; or NULL. */
const char *guess_function(const char *typed);

/** For an error of Lua's about a global that mods lack; or "". */
const char *guess_global(const char *error);
