/** @file
 *  The scheduled backups of one world in its backup folder, which may hold other files and other worlds'.
 *  Their names say whose they are and when they were made. Every call may block on the disk.
 */
#pragma once

#include "common/base/files.h"

/** Every scheduled backup's name starts with this. */
#define SHELF_PREFIX "auto-"

typedef struct Shelf {
    Path folder;
    char prefix[32];
    PathList good, damaged; /**< Oldest first. */
} Shelf;

/** Returns the folder that the setting `backup_folder` stands for. */
Path shelf_folder(const char *world, const char *setting);

/** Lists a world's backups. A folder that cannot be read has none. The caller ends with shelf_free(). */
Shelf shelf_read(const char *world, const char *folder);

void shelf_free(Shelf *shelf);

/** Names a backup that is made at this time. */
Path shelf_name(const Shelf *shelf, int64_t unix_ms, bool damaged);

/** Returns when the newest good backup that is not from the future was made, or 0. `path` may be NULL. */
int64_t shelf_newest(const Shelf *shelf, int64_t now_unix_ms, const char **path);

/** Makes room after one more backup than those listed was made. After a good one, `keep` good ones are left,
 *  that one included. After a damaged one, only earlier damaged ones go. */
void shelf_prune(const Shelf *shelf, int keep, bool made_damaged);
