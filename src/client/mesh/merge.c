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

typedef struct Look {
    unsigned kind;
    Shade shade;
} Look;

INLINE Look look_at(const Looks *looks, int row, int bit, int bits, bool smooth) {
    int at = looks->first + row * looks->row_stride + bit * looks->bit_stride;
    return (Look){bits ? chunk_read_index(looks->indices, bits, (unsigned)at) : 0,
                  smooth ? looks->shades[row][bit]
                         : (Shade){looks->light[(unsigned)(at - looks->first) & looks->light_mask], 0}};
}

/* Counts the faces of a row from `bit` on that have this look, up to `most`. */
INLINE int run_of(const Looks *looks, int row, int bit, int most, Look look, int bits, bool smooth) {
    int length = 0;
    for (; length < most; length++) {
        Look next = look_at(looks, row, bit + length, bits, smooth);
        if ((next.kind ^ look.kind) | (next.shade.light ^ look.shade.light) |
            (next.shade.depths ^ look.shade.depths))
            break;
    }
    return length;
}

/* A quad can be stretched only in a direction in which its shading does not change. */
INLINE bool is_even_along_width(Shade shade) {
    return !(((shade.light ^ shade.light >> 16) & 0x0000ffff0000ffff) |
             ((shade.depths ^ shade.depths >> 4) & 0x0f0fU));
}

INLINE bool is_even_along_height(Shade shade) {
    return !((uint32_t)(shade.light ^ shade.light >> 32) | (uint8_t)(shade.depths ^ shade.depths >> 8));
}

/* Takes the lowest face that is left, grows it along its row and then over the next rows, and repeats. */
INLINE Quad *merge_with(Quad *out, uint32_t *faces, uint32_t rows, const MergeTarget *target, Looks looks,
                        int bits, bool smooth) {
    const Cell *palette = mesh_input_centre(target->input)->cells->palette;
    uint32_t common = (uint32_t)target->face << 25 | target->flags;
    uint16_t plain_depths = target->liquid ? PLAIN_LIQUID_DEPTHS : 0;
    bool merges = bits || !target->unmerged;
    for (; rows; rows &= rows - 1) {
        int row = __builtin_ctz(rows);
        for (uint32_t left = faces[row]; left;) {
            int bit = __builtin_ctz(left), open = __builtin_ctzll(~((uint64_t)left >> bit)), width = 1,
                height = 1;
            Look look = look_at(&looks, row, bit, bits, smooth);
            if (merges && (!smooth || is_even_along_width(look.shade)))
                width += run_of(&looks, row, bit + 1, open - 1, look, bits, smooth);
            uint32_t span = (uint32_t)((1ULL << width) - 1) << bit;
            left &= ~span;
            /* The row after the last is always empty. */
            if (merges && (!smooth || is_even_along_height(look.shade)))
                while ((faces[row + height] & span) == span &&
                       run_of(&looks, row + height, bit, width, look, bits, smooth) == width)
                    faces[row + height++] &= ~span;
            int at = looks.first + row * looks.row_stride + bit * looks.bit_stride;
            out->shape = common | (uint32_t)(at | (width - 1) << 15 | (height - 1) << 20);
            out->cell = bits ? palette[look.kind] : target->cell;
            out->depths = smooth ? look.shade.depths : plain_depths;
            quad_set_light(out++, smooth ? look.shade.light : shade_flat((Light)look.shade.light));
        }
    }
    return out;
}

INLINE Quad *merge_any_width(Quad *out, uint32_t *faces, uint32_t rows, const MergeTarget *target,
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
