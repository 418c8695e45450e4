/** @file
 *  The sky heights of every column that has a chunk in memory: see sky_column.h. They load on workers, and
 * are stored when they are dropped. What a kill loses of them, the next load takes from the journal. Each
 *  function takes any chunk of the column.
 */
#pragma once

#include "common/world/chunk_map.h"
#include "server/game/world.h"

/** The caller frees it with sky_destroy(). */
Sky *sky_create(WorldParts parts);

/** Puts what has changed into the writer's batch, and frees the sky. No job may be pending. */
void sky_destroy(Sky *sky);

/** Takes note that the registry has changed. No worker may be running. */
void sky_adopt_rules(Sky *sky);

/** Starts to load a column, and keeps it until as many calls of sky_release(). */
void sky_hold(Sky *sky, ChunkPos pos);

/** Every change to the chunk must have been committed, because the next load reads the journal. */
void sky_release(Sky *sky, ChunkPos pos);

/** Takes a column that is held. */
bool sky_is_ready(const Sky *sky, ChunkPos pos);

/** Follows a change to a ready column. */
void sky_follow(Sky *sky, const JournalEntry *entry);

/** Scans a bounded number of chunks for the heights that are in doubt, and asks `world` for the next. */
void sky_advance(Sky *sky, World *world);

/** Stores and drops the columns that nobody holds. */
void sky_sweep(Sky *sky);

/** True if a scan is under way in any of `columns`, or with NULL in any at all. */
bool sky_is_scanning(const Sky *sky, const ChunkMap *columns);

/** Gives the next column whose heights have changed and settled, and the area that changed. */
bool sky_take_change(Sky *sky, ChunkPos *column, LocalBox *area);

/** The Sky message for an area of a ready column. Its bytes last until the next call. */
Message sky_message(Sky *sky, ChunkPos pos, LocalBox area);

/** The lowest y that is open to the sky at a block whose chunk is ready. Just after an edit it may be too
 * high. */
int32_t sky_height(const Sky *sky, BlockPos block);
