/** @file
 *  The table that holds what mods keep for themselves and for players. Both functions run
 *  within a transaction.
 */
#pragma once

#include "server/storage/sql_link.h"
#include "server/storage/store.h"

void sql_mod_data_read(SqlLink *link, StoreSummary *summary);

void sql_mod_data_write(SqlLink *link, const Batch *batch);
