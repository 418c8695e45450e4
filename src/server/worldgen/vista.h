/** @file
 *  Judges a place by what an eye there would see along a ring of rays: water, peaks, cliffs, woods and other
 *  biomes count for it, and whatever stands in the way counts against it.
 */
#pragma once

#include "server/worldgen/generator.h"
#include "server/worldgen/landscape.h"

enum { VISTA_RAYS = 16, VISTA_EYE_HEIGHT = 2 };

typedef struct Vista {
    float score;
    int ray;
} Vista;

/** The best view from a place. */
Vista vista_find(const Generator *generator, BlockPos feet);

/** The block at a distance along a ray. */
BlockPos vista_along(BlockPos from, int ray, int distance);

/** From 0 in the open to 1 in a closed wood. */
float vista_woodedness(const Recipe *recipe, const LandSample *land, int biome);
