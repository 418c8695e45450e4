/** @file
 *  The key that makes a player the same person each time they join. Its file holds an X25519 secret key
 *  as 64 hexadecimal digits.
 */
#pragma once

#include "common/base/files.h"
#include "common/protocol/messages.h"

/** The key file for a name when none is given. Each name has its own, so two can play on one computer. */
Path identity_default_path(const char *name);

/** Reads the file, making it first if it is missing, and gives the public key. */
bool identity_load(const char *path, PlayerKey *public_key, Error *error);
