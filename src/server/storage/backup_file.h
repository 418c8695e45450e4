/** @file
 *  The one file that brings a server back: a world's database, then the files of its folder, then a hash of
 *  both. docs/world-format.md gives the layout.
 */
#pragma once

#include "common/base/durable.h"
#include "server/storage/world_check.h"
#include "server/storage/world_reader.h"

#define WORLD_MODS_FOLDER "mods"

typedef struct BackupInfo {
    int64_t database_bytes, total_bytes;
    int64_t made_unix_ms;
    uint64_t state; /**< Differs between two backups of one world unless nothing changed between them. */
} BackupInfo;

/** Appends the files that belong to a world: those of its folder. A world in PostgreSQL has the key from
 * there instead, and needs no folder. If it has no server.ini, it is given one with its name and mode. */
bool backup_file_gather(const WorldReader *world, const char *folder, Buffer *files, Error *error);

/** Writes such files into a folder that has none of them. */
bool backup_file_scatter(Span files, const char *folder, Error *error);

/** Ends a file that holds a database with those files and the trailer, and fills in the sizes. */
bool backup_file_seal(const DiskFile *file, Span files, BackupInfo *info, const Observer *observer,
                      Error *error);

/** Reads all of a backup, and fails unless it is as it was written. Even then `info` tells where its parts
 *  seem to be. */
bool backup_file_verify(const DiskFile *file, BackupInfo *info, const Observer *observer, Error *error);

/** Writes the database and the files into an empty folder, and syncs them. A file's name that is not
 *  server.ini, server.key or a plain path below mods/ is refused. */
bool backup_file_unpack(const DiskFile *file, const BackupInfo *info, const char *folder,
                        const Observer *observer, Error *error);
