#include "common/world/cell_rows.h"

#include "common/base/simd_row.h"

/* Without a shuffle to look 32 cells up at once, a table looks up a byte's worth. */
SIMD_INLINE void rows_by_table(uint32_t *rows, const uint8_t *indices, const uint8_t *set, int bits) {
    uint8_t bits_of_byte[256] = {0};
    int per_byte = 8 / bits;
    for (int byte = 0; byte < 256; byte++)
        for (int i = 0; i < per_byte; i++) {
            int index = byte >> (i * bits) & ((1 << bits) - 1);
            bits_of_byte[byte] |= (uint8_t)((set[index / 8] >> index % 8 & 1) << i);
        }
    for (int row = 0; row < CELL_ROWS; row++) {
        uint32_t value = 0;
        for (int x = 0; x < CHUNK_EDGE; x += per_byte) value |= (uint32_t)bits_of_byte[*indices++] << x;
        rows[row] = value;
    }
}

SIMD_INLINE void rows_of_width(SimdPath path, uint32_t *restrict rows, const uint8_t *indices,
                               const uint8_t *set, int bits) {
    if (path == SIMD_PORTABLE) {
        rows_by_table(rows, indices, set, bits);
        return;
    }
    for (int row = 0; row < CELL_ROWS; row++, indices += CHUNK_EDGE * bits / 8) {
        uint8_t cells[CHUNK_EDGE];
        simd_row_unpack(path, cells, indices, bits);
        rows[row] = simd_row_members(path, cells, set);
    }
}

SIMD_FUNCTION(rows_of_narrow, (uint32_t * rows, const Chunk *chunk, const bool *chosen),
              (rows, chunk, chosen)) {
    uint8_t set[SIMD_ROW] = {0};
    for (int i = 0; i < chunk->palette_count; i++) set[i / 8] |= (uint8_t)(chosen[i] << i % 8);
    if (chunk->bits == 1) rows_of_width(path, rows, chunk->indices, set, 1);
    else if (chunk->bits == 2) rows_of_width(path, rows, chunk->indices, set, 2);
    else if (chunk->bits == 4) rows_of_width(path, rows, chunk->indices, set, 4);
    else rows_of_width(path, rows, chunk->indices, set, 8);
}

void cell_rows_build(uint32_t *rows, const Chunk *chunk, const bool *chosen) {
    if (!chunk->bits) {
        memset(rows, chosen[0] ? 0xff : 0, CHUNK_CELLS / 8);
    } else if (chunk->bits == 16) {
        memset(rows, 0, CHUNK_CELLS / 8);
        for (unsigned at = 0; at < CHUNK_CELLS; at++)
            rows[at / CHUNK_EDGE] |= (uint32_t)chosen[chunk_read_index(chunk->indices, 16, at)]
                                     << (at % CHUNK_EDGE);
    } else {
        rows_of_narrow(rows, chunk, chosen);
    }
}
