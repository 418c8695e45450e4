/* Rough land gives a processor nothing to predict. So faces are listed first, and then go through short loops
 * without branches, most of which vectorise: their looks, the runs of equal ones along rows, and the quads.
 */
#include "client/mesh/merge.h"

#include "client/mesh/soundings.h"
#include "common/base/simd_row.h"

/* In place of QUAD_BOXED, while merging: a run that cannot carry on the quad below it. */
#define ALONE QUAD_BOXED

/* For the bit that it starts at: the run that would make a quad taller, and that quad's number above its
 * shape. */
typedef struct OpenQuad {
    uint64_t key, light, quad;
} OpenQuad;

typedef struct Merge {
    const MergeTarget *target;
    Quads *quads;
    OpenQuad open[CHUNK_EDGE];
    Soundings soundings;
    int sounded; /* The layer of `soundings`. */
} Merge;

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
    return ~0U << (lowest >> 10) & ~0U >> (31 - (highest >> 10));
}

/* Reads packed fields from `first` up to `end`, each `step` from its face's cell. Only the loads go one by
 * one. */
SIMD_INLINE void read_fields(uint16_t *restrict out, const uint16_t *restrict cells, int first, int end,
                             int step, const uint8_t *restrict fields, int bits) {
#pragma GCC unroll 4
    for (int i = first; i < end; i++)
        out[i] = (uint16_t)chunk_read_index(fields, bits, (unsigned)(cells[i] + step));
}

SIMD_INLINE void find_kinds(FaceBatch *batch, const Chunk *chunk) {
    if (chunk->bits == 4) read_fields(batch->kinds, batch->cells, 0, batch->count, 0, chunk->indices, 4);
    else if (chunk->bits == 8) read_fields(batch->kinds, batch->cells, 0, batch->count, 0, chunk->indices, 8);
    else if (chunk->bits == 2) read_fields(batch->kinds, batch->cells, 0, batch->count, 0, chunk->indices, 2);
    else read_fields(batch->kinds, batch->cells, 0, batch->count, 0, chunk->indices, chunk->bits);
}

SIMD_INLINE void read_light(FaceBatch *batch, int first, int end, int step, const LightGrid *grid) {
    const LightLevels *sky = grid->channels[LIGHT_SKY];
    uint16_t *light = batch->light[0];
    if (sky == &LIGHT_DARK || sky == &LIGHT_FULL)
        for (int i = first; i < end; i++) light[i] = sky == &LIGHT_FULL ? LIGHT_MAX : 0;
    else read_fields(light, batch->cells, first, end, step, sky->packed, LEVEL_BITS);
    for (int channel = LIGHT_RED; grid->has_lamps && channel < LIGHT_CHANNELS; channel++) {
        read_fields(batch->light[1], batch->cells, first, end, step, grid->channels[channel]->packed,
                    LEVEL_BITS);
        for (int i = first; i < end; i++) light[i] |= (uint16_t)(batch->light[1][i] << 4 * channel);
    }
}

