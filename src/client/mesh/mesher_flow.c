/* Each upright edge of a cell has a height, which follows only from the cells that meet at it. So neighbours
 * always agree, and the surface has no cracks. Where nothing flows at an edge, it has a source's height, like
 * the merged faces that it borders on. */
#include "client/mesh/mesher.h"

#include "client/mesh/soundings.h"

/* The columns around a cell, by z and x. */
typedef struct Surroundings {
    int heights[3][3];
    bool flows[3][3];
} Surroundings;

static bool is_of(const BlockType *type, Cell source) {
    return type->liquid && type->first_variant == source;
}

bool mesher_has_flow(const MeshInput *input, Cell source) {
    /* The chunks below have no say in a height. */
    for (int around = chunk_around_stride(1); around < AROUND_COUNT; around++) {
        const HeldChunk *held = input->around[around].held;
        for (int i = 0; held && i < held->cells->palette_count; i++) {
            const BlockType *type = registry_block(input->registry, held->cells->palette[i]);
            if (is_of(type, source) && type->variant) return true;
        }
    }
    return false;
}

static int height_of(const BlockType *liquid) {
    int reach = MAX(liquid->flow.reach, 1);
    return MAX(SLOPE_SOURCE - (block_cells_run(liquid) * SLOPE_SOURCE + reach - 1) / reach, 0);
}

static bool look_around(const MeshInput *input, BlockPos block, Cell source, Surroundings *near) {
    bool any_flows = false;
    for (int z = 0; z < 3; z++)
        for (int x = 0; x < 3; x++) {
            BlockPos at = {{block.x + x - 1, block.y, block.z + z - 1}};
            const BlockType *type = mesh_input_block(input, at),
                            *above = mesh_input_block(input, block_beside(at, FACE_TOP));
            bool is_wet = is_of(type, source), is_covered = is_wet && is_of(above, source);
            near->heights[z][x] = is_covered ? SLOPE_FULL : is_wet ? height_of(type) : 0;
            any_flows |= near->flows[z][x] = (is_wet && type->variant) || (is_covered && above->variant);
        }
    return any_flows;
}

static int edge_height(const Surroundings *near, int edge) {
    int highest = 0;
    bool flows = false;
    for (int i = 0; i < 4; i++) {
        highest = MAX(highest, near->heights[edge / 2 + i / 2][edge % 2 + i % 2]);
        flows |= near->flows[edge / 2 + i / 2][edge % 2 + i % 2];
    }
    return flows || near->heights[1][1] == SLOPE_FULL ? highest : SLOPE_SOURCE;
}

/* The same as a merged face would get there. */
static Shade shade_of(Mesher *mesher, const MeshInput *input, BlockPos block, int face,
                      const Soundings *soundings) {
    if (!input->smooth)
        return (Shade){shade_flat(light_grid_at(input->around[AROUND_CENTRE].light,
                                                cell_index(block.x, block.y, block.z))),
                       PLAIN_LIQUID_DEPTHS};
    return (Shade){shading_face(mesher->shading, block, face / 2, false).light,
                   face == FACE_TOP ? soundings_at(soundings, block.x, block.z) : PLAIN_LIQUID_DEPTHS};
}

/* A bit for each Face that shows. The top lies below what rests on it. */
static unsigned open_faces(const MeshInput *input, BlockPos block, Cell source) {
    unsigned faces = 0;
    for (int face = 0; face < FACE_COUNT; face++) {
        const BlockType *beyond = mesh_input_block(input, block_beside(block, face));
        bool is_hidden =
            face == FACE_TOP ? !mesh_input_across(input, 1, block.y + 1)->held : block_is_opaque(beyond);
        faces |= (unsigned)(!is_hidden && !is_of(beyond, source)) << face;
    }
    return faces;
}

static void add_cell(Mesher *mesher, const MeshInput *input, BlockPos block, unsigned faces,
                     const Surroundings *near, const Soundings *soundings) {
    int heights[4];
    for (int edge = 0; edge < 4; edge++) heights[edge] = edge_height(near, edge);
    const BlockType *type = mesh_input_block(input, block);
    uint32_t common = (uint32_t)cell_index(block.x, block.y, block.z) | QUAD_SHAPED |
                      quad_slope_bits(heights) | (type->variant ? QUAD_LOWERED : 0);
    for (; faces; faces &= faces - 1) {
        int face = __builtin_ctz(faces);
        Shade shade = shade_of(mesher, input, block, face, soundings);
        Quad quad = {
            .shape = common | (uint32_t)face << 25, .cell = type->first_variant, .depths = shade.depths};
        quad_set_light(&quad, shade.light);
        ARRAY_PUSH(mesher->groups[mesh_group(mesher_layer_of_cube(type), face)], quad);
    }
}

/* The cells of a row that have no liquid on some side, or lie at the chunk's border. */
static uint32_t outer_cells(const CellMask *cells, int y, int z) {
    const uint32_t(*rows)[CHUNK_EDGE] = cells->rows[1];
    uint32_t row = rows[y][z];
    if (y == 0 || z == 0 || y == CHUNK_EDGE - 1 || z == CHUNK_EDGE - 1) return row;
    return row & ~(row << 1 & row >> 1 & rows[y - 1][z] & rows[y + 1][z] & rows[y][z - 1] & rows[y][z + 1]);
}

void mesher_add_flow(Mesher *mesher, const MeshInput *input, Cell source, CellMask *cells) {
    Soundings soundings;
    for (int y = 0, sounded = -1; y < CHUNK_EDGE; y++)
        for (int z = 0; z < CHUNK_EDGE; z++)
            for (uint32_t left = outer_cells(cells, y, z); left; left &= left - 1) {
                BlockPos block = {{__builtin_ctz(left), y, z}};
                unsigned faces = open_faces(input, block, source);
                Surroundings near;
                if (!faces || !look_around(input, block, source, &near)) continue;
                if (input->smooth && sounded != y) soundings_take(&soundings, input, sounded = y);
                add_cell(mesher, input, block, faces, &near, &soundings);
                cells->rows[0][block.x][y] &= ~(1U << z);
                cells->rows[1][y][z] &= ~(1U << block.x);
                cells->rows[2][z][y] &= ~(1U << block.x);
            }
}
