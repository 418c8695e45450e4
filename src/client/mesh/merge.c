/* Rough land gives a processor nothing to predict. So faces are listed first, and then go through short loops
 * without branches, most of which vectorise: their looks, the runs of equal ones along rows, and the quads.
 */
#include "client/mesh/merge.h"

#include "client/mesh/soundings.h"
#include "common/base/simd_row.h"

/* In place of QUAD_BOXED, while merging: a run that cannot carry on the quad below it. */
#define ALONE QUAD_BOXED

/* Which sixteen bits of a number in memory are its lowest. */
enum { LOWEST = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 3 : 0 };

typedef struct Merge {
    const MergeTarget *target;
    Quads *quads;
    /* By the bit that it starts at: the run that would make a quad taller, and that quad's number above its
     * shape. */
    uint64_t wanted_keys[CHUNK_EDGE], wanted_light[CHUNK_EDGE], open_quads[CHUNK_EDGE];
    Soundings soundings;
    int sounded; /* The layer of `soundings`. */
} Merge;

/* All that there is to say of each face, in the form that the loops over runs read. */
typedef struct Looks {
    /* Read as one number: a Quad's shape, and above it the palette index and the depths or the one light. */
    uint16_t keys[BATCH_ROOM][4];
    Light corners[BATCH_ROOM][4];
    uint8_t bits[BATCH_ROOM];
} Looks;

/* Returns a bit for each y that has a face. */
SIMD_INLINE uint32_t find_cells(FaceBatch *batch, int axis) {
    int count = face_batch_padded(batch);
    for (int i = 0; i < count; i++) {
        uint16_t place = batch->places[i], row = place << 5 & 31 << 10,
                 turned = (place & 31) << 5 | place >> 10, swapped = (place >> 5 & 31 << 5) | (place & 31);
        batch->cells[i] = axis == 1 ? place : row | (axis == 0 ? turned : swapped);
    }
    uint16_t lowest = UINT16_MAX, highest = 0;
    for (int i = 0; i < count; i++) {
        lowest = MIN(lowest, batch->cells[i]);
        highest = MAX(highest, batch->cells[i]);
    }
    return ~0U << (lowest >> 10 & 31) & ~0U >> (31 - (highest >> 10 & 31));
}

/* Reads the packed field of the cell `step` on from each face, from `first` up to `end` and a little beyond.
 */
SIMD_INLINE void read_fields(SimdPath path, uint16_t *out, const uint16_t *cells, int first, int end,
                             int step, const uint8_t *fields, int bits) {
    for (int i = first; i < end; i += SIMD_GATHERED)
        simd_gather_fields(path, out + i, fields, bits, cells + i, step, CHUNK_CELLS - 1);
}

SIMD_INLINE void find_kinds(SimdPath path, FaceBatch *batch, const Chunk *chunk) {
    if (chunk->bits == 4)
        read_fields(path, batch->kinds, batch->cells, 0, batch->count, 0, chunk->indices, 4);
    else read_fields(path, batch->kinds, batch->cells, 0, batch->count, 0, chunk->indices, chunk->bits);
}

SIMD_INLINE void read_light(SimdPath path, FaceBatch *batch, int first, int end, int step,
                            const LightGrid *grid) {
    uint16_t *light = batch->light[0];
    read_fields(path, light, batch->cells, first, end, step, grid->channels[LIGHT_SKY]->packed, LEVEL_BITS);
    for (int channel = LIGHT_RED; grid->has_lamps && channel < LIGHT_CHANNELS; channel++) {
        read_fields(path, batch->light[1], batch->cells, first, end, step, grid->channels[channel]->packed,
                    LEVEL_BITS);
        for (int i = first; i < end; i++) light[i] |= (uint16_t)(batch->light[1][i] << 4 * channel);
    }
}

/* How many faces lie in the slices before this one. */
SIMD_INLINE int count_before(const FaceBatch *batch, int slice) {
    if (batch->places[batch->count - 1] >> 10 < slice) return batch->count;
    uint16_t count = 0;
    for (int i = 0, padded = face_batch_padded(batch); i < padded; i++)
        count = (uint16_t)(count + (batch->places[i] >> 10 < slice));
    return count;
}

SIMD_INLINE void find_flat_light(SimdPath path, FaceBatch *batch, const MergeTarget *target) {
    /* A block can rest on a liquid, so a liquid has the light that is in it. */
    int axis = target->face / 2,
        way = target->liquid     ? 0
              : target->face % 2 ? 1
                                 : -1,
        step = way * cell_mask_index(axis, 1, 0, 0);
    int bounds[3] = {0, way ? count_before(batch, way > 0 ? CHUNK_EDGE - 1 : 1) : 0, batch->count};
    for (int part = 0; part < 2; part++) {
        int across = way && part == (way > 0) ? way : 0;
        if (bounds[part] < bounds[part + 1])
            read_light(path, batch, bounds[part], bounds[part + 1], across ? step * (1 - CHUNK_EDGE) : step,
                       target->input->around[AROUND_CENTRE + across * chunk_around_stride(axis)].light);
    }
}

