/** @file
 *  A chunk with the 26 around it, as the mesher reads them.
 */
#pragma once

#include "client/light/light_field.h"

typedef struct MeshInput {
    FieldChunk
        around[AROUND_COUNT]; /**< By chunk_around_index(). One that is not held hides the faces toward it. */
    const Registry *registry;
    bool smooth; /**< Smooth light and ambient occlusion. Otherwise a face has the light of the cell before
                    it. */
    bool hollow; /**< Leaves out LAYER_INNER, for a chunk that is far away. */
} MeshInput;

static inline MeshInput mesh_input_of(const LightField *field, ChunkPos pos, const Registry *registry,
                                      bool smooth) {
    MeshInput input = {.registry = registry, .smooth = smooth};
    for (int i = 0; i < AROUND_COUNT; i++) input.around[i] = light_field_chunk(field, chunk_around(pos, i));
    return input;
}

static inline const HeldChunk *mesh_input_centre(const MeshInput *input) {
    return input->around[AROUND_CENTRE].held;
}

/** The chunk that holds `slice`, which may lie beyond either end of the centre. */
static inline const FieldChunk *mesh_input_across(const MeshInput *input, int axis, int slice) {
    return &input->around[AROUND_CENTRE + floor_div(slice, CHUNK_EDGE) * chunk_around_stride(axis)];
}

/** Finds a block that is given from the corner of the centre, and writes its cell_index(). */
static inline const FieldChunk *mesh_input_find(const MeshInput *input, BlockPos block, int *at) {
    LocalPos local = block_local(block);
    *at = cell_index(local.x, local.y, local.z);
    return &input->around[chunk_around_index(block_chunk(block))];
}

/** The type of such a block. What is not held is opaque. */
static inline const BlockType *mesh_input_block(const MeshInput *input, BlockPos block) {
    int at;
    const HeldChunk *held = mesh_input_find(input, block, &at)->held;
    return registry_block(input->registry, held ? chunk_cell(held->cells, at) : CELL_UNLOADED);
}
