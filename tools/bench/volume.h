/** @file
 *  A volume of 256 x 128 x 256 bytes, x fastest, then z, then y, where 0 is air and every other value an
 *  opaque block. The file may be compressed with zstd.
 */
#pragma once

#include "client/game/held_chunk.h"

enum {
    VOLUME_WIDTH = 8,
    VOLUME_HEIGHT = 4,
    VOLUME_CHUNKS = VOLUME_WIDTH * VOLUME_HEIGHT * VOLUME_WIDTH,
    BENCH_RUNS = 9
};

/** Its own chunks, and those with a shell of air around them. */
extern const ChunkBox VOLUME_BOX, VOLUME_WITH_AIR;

typedef struct Volume {
    Registry *registry;
    HeldChunk *chunks[VOLUME_CHUNKS], *outside;
} Volume;

/** On success the caller ends with volume_free(). */
bool volume_load(const char *path, Volume *volume, Error *error);

void volume_free(Volume *volume);

/** Adds a block for each value of a byte to an empty registry. */
void volume_define_blocks(Registry *registry);

HeldChunk *volume_chunk(const Volume *volume, ChunkPos pos);

/** Keeps the lowest microseconds a chunk, over runs that began at `started` on this thread's clock. */
void volume_note_run(double *best_us, double started);
