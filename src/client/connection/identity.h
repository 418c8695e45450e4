/** @file
 *  Where the key lies that makes a player the same person each time they join. key_pair_load() reads it.
 */
#pragma once

#include "common/base/files.h"
#include "common/protocol/messages.h"

/** The key file for a name when none is given. Each name has its own, so two can play on one computer. */
Path identity_default_path(const char *name);
