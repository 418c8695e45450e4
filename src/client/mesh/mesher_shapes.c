#include "client/mesh/mesher.h"

static Shade shade_of(Mesher *mesher, const MeshInput *input, BlockPos block, int face, bool on_border,
                      bool smooth) {
    int at;
    BlockPos lit = on_border ? block_beside(block, face) : block;
    if (!smooth) {
        const LightGrid *grid = mesh_input_find(input, lit, &at)->light;
        return (Shade){shade_flat(light_grid_at(grid, at)), 0};
    }
    return shading_face(mesher->shading, lit, face / 2, !on_border);
}

static ShapeModel model_of(const Mesher *mesher, const MeshInput *input, BlockPos block,
                           const BlockType *type) {
    unsigned number = type->variant;
    for (int facing = 0; block_takes_links(type) && facing < FACING_COUNT; facing++)
        number |= (unsigned)block_links_to(
                      type, mesh_input_block(input, block_beside(block, (int)facing_face(facing))))
                  << facing;
    return mesher->shapes.models[type->shape][number];
}

static bool is_hidden(const MeshInput *input, BlockPos block, const BlockType *type, const ShapeFace *side) {
    if (!side->on_border) return false;
    const BlockType *beyond = mesh_input_block(input, block_beside(block, (int)side->face));
    /* A row of slabs has no sides within it, and a window or a door no edge. */
    bool continues = type->shape == SHAPE_SLAB
                         ? beyond == type && side->face / 2 != 1
                         : (type->shape == SHAPE_PANE || type->shape == SHAPE_DOOR) &&
                               beyond->first_variant == type->first_variant && side->face / 2 == 1;
    return continues || block_closed_faces(beyond) >> (side->face ^ 1) & 1;
}

static Quad quad_at(Mesher *mesher, const MeshInput *input, BlockPos block, int face, bool on_border,
                    bool smooth) {
    int at = cell_index(block.x, block.y, block.z);
    Shade shade = shade_of(mesher, input, block, face, on_border, smooth);
    Quad quad = {.shape = (uint32_t)(at | face << 25),
                 .cell = chunk_cell(mesh_input_centre(input)->cells, at),
                 .depths = shade.depths};
    quad_set_light(&quad, shade.light);
    return quad;
}

static void add_own_boxes(Mesher *mesher, const MeshInput *input, BlockPos block, const BlockType *type) {
    MeshLayer layer = type->draw == DRAW_TRANSLUCENT ? LAYER_TRANSLUCENT : LAYER_SHAPES;
    for (int face = 0; face < FACE_COUNT; face++) {
        bool is_closed =
            block_closed_faces(mesh_input_block(input, block_beside(block, face))) >> (face ^ 1) & 1;
        for (const ShapeBox *box = type->boxes.boxes; box < type->boxes.boxes + type->boxes.count; box++) {
            bool on_border = !quad_box_inset(*box, face);
            if (on_border ? is_closed : shape_hides_side(&type->boxes, *box, (Face)face)) continue;
            Quad quad = quad_at(mesher, input, block, face, on_border, input->smooth);
            quad_set_box_side(&quad, *box);
            ARRAY_PUSH(mesher->groups[mesh_group(layer, face)], quad);
        }
    }
}

static void add_cube(Mesher *mesher, const MeshInput *input, BlockPos block, const BlockType *type) {
    for (int face = 0; face < FACE_COUNT; face++) {
        const BlockType *beyond = mesh_input_block(input, block_beside(block, face));
        if (beyond == type ? type->draw != DRAW_FOLIAGE || input->hollow : block_is_opaque(beyond)) continue;
        Quad quad = quad_at(mesher, input, block, face, true, input->smooth && beyond != type);
        ARRAY_PUSH(
            mesher->groups[mesh_group(beyond == type ? LAYER_INNER : mesher_layer_of_cube(type), face)],
            quad);
    }
}

static void add_model(Mesher *mesher, const MeshInput *input, BlockPos block, const BlockType *type) {
    int at = cell_index(block.x, block.y, block.z);
    Cell cell = chunk_cell(mesh_input_centre(input)->cells, at);
    bool is_plant = type->shape == SHAPE_PLANT;
    MeshLayer layer = type->draw == DRAW_TRANSLUCENT ? LAYER_TRANSLUCENT
                      : is_plant                     ? LAYER_PLANTS
                                                     : LAYER_SHAPES;
    uint32_t common = (uint32_t)at | QUAD_SHAPED;
    if (is_plant && mesh_input_block(input, block_beside(block, FACE_BOTTOM))->shape == SHAPE_PLANT)
        common |= QUAD_LOWERED;

    ShapeModel model = model_of(mesher, input, block, type);
    for (int i = model.first; i < model.first + model.count; i++) {
        uint32_t number = mesher->shapes.numbers.items[i];
        const ShapeFace *side = &mesher->shapes.faces.items[number];
        if (is_hidden(input, block, type, side)) continue;
        Shade shade =
            shade_of(mesher, input, block, (int)side->face, side->on_border, input->smooth && !is_plant);
        Quad quad = {.shape = common | number << 15 | side->face << 25, .cell = cell, .depths = shade.depths};
        quad_set_light(&quad, shade.light);
        ARRAY_PUSH(mesher->groups[mesh_group(layer, (int)side->face)], quad);
    }
}

static void add_shape(Mesher *mesher, const MeshInput *input, int at) {
    LocalPos pos = cell_local(at);
    BlockPos block = {{pos.x, pos.y, pos.z}};
    const BlockType *type = registry_block(input->registry, chunk_cell(mesh_input_centre(input)->cells, at));
    if (block_is_cube(type)) add_cube(mesher, input, block, type);
    else if (type->shape == SHAPE_BOXES) add_own_boxes(mesher, input, block, type);
    else add_model(mesher, input, block, type);
}

void mesher_add_shapes(Mesher *mesher, const MeshInput *input, bool cubes_too) {
    const Chunk *chunk = mesh_input_centre(input)->cells;
    bool *shaped = mem_alloc((size_t)chunk->palette_count), any = false;
    for (int i = 0; i < chunk->palette_count; i++) {
        const BlockType *type = registry_block(input->registry, chunk->palette[i]);
        any |= shaped[i] = type->draw != DRAW_NONE &&
                           (!block_is_cube(type) || (cubes_too && !block_is_opaque(type) && !type->liquid));
    }
    if (any) {
        if (!mesher->shapes.faces.count) shape_models_build(&mesher->shapes);
        uint32_t rows[CHUNK_EDGE * CHUNK_EDGE];
        cell_rows_build(rows, chunk, shaped);
        for (int row = 0; row < CHUNK_EDGE * CHUNK_EDGE; row++)
            for (uint32_t left = rows[row]; left; left &= left - 1)
                add_shape(mesher, input, row * CHUNK_EDGE + __builtin_ctz(left));
    }
    free(shaped);
}
