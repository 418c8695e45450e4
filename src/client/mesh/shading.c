#include "client/mesh/shading.h"

/* The nine cells before a face are numbered row by row, with its own in the middle. */
enum { MIDDLE = 4 };

typedef struct CornerCells {
    int along_row, along_column, diagonal;
} CornerCells;

static const CornerCells CORNERS[4] = {{3, 1, 0}, {5, 1, 2}, {3, 7, 6}, {5, 7, 8}};

static void build_table(ShadingTable *table) {
    table->built = true;
    for (unsigned blocked = 0; blocked < 512; blocked++) {
        unsigned counted = (~blocked & 511) | 1U << MIDDLE, occlusion = 0;
        for (int corner = 0; corner < 4; corner++) {
            CornerCells cells = CORNERS[corner];
            unsigned sides = (blocked >> cells.along_row & 1) + (blocked >> cells.along_column & 1);
            /* Between two walls the diagonal cell is out of sight. */
            if (sides == 2) counted &= ~(1U << cells.diagonal);
            occlusion |= (sides + !(counted >> cells.diagonal & 1)) << 4 * corner;
        }
        table->occlusion[blocked] = (uint16_t)occlusion;
        table->counted[blocked] = (uint16_t)counted;
    }
}

typedef struct RowPair {
    uint64_t opaque, partial;
} RowPair;

/* A row with a cell more at each end. What is not held counts as partly closed. */
static RowPair padded_row(const MeshInput *input, int axis, int slice, int row) {
    const FieldChunk *middle = mesh_input_across(input, axis, slice) +
                               (ptrdiff_t)floor_div(row, CHUNK_EDGE) * chunk_around_stride(axis == 1 ? 2 : 1);
    int stride = chunk_around_stride(axis == 0 ? 2 : 0);
    slice &= CHUNK_EDGE - 1;
    row &= CHUNK_EDGE - 1;
    uint64_t opaque[3], partial[3];
    for (int i = 0; i < 3; i++) {
        const HeldChunk *held = middle[(ptrdiff_t)(i - 1) * stride].held;
        opaque[i] = !held              ? 0
                    : held->opaque     ? held->opaque->rows[axis][slice][row]
                    : held->all_opaque ? ~0U
                                       : 0;
        partial[i] = !held ? ~0U : held->partial ? held->partial->rows[axis][slice][row] : 0;
    }
    return (RowPair){opaque[0] >> 31 | opaque[1] << 1 | (opaque[2] & 1) << 33,
                     partial[0] >> 31 | partial[1] << 1 | (partial[2] & 1) << 33};
}

void shading_prepare(ShadingSlice *slice, ShadingTable *table, const MeshInput *input, int axis, int index,
                     uint32_t rows, bool inset) {
    if (!table->built) build_table(table);
    slice->table = table;
    slice->first = cell_mask_index(axis, index & (CHUNK_EDGE - 1), 0, 0);
    slice->row_stride = cell_mask_index(axis, 0, 1, 0);
    slice->bit_stride = cell_mask_index(axis, 0, 0, 1);
    const FieldChunk *middle = mesh_input_across(input, axis, index);
    for (int i = 0; i < 9; i++)
        slice->grids[i / 3][i % 3] = middle[(i / 3 - 1) * chunk_around_stride(axis == 1 ? 2 : 1) +
                                            (i % 3 - 1) * chunk_around_stride(axis == 0 ? 2 : 0)]
                                         .light;
    uint64_t wanted = rows;
    for (wanted |= wanted << 1 | wanted << 2; wanted; wanted &= wanted - 1) {
        int row = __builtin_ctzll(wanted);
        RowPair pair = padded_row(input, axis, index, row - 1);
        slice->opaque[row] = pair.opaque;
        slice->blocked[row] = pair.opaque | (inset ? 0 : pair.partial);
    }
}

static inline unsigned nine_bits(const uint64_t *rows, int bit) {
    return (unsigned)((rows[0] >> bit & 7) | (rows[1] >> bit & 7) << 3 | (rows[2] >> bit & 7) << 6);
}

