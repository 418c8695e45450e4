/** @file
 *  A world with a row in every table, and the proof that a copy of it is the same.
 */
#pragma once

#include "support/saved_worlds.h"

#define FULL_WORLD_KEY "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff\n"

/** The saved world of the current format, with a key and the kinds of record that it lacks. Its players are
 * Ada, a moderator, Bo, who was Bob and has a grave, and Cy, who is banned. */
void full_world_make(const char *folder);

/** Joins with the key that a saved world knows: '1' for Ada, '2' for Bo, and any other digit for a stranger.
 */
Child full_world_join(const Host *server, const char *name, char digit);

/** Requires the same schema, and the same rows with the same types in every table. */
void require_twin_worlds(const char *folder, const char *other);
