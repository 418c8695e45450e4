/** @file
 *  The saved worlds of tests/data/worlds, one for each format, and ways to look into a world's files.
 */
#pragma once

#include "support/programs.h"

/** Returns the folder that holds a format's `world` and `world.hewn-backup`. */
Path saved_world_home(int format);

/** Copies a format's saved world to a folder that does not exist yet. */
void saved_world_copy(int format, const char *folder);

/** Requires that `hewn-world check` passes. */
void require_intact(const char *folder);

/** Returns the name of a block, by `hewn-world get`. */
const char *stored_block(const char *folder, int x, int y, int z);

/** Counts the files and folders that match a pattern. */
int count_files(const char *pattern);

/** Overwrites a part of a file. */
void overwrite(const char *path, long offset, const void *bytes, size_t size);
