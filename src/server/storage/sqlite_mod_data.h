/** @file
 *  The table of the SQLite store that holds what mods keep for themselves and for players. Both functions run
 *  within a transaction.
 */
#pragma once

#include "server/storage/sqlite_link.h"
#include "server/storage/store.h"

void sqlite_mod_data_read(SqlLink *link, StoreSummary *summary);

void sqlite_mod_data_write(SqlLink *link, const Batch *batch);
