/** @file
 *  The columns of chunks that are in use: their sky heights (see sky_column.h), where their empty sky begins,
 *  and who watches them. They load on workers, and are stored when they are dropped. What a kill loses of
 * them, the next load takes from the journal. A position may be any chunk of the column.
 */
#pragma once

#include "common/world/chunk_map.h"
#include "server/game/world.h"

/** One column. It lasts while it is held. */
typedef struct SkyEntry SkyEntry;

typedef struct ColumnWatcher {
    bool openings_grew; /**< In a chunk of some column that it watches. Its owner clears this. */
} ColumnWatcher;

/** The caller frees it with sky_destroy(). */
Sky *sky_create(WorldParts parts);

/** Puts what has changed into the writer's batch, and frees the sky. No job may be pending. */
void sky_destroy(Sky *sky);

/** Takes note that the registry has changed. No worker may be running. */
void sky_adopt_rules(Sky *sky);

/** Starts to load a column, and keeps it until as many calls of sky_release(). */
SkyEntry *sky_hold(Sky *sky, ChunkPos pos);

/** Every change that the holder made must have been committed, because the next load reads the journal. */
void sky_release(SkyEntry *entry);

/** Returns NULL for a column that is neither loaded nor loading. */
SkyEntry *sky_find(const Sky *sky, ChunkPos pos);

/** Adds every column that is loaded or loading. */
void sky_list_columns(const Sky *sky, ChunkList *list);

bool sky_is_ready(const SkyEntry *entry);

/** Has a job's `finish` called once a column is ready, which it must not be yet, or once the store has proved
 *  to be out of reach. Then the column is still not ready, and is tried again while it is held. */
void sky_await(SkyEntry *entry, Job *job);

/** Makes the load of a column urgent. */
void sky_hasten(SkyEntry *entry);

/** Chunks of a ready column that are below this level lie wholly under the generator's surface. */
int32_t sky_ground_level(const SkyEntry *entry);

/** True if a chunk of a ready column is air, with nothing stored for it. It needs no loading then. */
bool sky_is_empty(const SkyEntry *entry, int32_t level);

/** Notes that something besides a change is about to be stored for a chunk of a ready column. */
void sky_note_record(SkyEntry *entry, int32_t level);

/** Follows a change to a ready column. */
void sky_follow(SkyEntry *entry, const JournalEntry *journal_entry);

void sky_watch(SkyEntry *entry, ColumnWatcher *watcher);

void sky_unwatch(SkyEntry *entry, const ColumnWatcher *watcher);

/** Returns each watcher in turn, then NULL. `*cursor` starts at 0. */
ColumnWatcher *sky_next_watcher(const SkyEntry *entry, size_t *cursor);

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