static void find_depths(Merge *merge, FaceBatch *batch) {
    for (int i = 0; i < batch->count; i++) {
        LocalPos pos = cell_local(batch->cells[i]);
        bool is_surface = merge->target->face == FACE_TOP;
        if (is_surface && merge->sounded != pos.y)
            soundings_take(&merge->soundings, merge->target->input, merge->sounded = pos.y);
        batch->depths[i] = is_surface ? soundings_at(&merge->soundings, pos.x, pos.z) : PLAIN_LIQUID_DEPTHS;
    }
}

/* A quad can be stretched only in a direction in which its shading does not change. This is 0 if it does not
 * change from each corner to the one `step` on. */
SIMD_INLINE uint16_t change_across(const FaceBatch *batch, int i, int step) {
    int other = 3 - step;
    uint16_t depths = (batch->depths[i] ^ batch->depths[i] >> 4 * step) & (step == 1 ? 0x0f0f : 0x00ff);
    return (batch->light[0][i] ^ batch->light[step][i]) | (batch->light[other][i] ^ batch->light[3][i]) |
           depths;
}

/* Lists the face that follows each run of equal ones, and returns how many there are. */
SIMD_INLINE int find_runs(SimdPath path, uint16_t *afters, const FaceBatch *batch, bool unmerged,
                          bool smooth) {
    uint8_t ends[BATCH_ROOM];
    int padded = face_batch_padded(batch), count = 0;
    for (int i = 0; i < padded; i++) {
        uint16_t next = batch->places[i] + 1;
        uint16_t differences = (next ^ batch->places[i + 1]) | (batch->kinds[i] ^ batch->kinds[i + 1]) |
                               (batch->light[0][i] ^ batch->light[0][i + 1]) | (next % CHUNK_EDGE == 0) |
                               unmerged;
        if (smooth)
            differences |= (batch->light[1][i] ^ batch->light[1][i + 1]) |
                           (batch->light[2][i] ^ batch->light[2][i + 1]) |
                           (batch->light[3][i] ^ batch->light[3][i + 1]) |
                           (batch->depths[i] ^ batch->depths[i + 1]) | change_across(batch, i, 1);
        ends[i] = differences != 0;
    }
    for (int i = 0; i < padded; i += BATCH_GROUP)
        count += simd_list_dense_bits(path, afters + count, simd_row_other_than(path, ends + i, 0), i + 1);
    return count - (padded - batch->count);
}

SIMD_INLINE void find_looks(Looks *restrict looks, const FaceBatch *batch, const MergeTarget *target,
                            bool smooth) {
    int padded = face_batch_padded(batch);
    uint16_t common =
        (uint16_t)(((uint32_t)target->face << 25 | target->flags | (target->unmerged ? ALONE : 0)) >> 16);
    for (int i = 0; i < padded; i++) {
        uint16_t change =
            (uint16_t)((batch->places[i] & 31 << 5) == 0) | (smooth ? change_across(batch, i, 2) : 0);
        uint16_t upper = common | (change ? ALONE >> 16 : 0),
                 shade = smooth ? batch->depths[i] : batch->light[0][i];
        looks->keys[i][LOWEST ^ 0] = batch->cells[i];
        looks->keys[i][LOWEST ^ 1] = upper;
        looks->keys[i][LOWEST ^ 2] = batch->kinds[i];
        looks->keys[i][LOWEST ^ 3] = shade;
        looks->bits[i] = batch->places[i] % CHUNK_EDGE;
    }
    for (int i = 0; smooth && i < padded; i++)
        for (int corner = 0; corner < 4; corner++) looks->corners[i][corner] = batch->light[corner][i];
}

/* A run right above an equal one makes that one's quad taller. Writes each run's quad as in `open_quads`, and
 * returns how many quads there are now. */
SIMD_INLINE size_t stack_runs(uint64_t *restrict results, Merge *restrict merge, const Looks *looks,
                              const uint16_t *afters, int runs, bool smooth) {
    uint64_t count = (uint64_t)merge->quads->count << 32;
    uint64_t upward = (uint64_t)cell_mask_index(merge->target->face / 2, 0, 1, 0);
#pragma GCC unroll 2
    for (size_t run = 0, first = 0; run < (size_t)runs; first = afters[run++]) {
        uint64_t key, light = 0;
        memcpy(&key, looks->keys[first], sizeof key);
        key += (afters[run] - first - 1) << 15;
        /* A run starts at one of the batch's faces. */
        size_t bit = looks->bits[first]; /* NOLINT(clang-analyzer-core.uninitialized.Assign) */
        if (smooth) memcpy(&light, looks->corners[first], sizeof light);
        uint64_t joins = -(uint64_t)(((key ^ merge->wanted_keys[bit]) |
                                      (smooth ? light ^ merge->wanted_light[bit] : 0)) == 0);
        uint64_t fresh = count | (key & (ALONE - 1)), taller = merge->open_quads[bit] + (1 << 20);
        results[run] = merge->open_quads[bit] = fresh ^ ((fresh ^ taller) & joins);
        merge->wanted_keys[bit] = (key & ~(uint64_t)ALONE) + upward;
        if (smooth) merge->wanted_light[bit] = light;
        count += (joins + 1) << 32;
    }
    return count >> 32;
}