static void gather_at_border(const ShadingSlice *slice, int row, int bit, Light *nine) {
    for (int i = 0; i < 9; i++) {
        int r = row + i / 3 - 1, b = bit + i % 3 - 1;
        const LightGrid *grid = slice->grids[(r + CHUNK_EDGE) / CHUNK_EDGE][(b + CHUNK_EDGE) / CHUNK_EDGE];
        int at = slice->first + (r & (CHUNK_EDGE - 1)) * slice->row_stride +
                 (b & (CHUNK_EDGE - 1)) * slice->bit_stride;
        nine[i] = grid ? light_grid_at(grid, at) : 0;
    }
}

static inline uint64_t blend(const Light *nine, unsigned counted) {
    unsigned differing = 0;
    for (int i = 0; i < 9; i++) differing |= (unsigned)(nine[i] != nine[MIDDLE]) << i;
    if (!(differing & counted)) return shade_flat(nine[MIDDLE]);

    /* Sixteen bits a channel leave room to divide by multiplying. */
    static const uint64_t SHARE_OF_256[] = {0, 256, 128, 85, 64}, CHANNELS = 0x000f000f000f000f;
    uint64_t wide[9], corners = 0;
    for (int i = 0; i < 9; i++) {
        uint64_t light = counted >> i & 1 ? nine[i] : 0;
        wide[i] = (light | light << 12 | light << 24 | light << 36) & CHANNELS;
    }
    for (int corner = 0; corner < 4; corner++) {
        CornerCells cells = CORNERS[corner];
        unsigned count = 1 + (counted >> cells.along_row & 1) + (counted >> cells.along_column & 1) +
                         (counted >> cells.diagonal & 1);
        uint64_t sum = wide[MIDDLE] + wide[cells.along_row] + wide[cells.along_column] + wide[cells.diagonal];
        uint64_t mean = (sum * SHARE_OF_256[count] + 0x0080008000800080) >> 8 & CHANNELS;
        corners |= ((mean | mean >> 12 | mean >> 24 | mean >> 36) & 0xffff) << 16 * corner;
    }
    return corners;
}

void shading_row(const ShadingSlice *slice, int row, uint32_t faces, Shade *out) {
    const LightGrid *grid = slice->grids[1][1];
    uint32_t inner = row > 0 && row < CHUNK_EDGE - 1 ? 0x7ffffffe : 0;
    for (; faces; faces &= faces - 1) {
        int bit = __builtin_ctz(faces);
        out[bit].depths = slice->table->occlusion[nine_bits(slice->opaque + row, bit)];
        Light nine[9];
        if (!(inner >> bit & 1)) {
            gather_at_border(slice, row, bit, nine);
        } else if (!grid->index_mask) {
            out[bit].light = shade_flat(grid->cells[0]);
            continue;
        } else {
            const Light *middle = grid->cells + slice->first + (ptrdiff_t)row * slice->row_stride +
                                  (ptrdiff_t)bit * slice->bit_stride;
            for (int i = 0; i < 9; i++)
                nine[i] = middle[(i / 3 - 1) * slice->row_stride + (i % 3 - 1) * slice->bit_stride];
        }
        out[bit].light = blend(nine, slice->table->counted[nine_bits(slice->blocked + row, bit)]);
    }
}

void shading_liquid_depths(const MeshInput *input, int y, int row, uint32_t faces, Shade *out) {
    /* A column scores a point for each of these depths that it reaches. Few steps keep the quads large. */
    static const int STEPS[4] = {1, 2, 4, 7};
    uint64_t reaches[4][3], open[3] = {~0ULL, ~0ULL, ~0ULL};
    for (int step = 0, depth = 0; step < 4; step++) {
        for (; depth < STEPS[step]; depth++)
            for (int i = 0; i < 3; i++) open[i] &= ~padded_row(input, 1, y - depth, row + i - 1).opaque;
        for (int i = 0; i < 3; i++) reaches[step][i] = open[i];
    }
    for (; faces; faces &= faces - 1) {
        int bit = __builtin_ctz(faces);
        out[bit].depths = 0xffff;
        if (nine_bits(open, bit) == 511) continue;
        for (int corner = 0; corner < 4; corner++) {
            int points = 0;
            for (int step = 0; step < 4; step++)
                for (int i = 0; i < 2; i++)
                    points += __builtin_popcount(reaches[step][corner / 2 + i] >> (bit + corner % 2) & 3);
            out[bit].depths -= (uint16_t)((15 - MIN(points, 15)) << 4 * corner);
        }
    }
}
