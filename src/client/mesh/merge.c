#include "client/mesh/merge.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

#define BITS_FROM(n) \
    1U << (n), 2U << (n), 4U << (n), 8U << (n), 16U << (n), 32U << (n), 64U << (n), 128U << (n)

/* A table and not a shift, so that the loop which uses it vectorises without AVX2. */
static const Plane ROW_BIT = {BITS_FROM(0), BITS_FROM(8), BITS_FROM(16), BITS_FROM(24)};

uint32_t plane_without(uint32_t *restrict out, const uint32_t *restrict a, const uint32_t *restrict b) {
    uint32_t rows = 0;
    for (int row = 0; row < CHUNK_EDGE; row++) {
        out[row] = a[row] & ~b[row];
        rows |= ROW_BIT[row] & -(uint32_t)(out[row] != 0);
    }
    return rows;
}

/* What tells one face from another. The loops below are copied for each kind of Looks, with `bits` and
 * `smooth` as constants. With `bits` 0 no cell is looked at. */
typedef struct Looks {
    const uint8_t *indices;
    unsigned first, row_stride, bit_stride;
    const Light *light; /* Of the cells in front, from the first of the slice. */
    unsigned light_mask;
    Shade (*shades)[CHUNK_EDGE];
} Looks;

/* One number holds most of what there is to say of a face, so that one comparison tells whether it carries on
 * from another. From the lowest bits up, sixteen each: its place in the plane, the width of its run, its
 * palette index, and its depths if `smooth` or else its light. */
typedef uint64_t FaceKey;

/* A row of places is wider than the plane, so that the end of one never touches the start of the next. */
enum {
    PLACE_ROW = 2 * CHUNK_EDGE,
    KEY_WIDTH = 16,
    KEY_KIND = 32,
    KEY_SHADE = 48,
    PLANE_FACES = CHUNK_EDGE * CHUNK_EDGE
};

/* Faces side by side in a row that look the same. They count from 1. */
typedef struct Runs {
    FaceKey firsts[PLANE_FACES + 2];
    uint8_t last_bits[PLANE_FACES + 1];
    size_t count;
} Runs;

/* A quad can be stretched only in a direction in which its shading does not change. These are 0 if it does
 * not. */
INLINE uint64_t change_along_width(Shade shade) {
    return ((shade.light ^ shade.light >> 16) & 0x0000ffff0000ffff) |
           ((shade.depths ^ shade.depths >> 4) & 0x0f0fU);
}

INLINE uint64_t change_along_height(Shade shade) {
    return (uint32_t)(shade.light ^ shade.light >> 32) | (uint8_t)(shade.depths ^ shade.depths >> 8);
}

/* Rough land gives a processor nothing to predict, so neither this loop nor the next has a branch in it. */
INLINE void find_runs(Runs *restrict runs, const uint32_t *faces, uint32_t rows, Looks looks, int bits,
                      bool smooth, bool unmerged) {
    FaceKey expected = PLACE_ROW - 1;
    uint64_t last_light = 0;
    size_t count = 0;
    for (uint32_t left = faces[__builtin_ctz(rows)]; rows;) {
        unsigned row = (unsigned)__builtin_ctz(rows), bit = (unsigned)__builtin_ctz(left),
                 offset = row * looks.row_stride + bit * looks.bit_stride;
        Shade shade = smooth ? looks.shades[row][bit] : (Shade){0, looks.light[offset & looks.light_mask]};
        FaceKey key = (row * PLACE_ROW + bit) | (FaceKey)shade.depths << KEY_SHADE |
                      (FaceKey)(bits ? chunk_read_index(looks.indices, bits, looks.first + offset) : 0)
                          << KEY_KIND;
        runs->firsts[count + 1] = key;
        count += ((key ^ expected) | (shade.light ^ last_light) | (smooth ? change_along_width(shade) : 0) |
                  unmerged) != 0;
        runs->last_bits[count] = (uint8_t)bit;
        expected = key + 1;
        last_light = shade.light;

        /* The row after the last is empty, and is where the search ends. */
        uint32_t next_row = faces[__builtin_ctzll((rows & (rows - 1)) | 1ULL << CHUNK_EDGE)];
        left &= left - 1;
        uint32_t ends = !left;
        rows &= rows - ends;
        left |= next_row & -ends;
    }
    runs->count = count;
}

