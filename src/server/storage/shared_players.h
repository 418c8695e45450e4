/** @file
 *  The players of the worlds in one PostgreSQL database. All functions run within a transaction, on a link
 *  that is set to one world.
 */
#pragma once

#include "server/storage/store.h"
#include "server/storage/world_lease.h"

/** Statements that add players to the schema `hewn`, and to that of a new world. */
extern const char SHARED_PLAYER_TABLES[], WORLD_PLAYER_TABLES[];

/** Reads every account and ruling, and what this world knows of its players. A server reads a bag only when
 * it takes the player. */
void shared_players_read(SqlLink *link, StoreSummary *summary);

void shared_players_read_with_bags(SqlLink *link, StoreSummary *summary);

/** Writes the batch's players, bags and access records. The world's fence and the batch's id have been
 * checked by earlier statements. */
void shared_players_write(SqlLink *link, const WorldLease *lease, const Batch *batch);
