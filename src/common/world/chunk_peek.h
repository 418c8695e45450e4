/** @file
 *  A slot of a small cache of chunks, for the many reads of single cells that movement makes. Those wait for
 *  memory more than they compute, so a slot has all that a read needs but the cells themselves.
 */
#pragma once

#include "common/world/chunk.h"

/** All zero is free. The owner frees it when the chunk changes or goes. */
typedef struct ChunkPeek {
    BlockPos origin;
    int bits;
    const Cell *palette;
    const uint8_t *indices;
} ChunkPeek;

static inline ChunkPeek chunk_peek_of(ChunkPos pos, const Chunk *chunk) {
    return (ChunkPeek){chunk_origin(pos), chunk->bits, chunk->palette, chunk->indices};
}

/** Numbers the chunks along an axis from 0 to `count` - 1, again and again. `count` is a power of two. */
static inline unsigned chunk_peek_turn(int32_t coordinate, unsigned count) {
    return (uint32_t)coordinate / CHUNK_EDGE % count;
}

/** Returns false if the slot has another chunk, or none. */
static inline bool chunk_peek_read(const ChunkPeek *peek, BlockPos block, Cell *cell) {
    enum { LAYER = CHUNK_EDGE * CHUNK_EDGE };
    uint32_t x = (uint32_t)block.x - (uint32_t)peek->origin.x,
             y = (uint32_t)block.y - (uint32_t)peek->origin.y,
             z = (uint32_t)block.z - (uint32_t)peek->origin.z;
    if ((x | y | z) >= CHUNK_EDGE || !peek->palette) return false;
    unsigned at = (unsigned)cell_index((int)x, (int)y, (int)z), index = 0;
    if (peek->bits) {
        /* A body is read from the feet up. */
        __builtin_prefetch(peek->palette);
        for (unsigned up = 1; up <= 2; up++)
            __builtin_prefetch(peek->indices + (at + up * LAYER) % CHUNK_CELLS * (unsigned)peek->bits / 8);
        index = chunk_read_index(peek->indices, peek->bits, at);
    }
    *cell = peek->palette[index];
    return true;
}
