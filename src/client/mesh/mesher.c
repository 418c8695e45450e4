#include "client/mesh/mesher.h"

#include "client/mesh/merge.h"

#include <string.h>

/* A mask costs as much as meshing a few hundred cells one by one. */
enum { MASKED_KINDS_MAX = 48 };

/* The mask of one kind of see-through block, with the slice of each neighbour that it touches. */
typedef struct KindMask {
    CellMask own;
    Plane borders[FACE_COUNT];
} KindMask;

static int slice_beyond(int face, int slice) { return slice + (face % 2 ? 1 : -1); }

static bool is_inside(int slice) { return slice >= 0 && slice < CHUNK_EDGE; }

static const uint32_t *opaque_slice(const HeldChunk *chunk, int axis, int slice) {
    if (!chunk || chunk->all_opaque) return FULL_PLANE;
    return chunk->opaque ? chunk->opaque->rows[axis][slice] : EMPTY_PLANE;
}

static const HeldChunk *neighbour_at(const MeshInput *input, int face) {
    return mesh_input_across(input, face / 2, face % 2 ? CHUNK_EDGE : -1)->held;
}

static const uint32_t *opaque_beyond(const MeshInput *input, int face, int slice) {
    int beyond = slice_beyond(face, slice);
    return opaque_slice(mesh_input_across(input, face / 2, beyond)->held, face / 2,
                        beyond & (CHUNK_EDGE - 1));
}

static void add_faces(Mesher *mesher, MeshLayer layer, const uint32_t *shown, const uint32_t *hidden,
                      const MergeTarget *target) {
    merge_faces(&mesher->groups[mesh_group(layer, target->face)], shown, hidden, target);
}

static void mesh_opaque(Mesher *mesher, const MeshInput *input) {
    const HeldChunk *held = mesh_input_centre(input);
    if (!held->opaque && !held->all_opaque) return;
    MergeTarget target = {
        .input = input, .table = &mesher->shading, .cell = held->cells->palette[0], .smooth = input->smooth};
    for (target.face = 0; target.face < FACE_COUNT; target.face++)
        for (target.slice = 0; target.slice < CHUNK_EDGE; target.slice++) {
            const uint32_t *own = opaque_slice(held, target.face / 2, target.slice);
            const uint32_t *beyond = opaque_beyond(input, target.face, target.slice);
            if (beyond != FULL_PLANE) add_faces(mesher, LAYER_OPAQUE, own, beyond, &target);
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
        int edge = face % 2 ? CHUNK_EDGE - 1 : 0;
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

static void mesh_kind_slice(Mesher *mesher, const MeshInput *input, const KindMask *mask,
                            const CellMask *cubes, MergeTarget target) {
    const BlockType *type = registry_block(input->registry, target.cell);
    const uint32_t *own = cubes->rows[target.face / 2][target.slice],
                   *same = kind_beyond(mask, target.face, target.slice);
    Plane outer, shown, submerged;
    plane_without(outer, own, same);
    /* Seen only through holes, inner faces are not worth shading. */
    if (type->draw == DRAW_FOLIAGE) add_faces(mesher, LAYER_INNER, own, outer, &target);
    target.smooth = input->smooth;
    /* The surface of a liquid lies below a block that rests on it, so it shows there too. */
    bool is_surface = type->liquid && target.face == FACE_TOP &&
                      (target.slice < CHUNK_EDGE - 1 || neighbour_at(input, FACE_TOP));
    if (!plane_without(shown, outer,
                       is_surface ? EMPTY_PLANE : opaque_beyond(input, target.face, target.slice)))
        return;

    Plane lowered = {0};
    if (type->liquid && target.face != FACE_BOTTOM) {
        find_submerged(submerged, mask, target.face / 2, target.slice);
        plane_without(lowered, shown, submerged);
    }
    add_faces(mesher, mesher_layer_of_cube(type), shown, lowered, &target);
    target.flags = QUAD_LOWERED;
    add_faces(mesher, mesher_layer_of_cube(type), lowered, EMPTY_PLANE, &target);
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
        MergeTarget target = {.input = input,
                              .table = &mesher->shading,
                              .one_kind = true,
                              .cell = kind,
                              .unmerged = type->draw == DRAW_TRANSLUCENT && translucent_kinds > 1,
                              .liquid = type->liquid};
        for (target.face = 0; target.face < FACE_COUNT; target.face++)
            for (target.slice = 0; target.slice < CHUNK_EDGE; target.slice++)
                mesh_kind_slice(mesher, input, &mask, flows ? &level : &mask.own, target);
    }
    return translucent_kinds > 1;
}

static Light all_light_in(const LightGrid *grid) {
    Light all = 0;
    /* Sky light is looked for where it is likeliest, and ends the search. */
    for (unsigned end = grid->index_mask + 1; end && !light_level(all, LIGHT_SKY);
         end -= MIN(end, CHUNK_EDGE * CHUNK_EDGE))
        for (unsigned at = end - MIN(end, CHUNK_EDGE * CHUNK_EDGE); at < end; at++) all |= grid->cells[at];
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
    MergeTarget target = {.input = input, .one_kind = true};
    for (int i = 0; !target.cell && i < held->cells->palette_count; i++)
        if (block_is_opaque(registry_block(input->registry, held->cells->palette[i])))
            target.cell = held->cells->palette[i];
    for (target.face = 0; target.face < FACE_COUNT; target.face++) {
        target.slice = target.face % 2 ? CHUNK_EDGE - 1 : 0;
        add_faces(mesher, LAYER_PLUGS, FULL_PLANE, opaque_beyond(input, target.face, target.slice), &target);
    }
}

Mesh mesher_run(Mesher *mesher, const MeshInput *input) {
    Mesh mesh = {0};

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
    shape_models_free(&mesher->shapes);
}
