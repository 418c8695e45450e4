/** @file
 *  A slot of a small cache of chunks, for the many reads of single cells that movement makes. Those wait for
 *  memory more than they compute, so a slot has all that a read needs but the cells themselves.
 */
#pragma once

#include "common/base/expect.h"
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

/** Returns false if the slot has another chunk, or none. Otherwise it gives the cell's index. */
static inline bool chunk_peek_find(const ChunkPeek *peek, BlockPos block, unsigned *at) {
    uint32_t x = (uint32_t)block.x - (uint32_t)peek->origin.x,
             y = (uint32_t)block.y - (uint32_t)peek->origin.y,
             z = (uint32_t)block.z - (uint32_t)peek->origin.z;
    *at = (y * CHUNK_EDGE + z) * CHUNK_EDGE + x;
    return (x | y | z) < CHUNK_EDGE && peek->palette;
}

/** Returns false if the slot has another chunk, or none. */
static inline bool chunk_peek_read(const ChunkPeek *peek, BlockPos block, Cell *cell) {
    unsigned at;
    if (!chunk_peek_find(peek, block, &at)) return false;
    *cell = peek->palette[peek->bits ? chunk_read_index(peek->indices, peek->bits, at) : 0];
    return true;
}

/** Starts to fetch the cells that a body with its feet in `block` will read, all at once. */
static inline void chunk_peek_expect(const ChunkPeek *peek, BlockPos block) {
    enum { LAYER = CHUNK_EDGE * CHUNK_EDGE };
    unsigned at;
    if (!chunk_peek_find(peek, block, &at)) return;
    mem_expect_line(peek->palette);
    for (unsigned layer = 0; peek->bits && layer < 4; layer++)
        for (unsigned row = 0; row <= 2; row += 2) {
            unsigned near = (at + (layer - 1) * LAYER + (row - 1) * CHUNK_EDGE) % CHUNK_CELLS;
            mem_expect_line(peek->indices + near * (unsigned)peek->bits / 8);
        }
}
