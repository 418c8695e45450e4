/** @file
 *  A world made of boxes, for the rules that only read cells.
 */
#pragma once

#include "common/world/world_view.h"

enum { STONE = 1, DIRT, GLASS, LEAVES, RED_GLASS, WATER, TEST_CELLS };

/** Adds the blocks above to an empty registry. The flowing variants of water follow them. */
void test_blocks_define(Registry *registry);

/** Returns air with stone below y = `ground`, and forgets every box. There is one such world a test. */
const WorldView *box_world_start(int32_t ground);

/** A later box covers an earlier one. The cell may be CELL_UNLOADED. */
void box_world_fill(BlockPos a, BlockPos b, Cell cell);

#define AT(x, y, z) ((BlockPos){{x, y, z}})
#define POINT(x, y, z) ((Vec3){{x, y, z}})
#define CHUNK(x, y, z) ((ChunkPos){{x, y, z}})
