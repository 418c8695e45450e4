/** @file
 *  A 32^3 block of cells, as a palette and packed indices into it. Only the thread that owns the world
 *  may change one.
 */
#pragma once

#include "common/content/registry.h"
#include "common/world/coords.h"

typedef struct Chunk {
    /** Bits an index: 0, 1, 2, 4, 8 or 16. With 0 every cell is `palette[0]`, and `indices` is NULL. */
    int bits;
    int palette_count; /**< Entries differ, but some may be unused after edits. */
    Cell *palette;
    uint8_t *indices; /**< In cell_index() order, lowest bits first. */
} Chunk;

/** A box in one chunk that was set to one value. Every edit is stored and sent in this form. */
typedef struct Change {
    ChunkPos chunk;
    LocalBox box;
    Cell cell;
} Change;

/** For each x (fastest) and z of a column of chunks, the lowest y that is open to the sky. It lights
 *  the top of what a client holds; from there down, the client follows the blocks. */
typedef struct SkyHeights {
    int32_t y[CHUNK_EDGE * CHUNK_EDGE];
} SkyHeights;

/** Returns a chunk filled with `cell`. The caller frees it with chunk_destroy(). */
Chunk *chunk_create(Cell cell);

/** Returns a chunk with room for a palette of `palette_count`, all zero, for the caller to fill. */
Chunk *chunk_allocate(int palette_count);

/** Packs CHUNK_CELLS cells into a new chunk. */
Chunk *chunk_pack(const Cell *cells);

/** Writes CHUNK_CELLS cells. */
void chunk_unpack(const Chunk *chunk, Cell *cells);

Chunk *chunk_copy(const Chunk *chunk);

void chunk_destroy(Chunk *chunk);

static inline size_t chunk_index_bytes(int bits) { return (size_t)bits * (CHUNK_CELLS / 8); }

/** Reads one packed index. `bits` is not 0; a hot loop passes it as a constant. */
static inline unsigned chunk_read_index(const uint8_t *indices, int bits, unsigned at) {
    if (bits == 16) return indices[(size_t)at * 2] | (unsigned)indices[(size_t)at * 2 + 1] << 8;
    unsigned bit = at * (unsigned)bits;
    return (unsigned)indices[bit / 8] >> (bit % 8) & ((1U << bits) - 1);
}

/** Returns the cell at a cell_index(). */
static inline Cell chunk_cell(const Chunk *chunk, int at) {
    return chunk->palette[chunk->bits ? chunk_read_index(chunk->indices, chunk->bits, (unsigned)at) : 0];
}

static inline Cell chunk_get(const Chunk *chunk, LocalPos pos) {
    return chunk_cell(chunk, cell_index(pos.x, pos.y, pos.z));
}

/** Sets every cell of a box. Returns false if they all had that value already. */
bool chunk_fill(Chunk *chunk, LocalBox box, Cell cell);

static inline Change change_of_block(BlockPos block, Cell cell) {
    return (Change){block_chunk(block), {block_local(block), block_local(block)}, cell};
}
