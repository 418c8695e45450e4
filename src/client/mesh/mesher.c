#include "client/mesh/mesher.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* A slice of a CellMask, or the faces of one direction in it. */
typedef uint32_t Plane[CHUNK_EDGE];

#define TIMES_8(value) value, value, value, value, value, value, value, value
#define BITS_FROM(n) \
    1U << (n), 2U << (n), 4U << (n), 8U << (n), 16U << (n), 32U << (n), 64U << (n), 128U << (n)

static const Plane EMPTY = {0};
static const Plane FULL = {TIMES_8(~0U), TIMES_8(~0U), TIMES_8(~0U), TIMES_8(~0U)};
/* A table and not a shift, so that the loop which uses it vectorises without AVX2. */
static const Plane ROW_BIT = {BITS_FROM(0), BITS_FROM(8), BITS_FROM(16), BITS_FROM(24)};

/* Where the faces of a plane lie, and what they become. */
typedef struct Target {
    int face, slice;
    const Chunk *chunk;
    bool one_kind; /* Then every face is of `cell`. */
    Cell cell;
    uint32_t flags;
    bool unmerged;
} Target;

/* The mask of one kind of see-through block, with the slice of each neighbour that it touches. */
typedef struct KindMask {
    CellMask own;
    Plane borders[FACE_COUNT];
} KindMask;

static int slice_beyond(int face, int slice) { return slice + (face % 2 ? 1 : -1); }

static bool is_inside(int slice) { return slice >= 0 && slice < CHUNK_EDGE; }

static const uint32_t *opaque_slice(const HeldChunk *chunk, int axis, int slice) {
    if (!chunk || chunk->all_opaque) return FULL;
    return chunk->opaque ? chunk->opaque->rows[axis][slice] : EMPTY;
}

static const uint32_t *opaque_beyond(const MeshInput *input, int face, int slice) {
    int beyond = slice_beyond(face, slice);
    return opaque_slice(is_inside(beyond) ? input->chunk : input->neighbours[face], face / 2,
                        beyond & (CHUNK_EDGE - 1));
}

/* Writes `a` without `b`, and returns a bit for each row that is not empty. */
INLINE uint32_t plane_without(uint32_t *restrict out, const uint32_t *restrict a,
                              const uint32_t *restrict b) {
    uint32_t rows = 0;
    for (int row = 0; row < CHUNK_EDGE; row++) {
        out[row] = a[row] & ~b[row];
        rows |= ROW_BIT[row] & -(uint32_t)(out[row] != 0);
    }
    return rows;
}

/* Counts the cells from `at` on that have the palette index `kind`, up to `most`. */
INLINE int run_of_kind(const uint8_t *indices, int bits, int at, int stride, unsigned kind, int most) {
    if (!bits) return most;
    int length = 0;
    while (length < most && chunk_read_index(indices, bits, (unsigned)(at + length * stride)) == kind)
        length++;
    return length;
}

/* Takes the lowest face that is left, grows it along its row and then over the next rows, and repeats.
 * With `bits` 0 no cell is looked at. Each width of index gets its own copy of this loop. */
INLINE Quad *merge_with(Quad *out, uint32_t *faces, uint32_t rows, const Target *target, int bits) {
    int axis = target->face / 2, first = cell_mask_index(axis, target->slice, 0, 0);
    int row_stride = cell_mask_index(axis, 0, 1, 0), bit_stride = cell_mask_index(axis, 0, 0, 1);
    const uint8_t *indices = target->chunk->indices;
    const Cell *palette = target->chunk->palette;
    uint32_t common = (uint32_t)target->face << 25 | target->flags;
    for (; rows; rows &= rows - 1) {
        int row = __builtin_ctz(rows);
        for (uint32_t left = faces[row]; left;) {
            int bit = __builtin_ctz(left), at = first + row * row_stride + bit * bit_stride;
            int open = __builtin_ctzll(~((uint64_t)left >> bit));
            unsigned kind = bits ? chunk_read_index(indices, bits, (unsigned)at) : 0;
            int width = 1 + run_of_kind(indices, bits, at + bit_stride, bit_stride, kind, open - 1),
                height = 1;
            uint32_t span = (uint32_t)((1ULL << width) - 1) << bit;
            left &= ~span;
            /* The row after the last is always empty. */
            while ((faces[row + height] & span) == span &&
                   run_of_kind(indices, bits, at + height * row_stride, bit_stride, kind, width) == width)
                faces[row + height++] &= ~span;
            *out++ = (Quad){common | (uint32_t)(at | (width - 1) << 15 | (height - 1) << 20),
                            bits ? palette[kind] : target->cell};
        }
    }
    return out;
}