/* A run right above an equal one makes that one's quad taller. */
INLINE Quad *merge_with(Quad *restrict out, const uint32_t *faces, uint32_t rows, const MergeTarget *target,
                        Looks looks, int bits, bool smooth) {
    Runs runs;
    bool unmerged = !bits && target->unmerged;
    find_runs(&runs, faces, rows, looks, bits, smooth, unmerged);

    const Cell *palette = bits ? mesh_input_centre(target->input)->cells->palette : &target->cell;
    uint32_t common = (uint32_t)target->face << 25 | target->flags | looks.first, count = 0;
    uint16_t plain_depths = target->liquid ? PLAIN_LIQUID_DEPTHS : 0;
    /* By the bit that it starts at: the run that would carry a quad on, and that quad's number above its
     * shape. */
    FaceKey expected[CHUNK_EDGE];
    uint64_t open[CHUNK_EDGE] = {0}, lights[CHUNK_EDGE] = {0};
    memset(expected, 0xff, sizeof expected);
    for (size_t i = 1; i <= runs.count; i++) {
        unsigned row = (uint16_t)runs.firsts[i] / PLACE_ROW, bit = runs.firsts[i] % PLACE_ROW,
                 width = runs.last_bits[i] - bit;
        FaceKey key = runs.firsts[i] | width << KEY_WIDTH;
        Shade shade =
            smooth ? looks.shades[row][bit] : (Shade){shade_flat((Light)(key >> KEY_SHADE)), plain_depths};
        uint64_t starts =
            ((key ^ expected[bit]) | (smooth ? (shade.light ^ lights[bit]) | change_along_height(shade) : 0) |
             unmerged) != 0;
        uint64_t fresh =
            (uint64_t)count << 32 | common | (row * looks.row_stride + bit * looks.bit_stride) | width << 15;
        uint64_t taller = open[bit] + (1 << 20), quad = taller ^ ((taller ^ fresh) & -starts);
        expected[bit] = key + PLACE_ROW;
        open[bit] = quad;
        if (smooth) lights[bit] = shade.light;
        count += (uint32_t)starts;
        out[quad >> 32] = (Quad){
            .shape = (uint32_t)quad, .cell = palette[(uint16_t)(key >> KEY_KIND)], .depths = shade.depths};
        quad_set_light(&out[quad >> 32], shade.light);
    }
    return out + count;
}

INLINE Quad *merge_any_width(Quad *out, const uint32_t *faces, uint32_t rows, const MergeTarget *target,
                             Looks looks, bool smooth) {
    int bits = target->one_kind ? 0 : mesh_input_centre(target->input)->cells->bits;
    if (bits == 0) return merge_with(out, faces, rows, target, looks, 0, smooth);
    if (bits == 4) return merge_with(out, faces, rows, target, looks, 4, smooth);
    if (bits == 8) return merge_with(out, faces, rows, target, looks, 8, smooth);
    return merge_with(out, faces, rows, target, looks, bits, smooth);
}

static void shade_plane(Shade (*shades)[CHUNK_EDGE], const uint32_t *faces, uint32_t rows,
                        const MergeTarget *target, int lit_slice) {
    ShadingSlice slice;
    shading_prepare(&slice, target->table, target->input, target->face / 2, lit_slice, false);
    Soundings soundings;
    if (target->liquid && target->face == FACE_TOP)
        shading_sound_liquid(&soundings, target->input, target->slice);
    for (; rows; rows &= rows - 1) {
        int row = __builtin_ctz(rows);
        shading_row(&slice, row, faces[row], shades[row]);
        if (!target->liquid) continue;
        if (target->face == FACE_TOP) shading_liquid_depths(&soundings, row, faces[row], shades[row]);
        else
            for (int bit = 0; bit < CHUNK_EDGE; bit++) shades[row][bit].depths = PLAIN_LIQUID_DEPTHS;
    }
}

void merge_faces(Quads *quads, const uint32_t *shown, const uint32_t *hidden, const MergeTarget *target) {
    uint32_t faces[CHUNK_EDGE + 1];
    uint32_t rows = plane_without(faces, shown, hidden);
    if (!rows) return;
    faces[CHUNK_EDGE] = 0;
    int axis = target->face / 2;
    /* A block can rest on a liquid, so a liquid has the light that is in it. */
    int lit_slice = target->slice + (target->liquid ? 0 : target->face % 2 ? 1 : -1);
    const LightGrid *grid = mesh_input_across(target->input, axis, lit_slice)->light;
    Shade shades[CHUNK_EDGE][CHUNK_EDGE];
    Looks looks = {.indices = mesh_input_centre(target->input)->cells->indices,
                   .first = (unsigned)cell_mask_index(axis, target->slice, 0, 0),
                   .row_stride = (unsigned)cell_mask_index(axis, 0, 1, 0),
                   .bit_stride = (unsigned)cell_mask_index(axis, 0, 0, 1),
                   .light = &grid->cells[(unsigned)cell_mask_index(axis, lit_slice & (CHUNK_EDGE - 1), 0, 0) &
                                         grid->index_mask],
                   .light_mask = grid->index_mask,
                   .shades = shades};

    ARRAY_RESERVE(*quads, quads->count + (size_t)CHUNK_EDGE * CHUNK_EDGE);
    Quad *out = quads->items + quads->count;
    if (target->smooth) {
        shade_plane(shades, faces, rows, target, lit_slice);
        out = merge_any_width(out, faces, rows, target, looks, true);
    } else {
        out = merge_any_width(out, faces, rows, target, looks, false);
    }
    quads->count = (size_t)(out - quads->items);
}
