#include "client/mesh/soundings.h"

#include "common/base/simd_row.h"

enum { COLUMNS = CHUNK_EDGE + 2, STEPS = 4, DEEPEST = 15 };

static uint64_t join_row(const uint32_t *const *three, int row) {
    return three[0][row] >> 31 | (uint64_t)three[1][row] << 1 | (uint64_t)(three[2][row] & 1) << 33;
}

/* Adds a layer of opaque cells with a margin of one. */
static void add_ground(uint64_t *restrict rows, const MeshInput *input, int y) {
    const uint32_t *planes[9];
    for (int i = 0; i < 9; i++) {
        const HeldChunk *held = (mesh_input_across(input, 1, y) + i - 4)->held;
        planes[i] = held ? held_chunk_opaque(held, 1, y & (CHUNK_EDGE - 1)) : EMPTY_PLANE;
    }
    rows[0] |= join_row(planes, CHUNK_EDGE - 1);
    for (int row = 0; row < CHUNK_EDGE; row++) rows[row + 1] |= join_row(planes + 3, row);
    rows[CHUNK_EDGE + 1] |= join_row(planes + 6, 0);
}

/* Each of the four columns at a corner scores a point for each step that it reaches. */
SIMD_FUNCTION(sound, (Soundings * soundings, const MeshInput *input, int y), (soundings, input, y)) {
    /* Few steps keep the quads large. */
    static const int DEPTHS[STEPS] = {1, 2, 4, 7};
    uint64_t ground[COLUMNS] = {0};
    uint8_t points[COLUMNS][2 * SIMD_ROW] = {0};
    for (int step = 0, depth = 0; step < STEPS; step++) {
        for (; depth < DEPTHS[step]; depth++) add_ground(ground, input, y - depth);
        for (int z = 0; z < COLUMNS; z++) {
            simd_row_change(path, points[z], (uint32_t)~ground[z], 0xff, (uint8_t)(step + 1));
            simd_row_change(path, points[z] + SIMD_ROW, (uint32_t)(~ground[z] >> SIMD_ROW), 0xff,
                            (uint8_t)(step + 1));
        }
    }
    for (int z = 0; z <= CHUNK_EDGE; z++)
        for (int x = 0; x <= CHUNK_EDGE; x++) {
            uint8_t sum =
                (uint8_t)(points[z][x] + points[z][x + 1] + points[z + 1][x] + points[z + 1][x + 1]);
            soundings->corners[z][x] = MIN(sum, DEEPEST);
        }
}

void soundings_take(Soundings *soundings, const MeshInput *input, int y) { sound(soundings, input, y); }