static Quad *list_unmerged(Quad *out, const uint32_t *faces, const Target *target) {
    for (int row = 0; row < CHUNK_EDGE; row++)
        for (uint32_t left = faces[row]; left; left &= left - 1) {
            int at = cell_mask_index(target->face / 2, target->slice, row, __builtin_ctz(left));
            *out++ = (Quad){(uint32_t)(at | target->face << 25) | target->flags, target->cell};
        }
    return out;
}

/* Adds quads for the faces in `shown` that are not in `hidden`. */
static void add_faces(Mesher *mesher, MeshLayer layer, const uint32_t *shown, const uint32_t *hidden,
                      const Target *target) {
    uint32_t faces[CHUNK_EDGE + 1];
    uint32_t rows = plane_without(faces, shown, hidden);
    if (!rows) return;
    faces[CHUNK_EDGE] = 0;
    int group = mesh_group(layer, target->face), bits = target->one_kind ? 0 : target->chunk->bits;
    ARRAY_RESERVE(mesher->groups[group], mesher->groups[group].count + (size_t)CHUNK_EDGE * CHUNK_EDGE);
    Quad *out = mesher->groups[group].items + mesher->groups[group].count;
    if (target->unmerged) out = list_unmerged(out, faces, target);
    else if (bits == 0) out = merge_with(out, faces, rows, target, 0);
    else if (bits == 4) out = merge_with(out, faces, rows, target, 4);
    else if (bits == 8) out = merge_with(out, faces, rows, target, 8);
    else out = merge_with(out, faces, rows, target, bits);
    mesher->groups[group].count = (size_t)(out - mesher->groups[group].items);
}

static void mesh_opaque(Mesher *mesher, const MeshInput *input) {
    const HeldChunk *held = input->chunk;
    if (!held->opaque && !held->all_opaque) return;
    Target target = {.chunk = held->cells, .cell = held->cells->palette[0]};
    for (target.face = 0; target.face < FACE_COUNT; target.face++)
        for (target.slice = 0; target.slice < CHUNK_EDGE; target.slice++) {
            const uint32_t *own = opaque_slice(held, target.face / 2, target.slice);
            const uint32_t *beyond = opaque_beyond(input, target.face, target.slice);
            if (beyond != FULL) add_faces(mesher, LAYER_OPAQUE, own, beyond, &target);
        }
}

static bool palette_has(const Chunk *chunk, Cell cell) {
    for (int i = 0; i < chunk->palette_count; i++)
        if (chunk->palette[i] == cell) return true;
    return false;
}

static void build_kind_mask(KindMask *mask, const MeshInput *input, int index) {
    const Chunk *chunk = input->chunk->cells;
    Cell cell = chunk->palette[index];
    bool *chosen = mem_alloc((size_t)chunk->palette_count);
    chosen[index] = true;
    cell_mask_build(&mask->own, chunk, chosen);
    free(chosen);

    memset(mask->borders, 0, sizeof mask->borders);
    for (int face = 0; face < FACE_COUNT; face++) {
        const Chunk *neighbour = input->neighbours[face] ? input->neighbours[face]->cells : NULL;
        if (!neighbour || !palette_has(neighbour, cell)) continue;
        int edge = face % 2 ? CHUNK_EDGE - 1 : 0;
        for (int row = 0; row < CHUNK_EDGE; row++)
            for (uint32_t left = mask->own.rows[face / 2][edge][row]; left; left &= left - 1) {
                int bit = __builtin_ctz(left),
                    at = cell_mask_index(face / 2, CHUNK_EDGE - 1 - edge, row, bit);
                mask->borders[face][row] |= (uint32_t)(chunk_cell(neighbour, at) == cell) << bit;
            }
    }
}

static const uint32_t *kind_beyond(const KindMask *mask, int face, int slice) {
    int beyond = slice_beyond(face, slice);
    return is_inside(beyond) ? mask->own.rows[face / 2][beyond] : mask->borders[face];
}

