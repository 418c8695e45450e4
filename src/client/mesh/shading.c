#include "client/mesh/shading.h"

#include "common/base/simd_row.h"

/* Above its level, a byte says whether its cell is opaque, and whether it is partly closed or not held. */
enum { WALL = 0x10, PARTIAL = 0x20 };

/* The nine cells before a face are numbered row by row, with its own in the middle. */
enum { NINE = 9, MIDDLE = 4 };

static const int STRIDES[3] = {1, PADDED_EDGE *PADDED_EDGE, PADDED_EDGE};

typedef struct CornerCells {
    int along_row, along_column, diagonal;
} CornerCells;

static const CornerCells CORNERS[4] = {{3, 1, 0}, {5, 1, 2}, {3, 7, 6}, {5, 7, 8}};

void shading_start(Shading *shading, const MeshInput *input) {
    shading->input = input;
    shading->filled = shading->channels = 0;
}

static unsigned lit_channels(const MeshInput *input) {
    unsigned channels = 1 << LIGHT_SKY;
    for (int i = 0; i < AROUND_COUNT; i++) {
        const LightGrid *grid = input->around[i].light;
        for (int channel = LIGHT_RED; grid && grid->has_lamps && channel < LIGHT_CHANNELS; channel++)
            channels |= (grid->channels[channel]->reach >> (AROUND_COUNT - 1 - i) & 1) << channel;
    }
    return channels;
}

/* One layer of one chunk. */
typedef struct Source {
    const uint8_t *levels;
    const uint32_t *walls, *partial;
} Source;

SIMD_INLINE Source source_of(const MeshInput *input, int around, int channel, size_t y) {
    const HeldChunk *held = input->around[around].held;
    const LightGrid *grid = input->around[held ? around : AROUND_CENTRE].light;
    Source source = {grid->channels[channel]->packed + y * CELL_ROWS / 2, EMPTY_PLANE, FULL_PLANE};
    if (held) source.walls = held_chunk_opaque(held, 1, (int)y);
    if (held) source.partial = held->partial ? held->partial->rows[1][y] : EMPTY_PLANE;
    return source;
}

SIMD_INLINE uint8_t byte_at(Source source, unsigned x, unsigned z, bool has_partial) {
    return (uint8_t)(chunk_read_index(source.levels, LEVEL_BITS, z * CHUNK_EDGE + x) |
                     (source.walls[z] >> x & 1) * WALL |
                     (has_partial ? (source.partial[z] >> x & 1) * PARTIAL : 0));
}

SIMD_INLINE void fill_rows(SimdPath path, uint8_t *restrict out, const Source *three, unsigned first,
                           unsigned end, bool has_partial) {
    for (unsigned z = first; z < end; z++, out += PADDED_EDGE) {
        uint8_t row[CHUNK_EDGE];
        simd_row_unpack(path, row, three[1].levels + z * CHUNK_EDGE / 2, LEVEL_BITS);
        simd_row_change(path, row, three[1].walls[z], 0, WALL);
        if (has_partial) simd_row_change(path, row, three[1].partial[z], 0, PARTIAL);
        out[0] = byte_at(three[0], CHUNK_EDGE - 1, z, has_partial);
        simd_row_pack(path, out + 1, row, 8);
        out[PADDED_EDGE - 1] = byte_at(three[2], 0, z, has_partial);
    }
}

SIMD_FUNCTION(fill_layer, (uint8_t * out, const MeshInput *input, int channel, int y),
              (out, input, channel, y)) {
    static const unsigned SPANS[3][2] = {{CHUNK_EDGE - 1, CHUNK_EDGE}, {0, CHUNK_EDGE}, {0, 1}};
    for (int part = 0; part < 3; part++) {
        Source three[3];
        bool has_partial = false;
        for (int i = 0; i < 3; i++) {
            int around = chunk_around_index((ChunkPos){{i - 1, floor_div(y, CHUNK_EDGE), part - 1}});
            three[i] = source_of(input, around, channel, (unsigned)y % CHUNK_EDGE);
            has_partial |= three[i].partial != EMPTY_PLANE;
        }
        if (has_partial) fill_rows(path, out, three, SPANS[part][0], SPANS[part][1], true);
        else fill_rows(path, out, three, SPANS[part][0], SPANS[part][1], false);
        out += (size_t)(SPANS[part][1] - SPANS[part][0]) * PADDED_EDGE;
    }
}

/* `layers` has a bit for the y + 1 of each cell that lights a face. */
static void fill_around(Shading *shading, uint64_t layers, int axis) {
    if (!shading->channels) shading->channels = lit_channels(shading->input);
    if (axis != 1) layers |= layers << 1 | layers >> 1;
    for (uint64_t left = layers & ~shading->filled; left; left &= left - 1)
        for (int channel = 0, layer = __builtin_ctzll(left); channel < LIGHT_CHANNELS; channel++)
            if (shading->channels >> channel & 1)
                fill_layer(&shading->cells[channel][(ptrdiff_t)layer * STRIDES[1]], shading->input, channel,
                           layer - 1);
    shading->filled |= layers;
}

SIMD_INLINE int offset_of(int number, int axis) {
    return (number / 3 - 1) * STRIDES[axis == 1 ? 2 : 1] + (number % 3 - 1) * STRIDES[axis == 0 ? 2 : 0];
}

