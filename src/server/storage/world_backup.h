/** @file
 *  Copies a world from either back end into a backup file, as of one moment. It has a connection of its own,
 * takes no lock that a server waits for, and may run on any thread.
 */
#pragma once

#include "server/storage/backup_file.h"

typedef struct BackupOrder {
    const char *folder;          /**< The world's, or with a database its server's, or NULL. */
    const char *file;            /**< It must not exist. */
    const char *file_if_damaged; /**< In the same folder. NULL is `file`. */
    const char *previous;        /**< If this backup is whole and nothing has changed since, none is made. */
    PayloadCheck *check_payload;
    Observer observer;
    const char *database, *name; /**< A URL and a world there, or NULL for SQLite. */
    bool is_patient;             /**< See world_reader_open_database(). */
} BackupOrder;

typedef struct BackupResult {
    bool was_needless;
    BackupInfo info;
    CheckResult check; /**< Of the copy. A damaged world is copied all the same. */
} BackupResult;

/** On failure no file is left. */
bool world_backup(const BackupOrder *order, BackupResult *result, Error *error);
