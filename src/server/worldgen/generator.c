#include "server/worldgen/generator.h"

#include "server/worldgen/land_shapes.h"
#include "server/worldgen/tree_shapes.h"

#include <assert.h>

const char *const GENERATOR_NAMES[] = {"default", "flat", NULL};

enum { TREE_REACH_UP = TREE_HEIGHT_MAX + CROWN_HEIGHT_MAX + 1, FLAT_SOIL_DEPTH = 3 };

static_assert((int)STRUCTURE_EDGE_MAX <= (int)TREE_REACH_UP, "chunks above the trees are taken for empty");

const Recipe *generator_shape(const Generator *generator, ChunkPos pos) {
    const LandShape *former = generator->shapes ? land_shapes_find(generator->shapes, pos) : NULL;
    return former ? &former->recipe : generator->recipe;
}

static Chunk *make_flat(const Materials *materials, ChunkPos pos) {
    enum { TOP = CHUNK_EDGE - 1 };
    Chunk *chunk = chunk_create(pos.y < 0 ? materials->stone : CELL_AIR);
    if (pos.y == -1) {
        chunk_fill(chunk, (LocalBox){{{0, TOP - FLAT_SOIL_DEPTH, 0}}, {{TOP, TOP, TOP}}}, materials->soil);
        chunk_fill(chunk, (LocalBox){{{0, TOP, 0}}, {{TOP, TOP, TOP}}}, materials->turf);
    }
    return chunk;
}

static Chunk *make_land(Draft *draft) {
    int bottom = draft->origin.y, highest = draft->patch.highest;
    if (bottom > 0 && bottom >= highest + TREE_REACH_UP) return chunk_create(CELL_AIR);
    ground_lay(draft);
    if (bottom < highest) {
        caves_carve(draft);
        ground_heal(draft);
        ores_scatter(draft);
        pools_fill(draft);
    }
    structures_plan(draft);
    trees_grow(draft);
    plants_scatter(draft);
    structures_build(draft);
    return chunk_pack(draft->cells);
}

Chunk *generator_make(const Generator *generator, ChunkPos pos) {
    if (generator->kind == GENERATOR_FLAT) return make_flat(&generator->recipe->materials, pos);
    if (chunk_origin(pos).y >= LAND_HEIGHT_MAX + TREE_REACH_UP) return chunk_create(CELL_AIR);
    Draft *draft = mem_resize(NULL, sizeof *draft);
    draft->generator = generator;
    draft->seed = generator->seed;
    draft->recipe = generator->recipe;
    draft->pos = pos;
    draft->origin = chunk_origin(pos);
    draft->has_caves = false;
    patch_survey(&draft->patch, generator, pos);
    Chunk *chunk = make_land(draft);
    free(draft);
    return chunk;
}

static Column column_at(const Generator *generator, int32_t x, int32_t z) {
    BlockPos block = {{x, 0, z}};
    LandPatch patch;
    patch_survey(&patch, generator, block_chunk(block));
    return patch_column(&patch, block_local(block).x, block_local(block).z);
}

int generator_surface(const Generator *generator, int32_t x, int32_t z) {
    int height = generator->kind == GENERATOR_FLAT ? 0 : column_at(generator, x, z).height;
    return MAX(height, 0);
}

int32_t generator_surface_patch(const Generator *generator, ChunkPos column,
                                int32_t heights[CHUNK_EDGE * CHUNK_EDGE]) {
    LandPatch patch;
    bool flat = generator->kind == GENERATOR_FLAT;
    if (!flat) patch_survey(&patch, generator, column);
    for (int i = 0; i < CHUNK_EDGE * CHUNK_EDGE; i++)
        heights[i] = flat ? 0 : MAX(patch_height(&patch, i % CHUNK_EDGE, i / CHUNK_EDGE), 0);
    return flat ? 0 : MAX(patch.highest + TREE_REACH_UP, 1);
}

const char *generator_biome(const Generator *generator, int32_t x, int32_t z) {
    int biome = generator->kind == GENERATOR_FLAT ? 0 : column_at(generator, x, z).biome;
    return generator->recipe->biomes.items[biome].name;
}
