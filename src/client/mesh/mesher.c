#include "client/mesh/mesher.h"

#include "client/mesh/merge.h"
#include "common/base/simd.h"

#include <string.h>

/* A mask costs as much as meshing a few hundred cells one by one. */
enum { MASKED_KINDS_MAX = 48 };

/* The mask of one kind of see-through block, with the slice of each neighbour that it touches. */
typedef struct KindMask {
    CellMask own;
    Plane borders[FACE_COUNT];
} KindMask;

/* The cells of a chunk across one axis of a CellMask. */
typedef uint32_t Rows[CELL_ROWS];

enum { INNER_ROWS = CELL_ROWS - CHUNK_EDGE };

static const uint32_t *rows_of(const CellMask *mask, int face) {
    return (const uint32_t *)mask->rows[face / 2];
}

static const HeldChunk *neighbour_at(const MeshInput *input, int face) {
    return mesh_input_across(input, face / 2, face % 2 ? CHUNK_EDGE : -1)->held;
}

static const uint32_t *opaque_beyond(const MeshInput *input, int face) {
    const HeldChunk *held = neighbour_at(input, face);
    return held ? held_chunk_opaque(held, face / 2, cell_mask_border(face ^ 1)) : FULL_PLANE;
}

SIMD_FUNCTION(rows_without, (uint32_t *restrict out, const uint32_t *a, const uint32_t *b, int count),
              (out, a, b, count)) {
    for (int row = 0; row < count; row++) out[row] = a[row] & ~b[row];
}

/* Writes the cells that have nothing of `cover` beyond `face`, nor of `border` where that is the next chunk.
 * NULL covers nothing. */
static void find_uncovered(Rows out, const uint32_t *cells, const CellMask *cover, const uint32_t *border,
                           int face) {
    int first = face % 2 ? 0 : CHUNK_EDGE, outer = face % 2 ? INNER_ROWS : 0;
    if (cover)
        rows_without(out + first, cells + first, rows_of(cover, face) + CHUNK_EDGE - first, INNER_ROWS);
    else memcpy(out + first, cells + first, INNER_ROWS * sizeof *out);
    rows_without(out + outer, cells + outer, border, CHUNK_EDGE);
}

static MergeTarget target_of(Mesher *mesher, const MeshInput *input, bool smooth) {
    return (MergeTarget){.input = input, .shading = smooth ? mesher->shading : NULL, .batch = &mesher->batch};
}

static void add_faces(Mesher *mesher, MeshLayer layer, const uint32_t *faces, const MergeTarget *target) {
    merge_faces(&mesher->groups[mesh_group(layer, target->face)], faces, target);
}

/* Adds the faces that a solid chunk would show. */
static void add_hull(Mesher *mesher, MeshLayer layer, MergeTarget target) {
    for (target.face = 0; target.face < FACE_COUNT; target.face++) {
        Plane faces;
        rows_without(faces, FULL_PLANE, opaque_beyond(target.input, target.face), CHUNK_EDGE);
        merge_slice(&mesher->groups[mesh_group(layer, target.face)], faces, cell_mask_border(target.face),
                    &target);
    }
}

static void mesh_opaque(Mesher *mesher, const MeshInput *input) {
    const HeldChunk *held = mesh_input_centre(input);
    MergeTarget target = target_of(mesher, input, input->smooth);
    if (held->all_opaque) add_hull(mesher, LAYER_OPAQUE, target);
    for (target.face = 0; held->opaque && target.face < FACE_COUNT; target.face++) {
        Rows faces;
        find_uncovered(faces, rows_of(held->opaque, target.face), held->opaque,
                       opaque_beyond(input, target.face), target.face);
        add_faces(mesher, LAYER_OPAQUE, faces, &target);
    }
}

/* All the variants of a liquid are one kind, which goes by its source. */
static Cell kind_of(const Registry *registry, Cell cell) {
    const BlockType *type = registry_block(registry, cell);
    return type->liquid ? type->first_variant : cell;
}

/* Returns the first entry of a kind, or the size of the palette. */
static int find_in_palette(const Registry *registry, const Chunk *chunk, Cell kind) {
    int index = 0;
    while (index < chunk->palette_count && kind_of(registry, chunk->palette[index]) != kind) index++;
    return index;
}

