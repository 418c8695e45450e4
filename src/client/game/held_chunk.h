/** @file
 *  A chunk as the client holds it: the cells, and which of them are opaque as bit masks. It never changes,
 *  so another thread can hold and read it while an edit makes a new one.
 */
#pragma once

#include "common/world/cell_rows.h"

#include <stdatomic.h>

/** One bit for each cell, three times over, so that the slices across any axis are rows of bits.
 *  Across x it is [x][y] with bit z; across y, [y][z] with bit x; across z, [z][y] with bit x. */
typedef struct CellMask {
    uint32_t rows[3][CHUNK_EDGE][CHUNK_EDGE];
} CellMask;

/** One slice of a CellMask. */
typedef uint32_t Plane[CHUNK_EDGE];

extern const Plane EMPTY_PLANE, FULL_PLANE;

/** 1 << i. A loop that reads this in place of a shift vectorises without AVX2. */
extern const Plane ROW_BITS;

typedef struct HeldChunk {
    atomic_int references;
    Chunk *cells;
    CellMask *opaque; /**< NULL if every cell is opaque, or none. */
    bool all_opaque;
    CellMask *
        partial; /**< The cells that close only some of their faces, such as slabs. NULL if there are none. */
} HeldChunk;

/** Takes `cells` over. The caller holds the one reference. */
HeldChunk *held_chunk_create(Chunk *cells, const Registry *registry);

HeldChunk *held_chunk_retain(HeldChunk *chunk);

void held_chunk_release(HeldChunk *chunk);

/** A slice of the opaque cells. */
static inline const uint32_t *held_chunk_opaque(const HeldChunk *chunk, int axis, int slice) {
    return chunk->opaque ? chunk->opaque->rows[axis][slice] : chunk->all_opaque ? FULL_PLANE : EMPTY_PLANE;
}

/** Sets the bit of each cell whose palette entry is true in `chosen`. */
void cell_mask_build(CellMask *mask, const Chunk *chunk, const bool *chosen);

/** The slice that lies along a face of the chunk. */
static inline int cell_mask_border(int face) { return face % 2 ? CHUNK_EDGE - 1 : 0; }

/** The cell_index() of a bit of a CellMask. */
static inline int cell_mask_index(int axis, int slice, int row, int bit) {
    return axis == 0   ? cell_index(slice, row, bit)
           : axis == 1 ? cell_index(bit, slice, row)
                       : cell_index(bit, row, slice);
}
