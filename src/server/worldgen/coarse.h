/** @file
 *  Samples the generator for the far view, without making chunks. It gives ground, water and the crowns of
 *  trees, and leaves out caves, plants and structures. Any thread may call it.
 */
#pragma once

#include "common/world/far_tile.h"
#include "server/worldgen/generator.h"

/** Fills in the FAR_COLUMNS columns of a tile. */
void coarse_sample(const Generator *generator, FarPos pos, FarColumn *columns);
