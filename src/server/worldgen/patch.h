/** @file
 *  The land over one chunk and a margin around it, column by column. `x` and `z` count from the chunk's
 *  corner, and reach TREE_RADIUS_MAX past its sides.
 */
#pragma once

#include "server/worldgen/generator.h"
#include "server/worldgen/landscape.h"

enum {
    PATCH_STEP = 4, /**< The landscape is sampled this many blocks apart, and blended between. */
    PATCH_MARGIN = TREE_RADIUS_MAX + 1,
    PATCH_EDGE = CHUNK_EDGE + 2 * PATCH_MARGIN,
    PATCH_POINTS = PATCH_EDGE / PATCH_STEP + 1,
};

/** Arrays go by z, then x. */
typedef struct LandPatch {
    uint64_t seed;
    const Recipe *recipe;
    const Recipe *shape; /**< Of all of it, the margin too. See generator_shape(). */
    BlockPos origin;
    LandSample samples[PATCH_POINTS][PATCH_POINTS];
    int32_t heights[PATCH_EDGE][PATCH_EDGE];
    int highest; /**< Of `heights`. */
} LandPatch;

typedef struct Column {
    LandSample land;
    Climate climate;
    int biome;
    int height; /**< The y of the first cell above the ground. */
    int foot;   /**< See patch_foot(). */
    bool bare;  /**< Too steep for soil. */
} Column;

/** `chunk.y` is not read. */
void patch_survey(LandPatch *patch, const Generator *generator, ChunkPos chunk);

/** The same as if the chunk's column had another shape. */
void patch_survey_as(LandPatch *patch, const Generator *generator, ChunkPos chunk, const Recipe *shape);

static inline int patch_height(const LandPatch *patch, int x, int z) {
    return patch->heights[z + PATCH_MARGIN][x + PATCH_MARGIN];
}

/** The least height of a column and the four beside it. */
static inline int patch_foot(const LandPatch *patch, int x, int z) {
    int along_x = MIN(patch_height(patch, x - 1, z), patch_height(patch, x + 1, z));
    int along_z = MIN(patch_height(patch, x, z - 1), patch_height(patch, x, z + 1));
    return MIN(MIN(along_x, along_z), patch_height(patch, x, z));
}

/** Works out the rest of a column from its land and height, and from how much that rises in PATCH_STEP
 * blocks. */
void column_settle(Column *column, const Recipe *recipe, float rise_x, float rise_z, uint64_t hash);

Column patch_column(const LandPatch *patch, int x, int z);

/** True if the column offers the habitat's footing, and lies in its zone. Biomes are left to the caller. */
bool column_suits(const Column *column, const Habitat *habitat);
