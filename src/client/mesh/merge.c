#include "client/mesh/merge.h"

#define INLINE static inline __attribute__((always_inline))

#define BITS_FROM(n) \
    1U << (n), 2U << (n), 4U << (n), 8U << (n), 16U << (n), 32U << (n), 64U << (n), 128U << (n)

/* A table and not a shift, so that the loop which uses it vectorises without AVX2. */
static const Plane ROW_BIT = {BITS_FROM(0), BITS_FROM(8), BITS_FROM(16), BITS_FROM(24)};

/* Without smooth light, a liquid is drawn this deep everywhere. */
enum { PLAIN_LIQUID_DEPTHS = 0xaaaa };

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
    int first, row_stride, bit_stride;
    const Light *light; /* Of the cells in front, from the first of the slice. */
    unsigned light_mask;
    Shade (*shades)[CHUNK_EDGE];
} Looks;

/* Faces side by side in a row that look the same. */
typedef struct Run {
    uint64_t light;       /* Only if `smooth`. */
    uint32_t tag;         /* The palette index; above it the depths if `smooth`, or else the light. */
    uint16_t first, last; /* Places in the plane, with rows PLACE_ROW apart. */
} Run;

/* Wider than a row, so that the end of one never touches the start of the next. */
enum { PLACE_ROW = 2 * CHUNK_EDGE };

/* A quad can be stretched only in a direction in which its shading does not change. These are 0 if it does
 * not. */
INLINE uint64_t change_along_width(uint64_t light, uint32_t tag) {
    return ((light ^ light >> 16) & 0x0000ffff0000ffff) | ((tag ^ tag >> 4) & 0x0f0f0000);
}

INLINE uint64_t change_along_height(uint64_t light, uint32_t tag) {
    return (uint32_t)(light ^ light >> 32) | ((tag ^ tag >> 8) & 0x00ff0000);
}

/* Rough land gives a processor nothing to predict, so neither this loop nor the next has a branch in it. */
INLINE int find_runs(Run *runs, const uint32_t *faces, uint32_t rows, const Looks *looks, int bits,
                     bool smooth, bool unmerged) {
    Run run = {.last = UINT16_MAX - 1};
    int count = 0;
    for (uint32_t left = faces[__builtin_ctz(rows)]; rows;) {
        int row = __builtin_ctz(rows), bit = __builtin_ctz(left),
            offset = row * looks->row_stride + bit * looks->bit_stride;
        uint32_t place = (uint32_t)(row * PLACE_ROW + bit);
        uint64_t light = smooth ? looks->shades[row][bit].light : 0;
        uint32_t tag =
            (bits ? chunk_read_index(looks->indices, bits, (unsigned)(looks->first + offset)) : 0) |
            (uint32_t)(smooth ? looks->shades[row][bit].depths
                              : looks->light[(unsigned)offset & looks->light_mask])
                << 16;
        uint32_t starts = ((place ^ (run.last + 1U)) | (tag ^ run.tag) | (light ^ run.light) |
                           (smooth ? change_along_width(light, tag) : 0) | unmerged) != 0;
        run = (Run){light, tag, (uint16_t)(run.first ^ ((run.first ^ place) & -starts)), (uint16_t)place};
        count += (int)starts;
        runs[count - 1] = run;

        /* The row after the last is empty, and is where the search ends. */
        uint32_t next_row = faces[__builtin_ctzll((rows & (rows - 1)) | 1ULL << CHUNK_EDGE)];
        left &= left - 1;
        uint32_t ends = !left;
        rows &= rows - ends;
        left |= next_row & -ends;
    }
    return count;
}

/* A run right above an equal one makes that one's quad taller. */
INLINE Quad *merge_with(Quad *out, const uint32_t *faces, uint32_t rows, const MergeTarget *target,
                        Looks looks, int bits, bool smooth) {
    Run runs[CHUNK_EDGE * CHUNK_EDGE];
    bool unmerged = !bits && target->unmerged;
    int run_count = find_runs(runs, faces, rows, &looks, bits, smooth, unmerged);

    const Cell *palette = bits ? mesh_input_centre(target->input)->cells->palette : &target->cell;
    uint32_t common = (uint32_t)target->face << 25 | target->flags, count = 0;
    uint16_t plain_depths = target->liquid ? PLAIN_LIQUID_DEPTHS : 0;
    /* By the bit that they start at: the last run, and its quad. */
    uint16_t last_runs[CHUNK_EDGE] = {0}, numbers[CHUNK_EDGE] = {0};
    uint32_t shapes[CHUNK_EDGE] = {0};
    for (int i = 0; i < run_count; i++) {
        Run run = runs[i];
        int row = run.first / PLACE_ROW, bit = run.first % PLACE_ROW;
        Run below = runs[last_runs[bit]];
        uint32_t starts =
            ((uint32_t)((run.first ^ (below.first + PLACE_ROW)) | (run.last ^ (below.last + PLACE_ROW))) |
             (run.tag ^ below.tag) |
             (smooth ? (run.light ^ below.light) | change_along_height(run.light, run.tag) : 0) | unmerged) !=
            0;
        uint32_t fresh = common | (uint32_t)((looks.first + row * looks.row_stride + bit * looks.bit_stride) |
                                             (run.last - run.first) << 15);
        uint32_t taller = shapes[bit] + (1 << 20), number = numbers[bit] ^ ((numbers[bit] ^ count) & -starts);
        shapes[bit] = taller ^ ((taller ^ fresh) & -starts);
        last_runs[bit] = (uint16_t)i;
        numbers[bit] = (uint16_t)number;
        count += starts;
        out[number].shape = shapes[bit];
        out[number].cell = palette[run.tag & UINT16_MAX];
        out[number].depths = smooth ? (uint16_t)(run.tag >> 16) : plain_depths;
        quad_set_light(&out[number], smooth ? run.light : shade_flat((Light)(run.tag >> 16)));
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
                   .first = cell_mask_index(axis, target->slice, 0, 0),
                   .row_stride = cell_mask_index(axis, 0, 1, 0),
                   .bit_stride = cell_mask_index(axis, 0, 0, 1),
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
