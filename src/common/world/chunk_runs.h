/** @file
 *  A chunk's indices as the runs in which each row differs from the row before. Land is mostly alike from row
 * to row, so this leaves zstd a tenth of the bytes. docs/world-format.md gives the layout.
 */
#pragma once

#include "common/world/chunk.h"

/** Land has a few hundred runs. Beyond this many, the indices are better compressed as they are. */
enum { CHUNK_RUNS_MAX = 4096, RUN_GAP_MORE = 255 };

/** Two lists, because each compresses best with a code of its own. */
typedef struct ChunkRuns {
    size_t gaps_size, fills_size;
    uint8_t gaps[CHUNK_RUNS_MAX + CHUNK_CELLS / RUN_GAP_MORE]; /**< How many cells lie before each run. */
    uint8_t fills[2 * CHUNK_RUNS_MAX];                         /**< Its length and index. */
} ChunkRuns;

/** The chunk has 1 to 8 bits an index. Returns false if it has too many runs. */
bool chunk_runs_find(ChunkRuns *runs, const Chunk *chunk);

/** Writes the indices of such a chunk. Any bytes are safe to pass. */
bool chunk_runs_apply(const ChunkRuns *runs, Chunk *chunk, Error *error);
