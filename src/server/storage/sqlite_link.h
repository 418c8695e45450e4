/** @file
 *  The driver of an SqlLink for SQLite.
 */
#pragma once

#include "server/storage/sql_link.h"

#include <sqlite3.h>

/** `flags` are SQLITE_OPEN_*. The caller calls sql_close(), even after a failure. */
bool sqlite_link_open(SqlLink *link, const char *path, int flags, Error *error);

/** Records the result of a direct call to SQLite, if it is a failure. */
void sqlite_link_check(SqlLink *link, int result);
