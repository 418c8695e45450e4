/** @file
 *  The tables of the SQLite store that hold players. Both functions run within a transaction.
 */
#pragma once

#include "server/storage/sqlite_link.h"
#include "server/storage/store.h"

void sqlite_players_read(SqlLink *link, StoreSummary *summary);

void sqlite_players_write(SqlLink *link, const Batch *batch);
