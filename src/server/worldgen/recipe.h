/** @file
 *  What mods declare for the generator. It is plain data, so generation runs on workers without Lua.
 */
#pragma once

#include "common/content/registry.h"

enum { TREE_RADIUS_MAX = 5, TREE_HEIGHT_MAX = 24, ORE_SIZE_MAX = 256 };

typedef struct Materials {
    Cell stone, soil, turf, sand, gravel, snow, water;
} Materials;

/** Veins that replace stone. */
typedef struct Ore {
    Cell block;
    double veins_per_chunk;
    int size; /**< Steps of the walk that lays one vein. */
    int y_min, y_max;
} Ore;

typedef enum TreeShape { TREE_ROUND, TREE_CONE } TreeShape;

typedef struct Tree {
    Cell trunk, leaves;
    TreeShape shape;
    int height_min, height_max; /**< Of the trunk. */
    int radius;                 /**< Of the crown. */
    int y_min, y_max;           /**< Of the ground that it grows on. */
    double weight;              /**< Its share among the kinds that can grow in a place. */
} Tree;

typedef struct Recipe {
    Materials materials;
    ARRAY(Ore) ores;
    ARRAY(Tree) trees;
} Recipe;

static inline void recipe_free(Recipe *recipe) {
    ARRAY_FREE(recipe->ores);
    ARRAY_FREE(recipe->trees);
}
