#include "server/worldgen/generator.h"

#include "server/worldgen/draft.h"

const char *const GENERATOR_NAMES[] = {"default", "flat", NULL};

enum { TREE_REACH_UP = TREE_HEIGHT_MAX + TREE_RADIUS_MAX + 1, FLAT_SOIL_DEPTH = 3 };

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
    int bottom = draft->origin.y, highest = draft->land.highest;
    if (bottom >= 0 && bottom >= highest + TREE_REACH_UP) return chunk_create(CELL_AIR);
    if (bottom < 0 && bottom >= highest) return chunk_create(draft->recipe->materials.water);
    ground_lay(draft);
    if (bottom < highest) {
        caves_carve(draft);
        ores_scatter(draft);
    }
    if (bottom >= 0) trees_grow(draft);
    return chunk_pack(draft->cells);
}

Chunk *generator_make(const Generator *generator, ChunkPos pos) {
    if (generator->kind == GENERATOR_FLAT) return make_flat(&generator->recipe->materials, pos);
    if (chunk_origin(pos).y >= LAND_HEIGHT_MAX + TREE_REACH_UP) return chunk_create(CELL_AIR);
    Draft *draft = mem_resize(NULL, sizeof *draft);
    draft->seed = generator->seed;
    draft->recipe = generator->recipe;
    draft->pos = pos;
    draft->origin = chunk_origin(pos);
    landscape_patch(draft->seed, pos, &draft->land);
    Chunk *chunk = make_land(draft);
    free(draft);
    return chunk;
}

int generator_surface(const Generator *generator, int32_t x, int32_t z) {
    if (generator->kind == GENERATOR_FLAT) return 0;
    BlockPos block = {{x, 0, z}};
    LandPatch patch;
    landscape_patch(generator->seed, block_chunk(block), &patch);
    int height = landscape_column(&patch, block_local(block).x, block_local(block).z).height;
    return MAX(height, 0);
}

void generator_surface_patch(const Generator *generator, ChunkPos column,
                             int32_t heights[CHUNK_EDGE * CHUNK_EDGE]) {
    LandPatch patch;
    bool flat = generator->kind == GENERATOR_FLAT;
    if (!flat) landscape_patch(generator->seed, column, &patch);
    for (int i = 0; i < CHUNK_EDGE * CHUNK_EDGE; i++) {
        int height = flat ? 0 : landscape_column(&patch, i % CHUNK_EDGE, i / CHUNK_EDGE).height;
        heights[i] = MAX(height, 0);
    }
}
