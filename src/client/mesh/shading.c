#include "client/mesh/shading.h"

/* The nine cells before a face are numbered row by row, with its own in the middle. */
enum { MIDDLE = 4 };

typedef struct CornerCells {
    int along_row, along_column, diagonal;
} CornerCells;

static const CornerCells CORNERS[4] = {{3, 1, 0}, {5, 1, 2}, {3, 7, 6}, {5, 7, 8}};

static void build_table(ShadingTable *table) {
    table->built = true;
    for (unsigned blocked = 0; blocked < 512; blocked++)
        for (int corner = 0; corner < 4; corner++) {
            CornerCells cells = CORNERS[corner];
            uint64_t row = !(blocked >> cells.along_row & 1), column = !(blocked >> cells.along_column & 1);
            /* Between two walls the diagonal cell is out of sight. */
            uint64_t diagonal = (row || column) && !(blocked >> cells.diagonal & 1),
                     open = row + column + diagonal;
            Blend *blend = &table->blends[blocked];
            blend->along_row |= row * 0xffff << 16 * corner;
            blend->along_column |= column * 0xffff << 16 * corner;
            blend->diagonal |= diagonal * 0xffff << 16 * corner;
            blend->shares |= 256 / (1 + open) << 16 * corner;
            table->occlusion[blocked] |= (uint16_t)((3 - open) << 4 * corner);
        }
}

/* The nine chunks that a slice with its margin lies in, row by row. */
static const FieldChunk *chunk_of_slice(const MeshInput *input, int axis, int index, int number) {
    int offset = (number / 3 - 1) * chunk_around_stride(axis == 1 ? 2 : 1) +
                 (number % 3 - 1) * chunk_around_stride(axis == 0 ? 2 : 0);
    return mesh_input_across(input, axis, index) + offset;
}

static inline uint64_t join_row(const uint32_t *const *three, int row) {
    return three[0][row] >> 31 | (uint64_t)three[1][row] << 1 | (uint64_t)(three[2][row] & 1) << 33;
}

/* Writes a slice of the opaque cells, or of the partly closed ones, which include all that is not held. */
static void pad_slice(uint64_t *restrict rows, const MeshInput *input, int axis, int index, bool partial) {
    const uint32_t *planes[9];
    for (int i = 0; i < 9; i++) {
        const HeldChunk *held = chunk_of_slice(input, axis, index, i)->held;
        const CellMask *mask = !held ? NULL : partial ? held->partial : held->opaque;
        bool is_full = partial ? !held : held && held->all_opaque;
        planes[i] = mask ? mask->rows[axis][index & (CHUNK_EDGE - 1)] : is_full ? FULL_PLANE : EMPTY_PLANE;
    }
    rows[0] = join_row(planes, CHUNK_EDGE - 1);
    for (int row = 0; row < CHUNK_EDGE; row++) rows[row + 1] = join_row(planes + 3, row);
    rows[CHUNK_EDGE + 1] = join_row(planes + 6, 0);
}

void shading_prepare(ShadingSlice *slice, ShadingTable *table, const MeshInput *input, int axis, int index,
                     bool inset) {
    if (!table->built) build_table(table);
    slice->table = table;
    slice->first = cell_mask_index(axis, index & (CHUNK_EDGE - 1), 0, 0);
    slice->row_stride = cell_mask_index(axis, 0, 1, 0);
    slice->bit_stride = cell_mask_index(axis, 0, 0, 1);
    slice->has_partial = false;
    for (int i = 0; i < 9; i++) {
        const FieldChunk *chunk = chunk_of_slice(input, axis, index, i);
        /* What is not held is never counted, so any grid will do for it. */
        slice->grids[i / 3][i % 3] = chunk->held ? chunk->light : input->around[AROUND_CENTRE].light;
        slice->has_partial |= !inset && (!chunk->held || chunk->held->partial);
    }
    pad_slice(slice->opaque, input, axis, index, false);
    if (slice->has_partial) pad_slice(slice->partial, input, axis, index, true);
}

static inline unsigned nine_bits(const uint64_t *rows, int bit) {
    return (unsigned)((rows[0] >> bit & 7) | (rows[1] >> bit & 7) << 3 | (rows[2] >> bit & 7) << 6);
}

