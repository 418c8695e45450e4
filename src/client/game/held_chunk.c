#include "client/game/held_chunk.h"

#include "common/base/simd.h"

#include <string.h>

#define TIMES_8(value) value, value, value, value, value, value, value, value
#define BITS_FROM(n) \
    1U << (n), 2U << (n), 4U << (n), 8U << (n), 16U << (n), 32U << (n), 64U << (n), 128U << (n)

const Plane EMPTY_PLANE = {0};
const Plane FULL_PLANE = {TIMES_8(~0U), TIMES_8(~0U), TIMES_8(~0U), TIMES_8(~0U)};
const Plane ROW_BITS = {BITS_FROM(0), BITS_FROM(8), BITS_FROM(16), BITS_FROM(24)};

/* Works out the rows across x and z from those across y. The last step transposes 32 bit matrices at once,
 * one in each column, by swapping ever smaller blocks. */
SIMD_FUNCTION(turn_rows, (CellMask * mask), (mask)) {
    for (int z = 0; z < CHUNK_EDGE; z++)
        for (int y = 0; y < CHUNK_EDGE; y++) mask->rows[2][z][y] = mask->rows[1][y][z];
    memcpy(mask->rows[0], mask->rows[2], sizeof mask->rows[0]);
    uint32_t low = 0xffff;
    for (int size = 16; size; size /= 2, low ^= low << size)
        for (int row = 0; row < CHUNK_EDGE; row = (row + size + 1) & ~size) {
            uint32_t *restrict upper = mask->rows[0][row], *restrict lower = mask->rows[0][row + size];
            for (int column = 0; column < CHUNK_EDGE; column++) {
                uint32_t swap = (upper[column] >> size ^ lower[column]) & low;
                upper[column] ^= swap << size;
                lower[column] ^= swap;
            }
        }
}

void cell_mask_build(CellMask *mask, const Chunk *chunk, const bool *chosen) {
    cell_rows_build((uint32_t *)mask->rows[1], chunk, chosen);
    turn_rows(mask);
}

static CellMask *mask_of(const Chunk *cells, const bool *chosen) {
    CellMask *mask = mem_resize(NULL, sizeof *mask);
    cell_mask_build(mask, cells, chosen);
    return mask;
}

HeldChunk *held_chunk_create(Chunk *cells, const Registry *registry) {
    bool *opaque = mem_alloc(2 * (size_t)cells->palette_count), *partial = opaque + cells->palette_count;
    int opaque_count = 0, partial_count = 0;
    for (int i = 0; i < cells->palette_count; i++) {
        const BlockType *type = registry_block(registry, cells->palette[i]);
        opaque_count += opaque[i] = block_is_opaque(type);
        partial_count += partial[i] = !opaque[i] && block_closed_faces(type);
    }

    HeldChunk *chunk = mem_alloc(sizeof *chunk);
    *chunk = (HeldChunk){.references = 1, .cells = cells, .all_opaque = opaque_count == cells->palette_count};
    if (opaque_count && !chunk->all_opaque) chunk->opaque = mask_of(cells, opaque);
    if (partial_count) chunk->partial = mask_of(cells, partial);
    free(opaque);
    return chunk;
}

HeldChunk *held_chunk_retain(HeldChunk *chunk) {
    if (chunk) atomic_fetch_add(&chunk->references, 1);
    return chunk;
}

void held_chunk_release(HeldChunk *chunk) {
    if (!chunk || atomic_fetch_sub(&chunk->references, 1) > 1) return;
    chunk_destroy(chunk->cells);
    free(chunk->opaque);
    free(chunk->partial);
    free(chunk);
}
