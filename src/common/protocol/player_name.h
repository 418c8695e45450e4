/** @file
 *  What a player may be called. The client checks before it connects, and the server decides.
 */
#pragma once

#include "common/base/error.h"

enum { PLAYER_NAME_LENGTH_MAX = 24 };

/** Allows 1 to 24 visible characters of any script, with no spaces. */
bool player_name_check(const char *name, Error *error);
