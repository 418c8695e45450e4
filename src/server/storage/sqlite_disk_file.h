/** @file
 *  Lets SQLite work in a DiskFile, which need not have a name. There is no journal and no lock, so nobody
 *  else may use the file, and it must not be in WAL mode.
 */
#pragma once

#include "common/base/durable.h"
#include "server/storage/sqlite_link.h"

/** It must stay where it is while it is open. */
typedef struct DiskDatabase {
    sqlite3_vfs vfs;
    char name[48];
    const DiskFile *file;
    SqlLink link;
    Error write_failure; /**< In the system's words, which SQLite does not pass on. */
} DiskDatabase;

/** The caller calls disk_database_close(), even after a failure. That leaves the file open. */
bool disk_database_open(DiskDatabase *database, const DiskFile *file, Error *error);

void disk_database_close(DiskDatabase *database);