SIMD_INLINE void add_runs(SimdPath path, Merge *merge, const FaceBatch *batch, const Cell *palette,
                          bool smooth) {
    uint16_t afters[BATCH_ROOM + SIMD_LIST_SLACK] = {0};
    int runs = find_runs(path, afters, batch, merge->target->unmerged, smooth);
    Looks looks;
    find_looks(&looks, batch, merge->target, smooth);
    uint64_t results[BATCH_ROOM];
    size_t count = stack_runs(results, merge, &looks, afters, runs, smooth);
    ARRAY_RESERVE(*merge->quads, count);
    merge->quads->count = count;

    /* Apart from the stacking, whose loads would otherwise wait to learn where these stores go. */
    Quad *out = merge->quads->items;
    uint16_t plain_depths = merge->target->liquid ? PLAIN_LIQUID_DEPTHS : 0;
#pragma GCC unroll 2
    for (int run = 0; run < runs; run++) {
        size_t last = afters[run] - 1U;
        Quad *quad = &out[results[run] >> 32];
        uint64_t flat = shade_flat(batch->light[0][last]);
        quad->shape = (uint32_t)results[run];
        quad->cell = palette[batch->kinds[last]];
        quad->depths = smooth ? batch->depths[last] : plain_depths;
        memcpy(quad->light, smooth ? (const void *)looks.corners[last] : &flat, sizeof quad->light);
    }
}

SIMD_FUNCTION(merge_batch, (Merge * merge, FaceBatch *restrict batch), (merge, batch)) {
    const MergeTarget *target = merge->target;
    const Chunk *chunk = mesh_input_centre(target->input)->cells;
    /* Copies of the last face fill its group. Each is a run of its own, and is left out. */
    uint16_t last = batch->places[batch->count - 1];
    for (int i = 0; i < BATCH_GROUP; i++) batch->places[batch->count + i] = last;
    uint32_t layers = target->face / 2 == 0   ? find_cells(batch, 0)
                      : target->face / 2 == 1 ? find_cells(batch, 1)
                                              : find_cells(batch, 2);
    if (target->one_kind || !chunk->bits)
        memset(batch->kinds, 0, (size_t)batch->count * sizeof *batch->kinds);
    else find_kinds(path, batch, chunk);
    const Cell *palette = target->one_kind ? &target->cell : chunk->palette;
    if (target->shading) {
        shading_batch(target->shading, batch, layers, target->face, target->liquid);
        if (target->liquid) find_depths(merge, batch);
        add_runs(path, merge, batch, palette, true);
    } else {
        find_flat_light(path, batch, target);
        add_runs(path, merge, batch, palette, false);
    }
}

/* Takes rows two at a time, and slices four at a time. `first` is the place of the first cell. */
SIMD_FUNCTION(merge_rows,
              (Quads * quads, const uint32_t *faces, int first, int rows, const MergeTarget *target),
              (quads, faces, first, rows, target)) {
    Merge merge;
    merge.target = target;
    merge.quads = quads;
    merge.sounded = -1;
    memset(merge.wanted_keys, 0xff, sizeof merge.wanted_keys);
    memset(merge.wanted_light, 0, sizeof merge.wanted_light);
    memset(merge.open_quads, 0, sizeof merge.open_quads);
    FaceBatch *batch = target->batch;
    int count = 0;
    for (int row = 0; row < rows; row += 4 * CHUNK_EDGE) {
        uint64_t pairs = rows == CHUNK_EDGE
                             ? (1U << CHUNK_EDGE / 2) - 1
                             : simd_nonzero_pairs(path, &faces[row]) |
                                   (uint64_t)simd_nonzero_pairs(path, &faces[row + 2 * CHUNK_EDGE]) << 32;
        for (; pairs; pairs &= pairs - 1) {
            int at = row + 2 * __builtin_ctzll(pairs);
            count += simd_list_bits(path, batch->places + count, faces[at] | (uint64_t)faces[at + 1] << 32,
                                    first + at * CHUNK_EDGE);
            if (count < BATCH_FACES) continue;
            batch->count = count;
            merge_batch(&merge, batch);
            count = 0;
        }
    }
    batch->count = count;
    if (count) merge_batch(&merge, batch);
}

void merge_faces(Quads *quads, const uint32_t *faces, const MergeTarget *target) {
    merge_rows(quads, faces, 0, CELL_ROWS, target);
}

void merge_slice(Quads *quads, const uint32_t *faces, int slice, const MergeTarget *target) {
    uint32_t any = 0;
    for (int row = 0; row < CHUNK_EDGE; row++) any |= faces[row];
    if (any) merge_rows(quads, faces, slice * CELL_ROWS, CHUNK_EDGE, target);
}
