/** @file
 *  The tables that hold players. Both functions run within a transaction.
 */
#pragma once

#include "server/storage/sql_link.h"
#include "server/storage/store.h"

void sql_players_read(SqlLink *link, StoreSummary *summary);

void sql_players_write(SqlLink *link, const Batch *batch);