static void build_kind_mask(KindMask *mask, const MeshInput *input, Cell cell) {
    const Registry *registry = input->registry;
    const Chunk *chunk = mesh_input_centre(input)->cells;
    bool *chosen = mem_alloc((size_t)chunk->palette_count);
    for (int i = 0; i < chunk->palette_count; i++) chosen[i] = kind_of(registry, chunk->palette[i]) == cell;
    cell_mask_build(&mask->own, chunk, chosen);
    free(chosen);

    memset(mask->borders, 0, sizeof mask->borders);
    for (int face = 0; face < FACE_COUNT; face++) {
        const Chunk *neighbour = neighbour_at(input, face) ? neighbour_at(input, face)->cells : NULL;
        if (!neighbour || find_in_palette(registry, neighbour, cell) == neighbour->palette_count) continue;
        int edge = cell_mask_border(face);
        if (!neighbour->bits) {
            memcpy(mask->borders[face], FULL_PLANE, sizeof(Plane));
            continue;
        }
        for (int row = 0; row < CHUNK_EDGE; row++)
            for (uint32_t left = mask->own.rows[face / 2][edge][row]; left; left &= left - 1) {
                int bit = __builtin_ctz(left),
                    at = cell_mask_index(face / 2, CHUNK_EDGE - 1 - edge, row, bit);
                Cell other = chunk_cell(neighbour, at);
                mask->borders[face][row] |= (uint32_t)(other == cell || kind_of(registry, other) == cell)
                                            << bit;
            }
    }
}

/* Writes the faces whose cells have no more of the same liquid right above them. */
static void find_lowered(Rows out, const uint32_t *faces, const KindMask *mask, int face) {
    const uint32_t *above = mask->borders[FACE_TOP];
    rows_without(out, faces, rows_of(&mask->own, face) + 1, CELL_ROWS - 1);
    for (int slice = 0; slice < CHUNK_EDGE; slice++) {
        uint32_t covered = face / 2 == 2 ? above[slice] : 0;
        for (int z = 0; face / 2 == 0 && z < CHUNK_EDGE; z++)
            covered |= ROW_BITS[z] & -(above[z] >> slice & 1);
        int top = slice * CHUNK_EDGE + CHUNK_EDGE - 1;
        out[top] = faces[top] & ~covered;
    }
}

static void mesh_kind_faces(Mesher *mesher, const KindMask *mask, const CellMask *cubes, MergeTarget target) {
    const MeshInput *input = target.input;
    const BlockType *type = registry_block(input->registry, target.cell);
    MeshLayer layer = mesher_layer_of_cube(type);
    int face = target.face;
    Rows outer, shown, lowered;
    find_uncovered(outer, rows_of(cubes, face), &mask->own, mask->borders[face], face);
    if (type->draw == DRAW_FOLIAGE && !input->hollow) {
        /* Seen only through holes, inner faces are not worth shading. */
        MergeTarget inner = target;
        inner.shading = NULL;
        rows_without(shown, rows_of(cubes, face), outer, CELL_ROWS);
        add_faces(mesher, LAYER_INNER, shown, &inner);
    }
    if (type->liquid && face == FACE_TOP) {
        /* The surface of a liquid lies below a block that rests on it, so it shows there too. */
        find_uncovered(shown, outer, NULL, neighbour_at(input, face) ? EMPTY_PLANE : FULL_PLANE, face);
        target.flags = QUAD_LOWERED;
    } else {
        find_uncovered(shown, outer, mesh_input_centre(input)->opaque, opaque_beyond(input, face), face);
    }
    if (!type->liquid || face / 2 == 1) {
        add_faces(mesher, layer, shown, &target);
        return;
    }
    find_lowered(lowered, shown, mask, face);
    rows_without(outer, shown, lowered, CELL_ROWS);
    add_faces(mesher, layer, outer, &target);
    target.flags = QUAD_LOWERED;
    add_faces(mesher, layer, lowered, &target);
}

static bool is_first_of_kind(const Registry *registry, const Chunk *chunk, int index) {
    Cell cell = chunk->palette[index];
    return !registry_block(registry, cell)->liquid ||
           find_in_palette(registry, chunk, kind_of(registry, cell)) == index;
}