/* Neither this nor the next has a branch, so a loop over faces vectorises. */
SIMD_INLINE uint8_t mean_level(uint8_t middle, uint8_t row, uint8_t column, uint8_t diagonal) {
    uint8_t row_open = row < WALL ? 0xff : 0, column_open = column < WALL ? 0xff : 0;
    /* Between two walls the diagonal cell is out of sight. */
    uint8_t diagonal_open = (row_open | column_open) & (diagonal < WALL ? 0xff : 0);
    uint8_t sum = (uint8_t)((middle & LIGHT_MAX) + (row & row_open) + (column & column_open) +
                            (diagonal & diagonal_open));
    uint8_t others = (uint8_t)(0 - row_open - column_open - diagonal_open);
    uint8_t share = others == 2 ? 43 : 32;
    share = others == 1 ? 64 : share;
    share = others == 0 ? 128 : share;
    return (uint8_t)((uint16_t)(sum * share + 64) >> 7);
}

SIMD_INLINE uint8_t occlusion(uint8_t row, uint8_t column, uint8_t diagonal) {
    return (uint8_t)((row & WALL) + (column & WALL) + ((diagonal | (row & column)) & WALL)) / WALL;
}

typedef uint8_t Nines[NINE][BATCH_ROOM];

SIMD_INLINE void gather(Nines nines, const uint8_t *restrict cells, const uint16_t *restrict middles,
                        int count, int axis) {
    for (int i = 0; i < count; i++) {
        const uint8_t *middle = cells + middles[i];
#pragma GCC unroll 9
        for (int n = 0; n < NINE; n++) nines[n][i] = middle[offset_of(n, axis)];
    }
}

SIMD_FUNCTION(shade_faces, (const Shading *restrict shading, FaceBatch *restrict batch, int axis, int step),
              (shading, batch, axis, step)) {
    int count = face_batch_padded(batch), first = STRIDES[0] + STRIDES[1] + STRIDES[2] + step * STRIDES[axis];
    uint16_t middles[BATCH_ROOM];
    for (int i = 0; i < count; i++) {
        uint16_t at = batch->cells[i];
        middles[i] = (uint16_t)(first + at + (at >> 5) * (PADDED_EDGE - CHUNK_EDGE) +
                                (at >> 10) * (PADDED_EDGE - CHUNK_EDGE) * PADDED_EDGE);
    }
    Nines nines;
    for (int n = 0; n < NINE; n++) memset(&nines[n][count - BATCH_GROUP], 0, BATCH_GROUP);
    for (unsigned left = shading->channels; left; left &= left - 1) {
        int channel = __builtin_ctz(left);
        if (axis == 0) gather(nines, shading->cells[channel], middles, batch->count, 0);
        else if (axis == 1) gather(nines, shading->cells[channel], middles, batch->count, 1);
        else gather(nines, shading->cells[channel], middles, batch->count, 2);
        uint16_t kept = channel == LIGHT_SKY ? 0 : 0xffff, weight = (uint16_t)(1 << 4 * channel);
        for (int corner = 0; corner < 4; corner++) {
            const uint8_t *row = nines[CORNERS[corner].along_row],
                          *column = nines[CORNERS[corner].along_column],
                          *diagonal = nines[CORNERS[corner].diagonal];
            for (int i = 0; i < count; i++)
                batch->light[corner][i] =
                    (uint16_t)((batch->light[corner][i] & kept) |
                               mean_level(nines[MIDDLE][i], row[i], column[i], diagonal[i]) * weight);
        }
    }
    for (int i = 0; i < count; i++) {
        uint8_t near = (uint8_t)(occlusion(nines[3][i], nines[1][i], nines[0][i]) |
                                 occlusion(nines[5][i], nines[1][i], nines[2][i]) << 4);
        uint8_t far = (uint8_t)(occlusion(nines[3][i], nines[7][i], nines[6][i]) |
                                occlusion(nines[5][i], nines[7][i], nines[8][i]) << 4);
        batch->depths[i] = (uint16_t)(near | far << 8);
    }
}

void shading_batch(Shading *shading, FaceBatch *batch, uint32_t layers, int face, bool from_within) {
    int step = from_within ? 0 : face % 2 ? 1 : -1;
    fill_around(shading, (uint64_t)layers << (1 + (face / 2 == 1 ? step : 0)), face / 2);
    shade_faces(shading, batch, face / 2, step);
}

Shade shading_face(Shading *shading, BlockPos lit, int axis, bool inset) {
    fill_around(shading, 1ULL << (lit.y + 1), axis);
    int middle = (lit.x + 1) * STRIDES[0] + (lit.y + 1) * STRIDES[1] + (lit.z + 1) * STRIDES[2];
    Shade shade = {0};
    for (unsigned left = shading->channels; left; left &= left - 1) {
        int channel = __builtin_ctz(left);
        uint8_t nine[NINE];
        for (int n = 0; n < NINE; n++)
            nine[n] =
                shading->cells[channel][middle + offset_of(n, axis)] & (inset ? WALL | LIGHT_MAX : 0xff);
        for (int corner = 0; corner < 4; corner++) {
            uint8_t row = nine[CORNERS[corner].along_row], column = nine[CORNERS[corner].along_column],
                    diagonal = nine[CORNERS[corner].diagonal];
            shade.light |= (uint64_t)mean_level(nine[MIDDLE], row, column, diagonal)
                           << (16 * corner + 4 * channel);
            shade.depths |= (uint16_t)(occlusion(row, column, diagonal) << 4 * corner);
        }
    }
    return shade;
}
