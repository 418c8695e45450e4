/** @file
 *  What mods declare for the generator. It is plain data, so generation runs on workers without Lua.
 */
#pragma once

#include "common/content/registry.h"

enum { BIOMES_MAX = 64, STRATA_MAX = 32, TREE_RADIUS_MAX = 7, TREE_HEIGHT_MAX = 24, ORE_SIZE_MAX = 256 };

/** Trees and boulders stand one to a square plot of this edge, at most. */
enum { TREE_PLOT = 5 };

typedef struct Materials {
    Cell stone, soil, turf, water;
} Materials;

typedef struct Limits {
    double min, max;
} Limits;

/** A range of climates and heights. Heat and humidity run from about 0 to 100. */
typedef struct Zone {
    Limits heat, humidity, y;
} Zone;

/** How a biome reshapes the land. */
typedef enum Relief { RELIEF_HILLS, RELIEF_MARSH, RELIEF_DUNES, RELIEF_MESAS, RELIEF_COUNT } Relief;

/** A place belongs to the last biome whose zone holds it, or else to the first. */
typedef struct Biome {
    char name[BLOCK_NAME_SIZE];
    Zone zone;
    Relief relief;
    Cell top, top_patches, soil;
    Cell bed, bed_patches; /**< Under water. */
    Cell water_top;
    Cell strata[STRATA_MAX]; /**< The layers of bare rock, upward and repeating. */
    int strata_count;
    bool spawn; /**< New players may start here. */
} Biome;

/** One bit for each of a recipe's biomes. */
typedef uint64_t BiomeSet;

#define EVERY_BIOME UINT64_MAX

static inline BiomeSet biome_set_of(int biome) { return (BiomeSet)1 << biome; }

/** Veins that replace stone. */
typedef struct Ore {
    Cell block;
    double veins_per_chunk;
    int size; /**< Steps of the walk that lays one vein. */
    Limits y;
    BiomeSet biomes;
} Ore;

/** A liquid that is sunk into the floors of caves. */
typedef struct Pool {
    Cell liquid, lining;
    double tries_per_chunk;
    Limits y;
} Pool;

typedef enum Footing { ON_LAND, ON_SHORE, ON_BED, ON_WATER, ON_CAVE_FLOOR } Footing;

/** Where a plant, a tree or a boulder is found. */
typedef struct Habitat {
    BiomeSet biomes;
    Zone zone;
    Footing footing;
    double coverage; /**< About what share of the land its drifts or groves take. */
    double density;  /**< How many stand on each column within them. */
} Habitat;

typedef struct Plant {
    Cell block;
    Habitat habitat;
} Plant;

typedef enum TreeShape {
    TREE_ROUND,
    TREE_BRANCHING,
    TREE_SLENDER,
    TREE_CONE,
    TREE_WEEPING,
    TREE_UMBRELLA,
    TREE_PALM,
    TREE_CACTUS,
    TREE_BUSH,
    TREE_FALLEN,
    TREE_BOULDER, /**< A heap of `limb`. */
    TREE_SHAPE_COUNT
} TreeShape;

typedef struct Tree {
    Cell trunk[3], limb[3]; /**< Lying along each axis. */
    Cell leaves;
    Cell sapling; /**< The block that grows into it, or air. */
    TreeShape shape;
    int height_min, height_max; /**< Of the trunk. */
    int radius;                 /**< Of the crown. */
    Habitat habitat;
} Tree;

enum { STRUCTURE_EDGE_MAX = 24, BLUEPRINT_GAP = CELL_UNLOADED };

/** A box of cells. A BLUEPRINT_GAP leaves the land as it is. Layer -1 is the foundation, which goes on down
 *  to the ground. */
typedef struct Blueprint {
    int size[3];
    Cell *cells;
} Blueprint;

static inline size_t blueprint_index(const Blueprint *blueprint, int x, int y, int z) {
    int index = ((y + 1) * blueprint->size[2] + z) * blueprint->size[0] + x;
    return (size_t)index;
}

typedef struct Structure {
    char name[BLOCK_NAME_SIZE];
    Blueprint turned[FACING_COUNT]; /**< By quarters, clockwise from above. */
    int turn_count;
    double rarity;   /**< It is tried in one of this many columns of chunks. */
    int sink;        /**< Layers below the mean height of the ground. */
    int slope;       /**< The most by which the heights under it may differ. */
    Habitat habitat; /**< With no coverage or density. */
} Structure;

typedef struct Recipe {
    Materials materials;
    ARRAY(Biome) biomes; /**< At least one. */
    ARRAY(Ore) ores;
    ARRAY(Pool) pools;
    ARRAY(Tree) trees;
    ARRAY(Plant) plants;
    ARRAY(Structure) structures;
} Recipe;

static inline bool limits_hold(Limits limits, double value) {
    return value >= limits.min && value <= limits.max;
}

static inline void recipe_free(Recipe *recipe) {
    ARRAY_FREE(recipe->biomes);
    ARRAY_FREE(recipe->ores);
    ARRAY_FREE(recipe->pools);
    ARRAY_FREE(recipe->trees);
    ARRAY_FREE(recipe->plants);
    for (size_t i = 0; i < recipe->structures.count; i++)
        for (int turn = 0; turn < FACING_COUNT; turn++) free(recipe->structures.items[i].turned[turn].cells);
    ARRAY_FREE(recipe->structures);
}
