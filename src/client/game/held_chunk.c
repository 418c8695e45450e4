#include "client/game/held_chunk.h"

#include <string.h>

#define TIMES_8(value) value, value, value, value, value, value, value, value

const Plane EMPTY_PLANE = {0};
const Plane FULL_PLANE = {TIMES_8(~0U), TIMES_8(~0U), TIMES_8(~0U), TIMES_8(~0U)};

static inline void rows_from_bytes(uint32_t *rows, const uint8_t *indices, const uint8_t *bits_of_byte,
                                   int bits) {
    int per_byte = 8 / bits;
    for (int row = 0; row < CHUNK_EDGE * CHUNK_EDGE; row++) {
        uint32_t value = 0;
        for (int x = 0; x < CHUNK_EDGE; x += per_byte) value |= (uint32_t)bits_of_byte[*indices++] << x;
        rows[row] = value;
    }
}

void cell_rows_build(uint32_t *rows, const Chunk *chunk, const bool *chosen) {
    int bits = chunk->bits;
    if (!bits) {
        memset(rows, chosen[0] ? 0xff : 0, CHUNK_CELLS / 8);
    } else if (bits == 16) {
        memset(rows, 0, CHUNK_CELLS / 8);
        for (unsigned at = 0; at < CHUNK_CELLS; at++)
            rows[at / CHUNK_EDGE] |= (uint32_t)chosen[chunk_read_index(chunk->indices, 16, at)]
                                     << (at % CHUNK_EDGE);
    } else {
        uint8_t bits_of_byte[256] = {0};
        for (int byte = 0; byte < 256; byte++)
            for (int i = 0; i < 8 / bits; i++) {
                int index = byte >> (i * bits) & ((1 << bits) - 1);
                if (index < chunk->palette_count && chosen[index]) bits_of_byte[byte] |= (uint8_t)(1 << i);
            }
        if (bits == 4) rows_from_bytes(rows, chunk->indices, bits_of_byte, 4);
        else rows_from_bytes(rows, chunk->indices, bits_of_byte, bits);
    }
}

/* Transposes 32 bit matrices at once, one in each column, by swapping ever smaller blocks. */
static void transpose_columns(uint32_t rows[CHUNK_EDGE][CHUNK_EDGE]) {
    uint32_t low = 0xffff;
    for (int size = 16; size; size /= 2, low ^= low << size)
        for (int row = 0; row < CHUNK_EDGE; row = (row + size + 1) & ~size) {
            uint32_t *restrict upper = rows[row], *restrict lower = rows[row + size];
            for (int column = 0; column < CHUNK_EDGE; column++) {
                uint32_t swap = (upper[column] >> size ^ lower[column]) & low;
                upper[column] ^= swap << size;
                lower[column] ^= swap;
            }
        }
}

void cell_mask_build(CellMask *mask, const Chunk *chunk, const bool *chosen) {
    cell_rows_build((uint32_t *)mask->rows[1], chunk, chosen);
    for (int z = 0; z < CHUNK_EDGE; z++)
        for (int y = 0; y < CHUNK_EDGE; y++) mask->rows[2][z][y] = mask->rows[1][y][z];
    memcpy(mask->rows[0], mask->rows[2], sizeof mask->rows[0]);
    transpose_columns(mask->rows[0]);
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
