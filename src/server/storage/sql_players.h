/** @file
 *  The tables that hold players. All functions run within a transaction.
 */
#pragma once

#include "server/storage/sql_link.h"
#include "server/storage/store.h"

void sql_players_read(SqlLink *link, StoreSummary *summary);

void sql_players_write(SqlLink *link, const Batch *batch);

/* The parts of those two, for PostgreSQL. */

/** Fills in `summary->players`. */
void sql_players_read_records(SqlLink *link, StoreSummary *summary);

/** From the columns key, name, role and checksum. It logs damage. */
bool sql_players_read_account(SqlRows *row, Account *account);

/** From the columns key, creative, checksum, data and the owner's name. It logs damage. The caller frees the
 * bytes either way. */
bool sql_players_read_bag(SqlRows *row, BagRecord *bag);

void sql_players_write_residence(SqlLink *link, const PlayerRecord *player);

void sql_players_write_whereabouts(SqlLink *link, const PlayerRecord *player);

void sql_players_keep_bag_aside(SqlLink *link, const BagRecord *damaged);

/** A sequel for the checksum and the data that the BagRecord `context` is about to replace. */
void sql_players_keep_bag_if_damaged(SqlLink *link, SqlRows *row, const void *context);
