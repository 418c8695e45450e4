/** @file
 *  A chunk while it is being generated, and the passes that work on it, in their order.
 */
#pragma once

#include "common/base/random.h"
#include "server/worldgen/patch.h"

/** Soil, strata and the roofs of caves reach no deeper than this below a column's foot. */
enum { CRUST_DEPTH = 6 };

/** Where a structure stands. Its lowest corner counts from the chunk's. */
typedef struct Site {
    const Blueprint *blueprint;
    int x, y, z;
    bool is_buried;
} Site;

typedef struct Draft {
    const Generator *generator;
    uint64_t seed;
    const Recipe *recipe;
    ChunkPos pos;
    BlockPos origin;
    LandPatch patch;
    /** By z, then x: true where the chunk holds some of the crust, or touches the top of the water. */
    bool in_crust[CHUNK_EDGE][CHUNK_EDGE];
    Column columns[CHUNK_EDGE][CHUNK_EDGE]; /**< Filled in only where `in_crust`. */
    BiomeSet biomes;                        /**< Of `columns`. */
    bool has_caves;                         /**< False if it certainly has none. */
    Site sites[3 * 3];                      /**< In the column of this chunk, and in those around it. */
    int site_count;
    Cell cells[CHUNK_CELLS];
} Draft;

/** Returns the cell at a place that counts from the chunk's corner, or NULL outside the chunk. */
static inline Cell *draft_cell(Draft *draft, int x, int y, int z) {
    bool inside = (unsigned)x < CHUNK_EDGE && (unsigned)y < CHUNK_EDGE && (unsigned)z < CHUNK_EDGE;
    return inside ? &draft->cells[cell_index(x, y, z)] : NULL;
}

/** Fills in the columns, and lays stone, strata, ground cover, water and air. */
void ground_lay(Draft *draft);

/** The cell that lies on top of a column's ground, and the bare rock that would show at a height in it. */
Cell ground_cover(const Recipe *recipe, const Column *column);
Cell ground_stratum(const Recipe *recipe, const Column *column, int y);

void caves_carve(Draft *draft);

/** True if a cave takes the top of the column at `x`, `z`, which may lie outside the chunk. */
bool caves_break_surface(const Draft *draft, const Column *column, int x, int z);

/** Grows the top back over soil that a cave has laid bare. */
void ground_heal(Draft *draft);

void ores_scatter(Draft *draft);

void pools_fill(Draft *draft);

/** Fills in the sites. */
void structures_plan(Draft *draft);

/** True if a structure shows within `distance` of a column, which may lie outside the chunk. */
bool structures_stand_near(const Draft *draft, int x, int z, int distance);

/** Where in a plot its tree would stand, and the dice that decide the rest. */
typedef struct TreePlot {
    int32_t x, z;
    Random random;
} TreePlot;

TreePlot trees_plot(uint64_t seed, int32_t plot_x, int32_t plot_z);

/** The kind that grows on a column, or NULL. */
const Tree *trees_choose_kind(const Recipe *recipe, const Column *column, Random *random);

/** Draws the parts of all trees and boulders that reach into the chunk, wherever they are rooted. */
void trees_grow(Draft *draft);

void plants_scatter(Draft *draft);

void structures_build(Draft *draft);
