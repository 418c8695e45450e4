/** @file
 *  `hewn-server --console`: the other end of a running server's socket.
 */
#pragma once

#include "common/base/error.h"

/** Runs `command`, or if that is NULL each line of standard input, and prints the replies. Fails if the
 * server cannot be reached or leaves a command unanswered, and also if one is refused, unless it was typed at
 * a terminal. */
bool attach_to_console(const char *folder, const char *command, Error *error);