/* Marks the cells of a slice that have more of the same liquid right above them. */
static void find_submerged(uint32_t *out, const KindMask *mask, int axis, int slice) {
    if (axis == 1) {
        memcpy(out, kind_beyond(mask, FACE_TOP, slice), sizeof(Plane));
        return;
    }
    memcpy(out, &mask->own.rows[axis][slice][1], sizeof(Plane) - sizeof *out);
    const uint32_t *above = mask->borders[FACE_TOP];
    out[CHUNK_EDGE - 1] = axis == 2 ? above[slice] : 0;
    for (int z = 0; axis == 0 && z < CHUNK_EDGE; z++) out[CHUNK_EDGE - 1] |= (above[z] >> slice & 1) << z;
}

static void mesh_kind_slice(Mesher *mesher, const MeshInput *input, const KindMask *mask, Target target) {
    static const MeshLayer LAYERS[DRAW_COUNT] = {
        [DRAW_CUTOUT] = LAYER_CUTOUT, [DRAW_FOLIAGE] = LAYER_FOLIAGE, [DRAW_TRANSLUCENT] = LAYER_TRANSLUCENT};
    const BlockType *type = registry_block(input->registry, target.cell);
    const uint32_t *own = mask->own.rows[target.face / 2][target.slice],
                   *same = kind_beyond(mask, target.face, target.slice);
    Plane outer, shown, submerged;
    plane_without(outer, own, same);
    if (type->draw == DRAW_FOLIAGE) add_faces(mesher, LAYER_INNER, own, outer, &target);
    /* The surface of a liquid lies below a block that rests on it, so it shows there too. */
    bool is_surface = type->liquid && target.face == FACE_TOP &&
                      (target.slice < CHUNK_EDGE - 1 || input->neighbours[FACE_TOP]);
    if (!plane_without(shown, outer, is_surface ? EMPTY : opaque_beyond(input, target.face, target.slice)))
        return;

    Plane lowered = {0};
    if (type->liquid && target.face != FACE_BOTTOM) {
        find_submerged(submerged, mask, target.face / 2, target.slice);
        plane_without(lowered, shown, submerged);
    }
    add_faces(mesher, LAYERS[type->draw], shown, lowered, &target);
    target.flags = QUAD_LOWERED;
    add_faces(mesher, LAYERS[type->draw], lowered, EMPTY, &target);
}

static bool mesh_see_through(Mesher *mesher, const MeshInput *input) {
    const Chunk *chunk = input->chunk->cells;
    int translucent_kinds = 0;
    for (int i = 0; i < chunk->palette_count; i++)
        translucent_kinds += registry_block(input->registry, chunk->palette[i])->draw == DRAW_TRANSLUCENT;
    for (int i = 0; i < chunk->palette_count; i++) {
        BlockDraw draw = registry_block(input->registry, chunk->palette[i])->draw;
        if (draw == DRAW_OPAQUE || draw == DRAW_NONE) continue;
        KindMask mask;
        build_kind_mask(&mask, input, i);
        Target target = {.chunk = chunk,
                         .one_kind = true,
                         .cell = chunk->palette[i],
                         .unmerged = draw == DRAW_TRANSLUCENT && translucent_kinds > 1};
        for (target.face = 0; target.face < FACE_COUNT; target.face++)
            for (target.slice = 0; target.slice < CHUNK_EDGE; target.slice++)
                mesh_kind_slice(mesher, input, &mask, target);
    }
    return translucent_kinds > 1;
}

Mesh mesher_run(Mesher *mesher, const MeshInput *input) {
    Mesh mesh = {0};
    mesh_opaque(mesher, input);
    mesh.layout.needs_sorting = mesh_see_through(mesher, input);

    uint32_t *starts = mesh.layout.starts;
    for (int group = 0; group < MESH_GROUPS; group++)
        starts[group + 1] = starts[group] + (uint32_t)mesher->groups[group].count;
    if (!starts[MESH_GROUPS]) return mesh;
    mesh.quads = mem_resize(NULL, starts[MESH_GROUPS] * sizeof(Quad));
    for (int group = 0; group < MESH_GROUPS; group++) {
        if (!mesher->groups[group].count) continue;
        memcpy(mesh.quads + starts[group], mesher->groups[group].items,
               mesher->groups[group].count * sizeof(Quad));
        mesher->groups[group].count = 0;
    }
    return mesh;
}

void mesher_free(Mesher *mesher) {
    for (int group = 0; group < MESH_GROUPS; group++) ARRAY_FREE(mesher->groups[group]);
}