static bool has_too_many_kinds(const MeshInput *input) {
    const Chunk *chunk = mesh_input_centre(input)->cells;
    int kinds = 0;
    for (int i = 0; chunk->palette_count > MASKED_KINDS_MAX && i < chunk->palette_count; i++) {
        const BlockType *type = registry_block(input->registry, chunk->palette[i]);
        kinds += block_is_cube(type) && !block_is_opaque(type) && !type->liquid;
    }
    return kinds > MASKED_KINDS_MAX;
}

static bool mesh_see_through(Mesher *mesher, const MeshInput *input, bool liquids_only) {
    const Chunk *chunk = mesh_input_centre(input)->cells;
    int translucent_kinds = 0;
    for (int i = 0; i < chunk->palette_count; i++) {
        const BlockType *type = registry_block(input->registry, chunk->palette[i]);
        /* One shape can stand behind another of its own kind. */
        if (type->draw == DRAW_TRANSLUCENT && is_first_of_kind(input->registry, chunk, i))
            translucent_kinds += block_is_cube(type) ? 1 : 2;
    }
    for (int i = 0; i < chunk->palette_count; i++) {
        const BlockType *type = registry_block(input->registry, chunk->palette[i]);
        if (block_is_opaque(type) || type->draw == DRAW_NONE || !block_is_cube(type) ||
            (liquids_only && !type->liquid) || !is_first_of_kind(input->registry, chunk, i))
            continue;
        Cell kind = kind_of(input->registry, chunk->palette[i]);
        KindMask mask;
        build_kind_mask(&mask, input, kind);
        CellMask level;
        bool flows = type->liquid && mesher_has_flow(input, kind);
        if (flows) {
            level = mask.own;
            mesher_add_flow(mesher, input, kind, &level);
        }
        MergeTarget target = target_of(mesher, input, input->smooth);
        target.one_kind = true;
        target.cell = kind;
        target.unmerged = type->draw == DRAW_TRANSLUCENT && translucent_kinds > 1;
        target.liquid = type->liquid;
        for (target.face = 0; target.face < FACE_COUNT; target.face++)
            mesh_kind_faces(mesher, &mask, flows ? &level : &mask.own, target);
    }
    return translucent_kinds > 1;
}

/* Has a level above 0 in each channel that is lit anywhere. */
static Light all_light_in(const LightGrid *grid) {
    Light all = 0;
    for (int channel = 0; channel < LIGHT_CHANNELS; channel++)
        all |= (Light)((grid->channels[channel] != &LIGHT_DARK) << 4 * channel);
    return all;
}

/* Faces on the border are lit from next door. */
static Light all_light_on(const Mesher *mesher) {
    Light all = 0;
    for (const Quads *group = mesher->groups; group < mesher->groups + MESH_GROUPS; group++)
        for (size_t i = 0; i < group->count; i++)
            for (int corner = 0; corner < 4; corner++) all |= group->items[i].light[corner];
    return all;
}

static void add_plugs(Mesher *mesher, const MeshInput *input) {
    const HeldChunk *held = mesh_input_centre(input);
    MergeTarget target = target_of(mesher, input, false);
    target.one_kind = true;
    for (int i = 0; !target.cell && i < held->cells->palette_count; i++)
        if (block_is_opaque(registry_block(input->registry, held->cells->palette[i])))
            target.cell = held->cells->palette[i];
    add_hull(mesher, LAYER_PLUGS, target);
}

Mesh mesher_run(Mesher *mesher, const MeshInput *input) {
    Mesh mesh = {0};
    if (input->smooth && !mesher->shading) mesher->shading = mem_alloc(sizeof *mesher->shading);
    if (input->smooth) shading_start(mesher->shading, input);

    mesh_opaque(mesher, input);
    bool is_motley = has_too_many_kinds(input);
    mesh.layout.needs_sorting = mesh_see_through(mesher, input, is_motley);
    mesher_add_shapes(mesher, input, is_motley);
    Light lights =
        mesh_input_centre(input)->opaque ? all_light_in(input->around[AROUND_CENTRE].light) : LIGHT_MAX;
    if (!light_level(lights, LIGHT_SKY)) lights |= all_light_on(mesher);
    if (!light_level(lights, LIGHT_SKY)) {
        mesh.layout.gloom = lights ? GLOOM_LAMPLIT : GLOOM_DARK;
        add_plugs(mesher, input);
    }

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
    free(mesher->shading);
    shape_models_free(&mesher->shapes);
}
