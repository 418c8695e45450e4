/** @file
 *  A chunk while it is being generated, and the passes that work on it, in their order.
 */
#pragma once

#include "server/worldgen/landscape.h"
#include "server/worldgen/recipe.h"

typedef struct Draft {
    uint64_t seed;
    const Recipe *recipe;
    ChunkPos pos;
    BlockPos origin;
    LandPatch land;
    Column columns[CHUNK_EDGE][CHUNK_EDGE]; /**< By z, then x. */
    Cell cells[CHUNK_CELLS];
} Draft;

/** Fills in `columns`, and lays stone, ground cover, sea and air. */
void ground_lay(Draft *draft);

void caves_carve(Draft *draft);

void ores_scatter(Draft *draft);

/** Draws the parts of all trees that reach into the chunk, wherever they are rooted. */
void trees_grow(Draft *draft);