static inline void gather_at_border(const ShadingSlice *slice, int row, int bit, uint64_t *nine) {
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        unsigned r = (unsigned)(row + CHUNK_EDGE + i / 3 - 1), b = (unsigned)(bit + CHUNK_EDGE + i % 3 - 1);
        int at = slice->first + (int)(r % CHUNK_EDGE) * slice->row_stride +
                 (int)(b % CHUNK_EDGE) * slice->bit_stride;
        nine[i] = light_grid_at(slice->grids[r / CHUNK_EDGE][b / CHUNK_EDGE], at);
    }
}

typedef uint64_t Halves __attribute__((vector_size(16)));
typedef uint16_t Words __attribute__((vector_size(16)));

/* One half holds the even channels of all four corners, a byte each, and the other half the odd ones. */
static inline Halves channels_of(uint64_t corners) {
    return (Halves){corners, corners >> 4} & 0x0f0f0f0f0f0f0f0f;
}

/* It has no branch, because whether the light is even is hard to predict. */
static inline uint64_t blend_corners(const uint64_t *nine, const Blend *blend) {
    Words sums =
        (Words)(channels_of(shade_flat((Light)nine[MIDDLE])) +
                channels_of((nine[3] | nine[5] << 16) * 0x100000001 & blend->along_row) +
                channels_of((nine[1] | nine[7] << 32) * 0x10001 & blend->along_column) +
                channels_of((nine[0] | nine[2] << 16 | nine[6] << 32 | nine[8] << 48) & blend->diagonal));
    Words shares = (Words)(Halves){blend->shares, blend->shares};
    Halves means = (Halves)(((sums & 0xff) * shares + 128) >> 8 | (((sums >> 8) * shares + 128) & 0xff00));
    return means[0] | means[1] << 4;
}

void shading_row(const ShadingSlice *slice, int row, uint32_t faces, Shade *out) {
    const LightGrid *grid = slice->grids[1][1];
    uint32_t inner = row > 0 && row < CHUNK_EDGE - 1 ? 0x7ffffffe : 0;
    ptrdiff_t row_stride = grid->index_mask ? slice->row_stride : 0,
              bit_stride = grid->index_mask ? slice->bit_stride : 0;
    const Light *first = grid->cells + ((unsigned)slice->first & grid->index_mask) + row * row_stride;
    for (; faces; faces &= faces - 1) {
        int bit = __builtin_ctz(faces);
        unsigned blocked = nine_bits(slice->opaque + row, bit);
        out[bit].depths = slice->table->occlusion[blocked];
        if (slice->has_partial) blocked |= nine_bits(slice->partial + row, bit);
        uint64_t nine[9];
        if (inner >> bit & 1)
            for (int i = 0; i < 9; i++)
                nine[i] = first[(i / 3 - 1) * row_stride + (bit + i % 3 - 1) * bit_stride];
        else gather_at_border(slice, row, bit, nine);
        out[bit].light = blend_corners(nine, &slice->table->blends[blocked]);
    }
}

void shading_sound_liquid(Soundings *soundings, const MeshInput *input, int y) {
    /* Few steps keep the quads large. */
    static const int DEPTHS[SOUNDING_STEPS] = {1, 2, 4, 7};
    uint64_t ground[CHUNK_EDGE + 2] = {0}, slice[CHUNK_EDGE + 2];
    for (int step = 0, depth = 0; step < SOUNDING_STEPS; step++) {
        for (; depth < DEPTHS[step]; depth++) {
            pad_slice(slice, input, 1, y - depth, false);
            for (int row = 0; row < CHUNK_EDGE + 2; row++) ground[row] |= slice[row];
        }
        for (int row = 0; row < CHUNK_EDGE + 2; row++) soundings->reaches[step][row] = ~ground[row];
    }
}

void shading_liquid_depths(const Soundings *soundings, int row, uint32_t faces, Shade *out) {
    for (; faces; faces &= faces - 1) {
        int bit = __builtin_ctz(faces);
        out[bit].depths = 0xffff;
        if (nine_bits(soundings->reaches[SOUNDING_STEPS - 1] + row, bit) == 511) continue;
        /* Each of the four columns at a corner scores a point for each step that it reaches. */
        for (int corner = 0; corner < 4; corner++) {
            int points = 0;
            for (int step = 0; step < SOUNDING_STEPS; step++)
                for (int i = 0; i < 2; i++)
                    points += __builtin_popcount(
                        soundings->reaches[step][row + corner / 2 + i] >> (bit + corner % 2) & 3);
            out[bit].depths -= (uint16_t)((15 - MIN(points, 15)) << 4 * corner);
        }
    }
}
