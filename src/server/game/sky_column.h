/** @file
 *  The sky heights of one column of chunks. A height is the lowest y from which nothing above stops sunlight.
 *  It starts at the generator's surface, which knows nothing of trees and caves, and follows the journal from
 *  there. Raising one is immediate. Taking away the block beneath one leaves it in doubt, as an upper bound,
 *  until a scan down through the chunks finds the next.
 */
#pragma once

#include "common/world/chunk_codec.h"
#include "server/storage/store.h"
#include "server/worldgen/generator.h"

typedef struct SkyMaps {
    SkyHeights heights;
    SkyHeights surface; /**< The generator's. */
} SkyMaps;

/** Between sky_column_load() and sky_column_free(). */
typedef struct SkyColumn {
    ChunkPos pos;
    const Registry *registry;
    SkyMaps
        *maps; /**< The owner may free them while it changes and scans nothing, and put equal ones back. */
    int64_t journal_id; /**< The last entry that it has followed. */

    int32_t highest_surface;
    int32_t ground_level; /**< Of the lowest chunk that has some of that surface. */
    int32_t empty_level;  /**< From this chunk up the generator makes only air. */
    ChunkLevels edited;
    ChunkLevels recorded; /**< Those from `empty_level` up of which anything is stored, or about to be. */

    uint32_t doubtful[CHUNK_EDGE]; /**< By z, a bit for each x. */
    bool in_doubt;
    int32_t highest_doubtful;

    bool changed; /**< The owner clears this. */
    LocalBox changed_area;
} SkyColumn;

/** A hash of all that heights depend on besides the blocks, so that stored ones are not trusted after a mod
 * or the generator has changed. */
int64_t sky_column_rules(const Registry *registry);

/** Starts from the generator, then takes in `stored` unless that is NULL. It may run on any thread. */
void sky_column_load(SkyColumn *column, ChunkPos pos, const Registry *registry, const Generator *generator,
                     ChunkCodec *codec, const StoredColumn *stored);

void sky_column_free(SkyColumn *column);

void sky_column_follow(SkyColumn *column, const JournalEntry *entry);

/** Notes that something is about to be stored for a chunk. */
void sky_column_note_record(SkyColumn *column, int32_t level);

/** True if a chunk is known to be air, with nothing stored for it. */
bool sky_column_is_empty(const SkyColumn *column, int32_t level);

/** Puts every height in doubt, if the column was ever edited: the blocks in it are not what they were. */
void sky_column_doubt(SkyColumn *column);

/** The chunk that a column in doubt has to look at next. */
ChunkPos sky_column_next_chunk(const SkyColumn *column);

/** Looks at that chunk. */
void sky_column_scan(SkyColumn *column, const Chunk *chunk);