SIMD_INLINE void find_flat_light(FaceBatch *batch, const MergeTarget *target) {
    int axis = target->face / 2, border = cell_mask_border(target->face), outer = 0;
    /* A block can rest on a liquid, so a liquid has the light that is in it. */
    int way = target->liquid ? 0 : target->face % 2 ? 1 : -1, step = way * cell_mask_index(axis, 1, 0, 0);
    if (way)
        for (int i = 0; i < batch->count; i++) outer += batch->places[i] >> 10 == border;
    int split = way > 0 ? batch->count - outer : outer;
    read_light(batch, way > 0 ? 0 : split, way > 0 ? split : batch->count, step,
               target->input->around[AROUND_CENTRE].light);
    if (outer)
        read_light(batch, way > 0 ? split : 0, way > 0 ? batch->count : split, step * (1 - CHUNK_EDGE),
                   mesh_input_across(target->input, axis, border + way)->light);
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

/* Lists the last face of each run of equal ones, and returns how many there are. */
SIMD_INLINE int find_runs(SimdPath path, uint16_t *lasts, const FaceBatch *batch, bool unmerged,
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
        count += simd_list_bits(lasts + count, simd_row_other_than(path, ends + i, 0), i);
    return count - (padded - batch->count);
}

/* A run right above an equal one makes that one's quad taller. */
SIMD_INLINE void add_runs(SimdPath path, Merge *merge, const FaceBatch *batch, const Cell *palette,
                          bool smooth) {
    const MergeTarget *target = merge->target;
    uint16_t lasts[BATCH_ROOM + SIMD_LIST_SLACK];
    bool unmerged = target->unmerged;
    int runs = find_runs(path, lasts, batch, unmerged, smooth), padded = face_batch_padded(batch);
    uint32_t shapes[BATCH_ROOM], looks[BATCH_ROOM], common = (uint32_t)target->face << 25 | target->flags;
    for (int i = 0; i < padded; i++) {
        bool is_alone =
            ((batch->places[i] & 31 << 5) == 0) | unmerged | (smooth && change_across(batch, i, 2));
        shapes[i] = batch->cells[i] | common | (is_alone ? ALONE : 0);
        looks[i] = batch->kinds[i] | (uint32_t)(smooth ? batch->depths[i] : batch->light[0][i]) << 16;
    }
    Light corners[BATCH_ROOM][4];
    for (int i = 0; smooth && i < padded; i++)
        for (int corner = 0; corner < 4; corner++) corners[i][corner] = batch->light[corner][i];

    uint64_t results[BATCH_ROOM], count = merge->quads->count << 32;
    uint32_t row_stride = (uint32_t)cell_mask_index(target->face / 2, 0, 1, 0);
    for (size_t run = 0, first = 0; run < (size_t)runs; first = lasts[run++] + 1U) {
        OpenQuad *open = &merge->open[batch->places[first] % CHUNK_EDGE];
        uint32_t shape = shapes[first] | (uint32_t)(lasts[run] - first) << 15;
        uint64_t key = (uint64_t)looks[first] << 32, light = 0;
        if (smooth) memcpy(&light, corners[first], sizeof light);
        uint64_t starts =
            -(uint64_t)((((key | shape) ^ open->key) | (smooth ? light ^ open->light : 0)) != 0);
        shape &= ~ALONE;
        uint64_t taller = open->quad + (1 << 20);
        results[run] = open->quad = taller ^ ((taller ^ (count | shape)) & starts);
        open->key = key | (shape + row_stride);
        if (smooth) open->light = light;
        count -= starts << 32;
    }

    /* Apart from the loop above, whose loads would otherwise wait to learn where these stores go. */
    ARRAY_RESERVE(*merge->quads, count >> 32);
    merge->quads->count = count >> 32;
    Quad *out = merge->quads->items;
    uint16_t plain_depths = target->liquid ? PLAIN_LIQUID_DEPTHS : 0;
    for (int run = 0; run < runs; run++) {
        size_t last = lasts[run];
        Quad *quad = &out[results[run] >> 32];
        uint64_t flat = shade_flat(batch->light[0][last]);
        quad->shape = (uint32_t)results[run];
        quad->cell = palette[batch->kinds[last]];
        quad->depths = smooth ? batch->depths[last] : plain_depths;
        memcpy(quad->light, smooth ? (const void *)corners[last] : &flat, sizeof quad->light);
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
    else find_kinds(batch, chunk);
    const Cell *palette = target->one_kind ? &target->cell : chunk->palette;
    if (target->shading) {
        shading_batch(target->shading, batch, layers, target->face, target->liquid);
        if (target->liquid) find_depths(merge, batch);
        add_runs(path, merge, batch, palette, true);
    } else {
        find_flat_light(batch, target);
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
    memset(merge.open, 0xff, sizeof merge.open);
    FaceBatch *batch = target->batch;
    int count = 0;
    for (int row = 0; row < rows; row += 4 * CHUNK_EDGE) {
        uint64_t pairs = rows == CHUNK_EDGE
                             ? (1U << CHUNK_EDGE / 2) - 1
                             : simd_nonzero_pairs(path, &faces[row]) |
                                   (uint64_t)simd_nonzero_pairs(path, &faces[row + 2 * CHUNK_EDGE]) << 32;
        for (; pairs; pairs &= pairs - 1) {
            int at = row + 2 * __builtin_ctzll(pairs);
            count += simd_list_bits(batch->places + count, faces[at] | (uint64_t)faces[at + 1] << 32,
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
