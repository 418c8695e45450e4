#include "client/light/light_edge.h"

#include "common/base/simd_row.h"

SIMD_FUNCTION(find_open_sky, (uint32_t * rows, const SkyHeights *sky, int32_t y), (rows, sky, y)) {
    uint8_t is_open[CELL_ROWS];
    for (int i = 0; i < CELL_ROWS; i++) is_open[i] = y >= sky->y[i];
    for (size_t z = 0; z < CHUNK_EDGE; z++) rows[z] = simd_row_other_than(path, is_open + z * CHUNK_EDGE, 0);
}

void light_edge_of_sky(LightEdge *edge, const SkyHeights *sky, int32_t y) {
    if (sky) find_open_sky(edge->bits[0], sky, y);
    else memset(edge->bits[0], y >= 0 ? 0xff : 0, sizeof(Plane));
    for (int bit = 1; bit < LEVEL_BITS; bit++) memcpy(edge->bits[bit], edge->bits[0], sizeof(Plane));
}

void light_edge_shut(LightEdge *edge, const HeldChunk *held, int face, const Registry *registry) {
    int slice = cell_mask_border(face);
    for (int row = 0; row < CHUNK_EDGE; row++)
        for (uint32_t left = held->partial->rows[face / 2][slice][row]; left; left &= left - 1) {
            Cell cell = chunk_cell(held->cells, cell_mask_index(face / 2, slice, row, __builtin_ctz(left)));
            if (!(light_kept_in(registry_block(registry, cell)) >> face & 1)) continue;
            for (int bit = 0; bit < LEVEL_BITS; bit++) edge->bits[bit][row] &= ~(left & -left);
        }
}

SIMD_INLINE uint32_t differing(const LightEdge *a, const LightEdge *b, int row) {
    uint32_t cells = 0;
    for (int bit = 0; bit < LEVEL_BITS; bit++) cells |= a->bits[bit][row] ^ b->bits[bit][row];
    return cells;
}

uint32_t light_edge_compare(const LightEdge *a, const LightEdge *b, int face) {
    uint32_t rows[3] = {differing(a, b, 0), 0, differing(a, b, CHUNK_EDGE - 1)}, around = 0;
    for (int row = 0; row < CHUNK_EDGE; row++) rows[1] |= differing(a, b, row);
    int axis = face / 2, beyond = AROUND_CENTRE + (face % 2 ? 1 : -1) * chunk_around_stride(axis);
    int row_stride = chunk_around_stride(axis == 1 ? 2 : 1),
        bit_stride = chunk_around_stride(axis == 0 ? 2 : 0);
    for (int i = 0; i < 3; i++) {
        int middle = beyond + (i - 1) * row_stride;
        around |= (rows[i] & 1) << (middle - bit_stride) | (uint32_t)(rows[i] != 0) << middle |
                  rows[i] >> 31 << (middle + bit_stride);
    }
    return around;
}

/* The cells of a row in which `a` is above `b`, or with `ties` all ones, at least as high. */
SIMD_INLINE uint32_t brighter(const LightEdge *a, const LightEdge *b, int row, uint32_t ties) {
    for (int bit = 0; bit < LEVEL_BITS; bit++) {
        uint32_t own = a->bits[bit][row], other = b->bits[bit][row];
        ties = (own & ~other) | (~(own ^ other) & ties);
    }
    return ties;
}

SIMD_FUNCTION(find_affected,
              (uint32_t * affected, const LightEdge *before, const LightEdge *after, const LightEdge *within,
               const uint32_t *opaque, uint32_t falls),
              (affected, before, after, within, opaque, falls)) {
    LightEdge arriving;
    Plane shines;
    for (int row = 0; row < CHUNK_EDGE; row++) {
        uint32_t borrow = ~falls;
        for (int bit = 0; bit < LEVEL_BITS; bit++) {
            arriving.bits[bit][row] = after->bits[bit][row] ^ borrow;
            borrow &= ~after->bits[bit][row];
        }
        shines[row] = ~borrow;
    }
    uint32_t any = 0;
    for (int row = 0; row < CHUNK_EDGE; row++) {
        uint32_t lit =
            within->bits[0][row] | within->bits[1][row] | within->bits[2][row] | within->bits[3][row];
        uint32_t gains = brighter(after, before, row, 0) & shines[row] & brighter(&arriving, within, row, 0);
        uint32_t may_lose = brighter(before, after, row, 0) & lit & brighter(before, within, row, falls);
        any |= (gains | may_lose) & ~opaque[row];
    }
    *affected = any;
}

bool light_edge_change_matters(const LightEdge *before, const LightEdge *after, const LightEdge *within,
                               const uint32_t *opaque, bool falls) {
    uint32_t affected;
    find_affected(&affected, before, after, within, opaque, falls ? ~0U : 0);
    return affected;
}
