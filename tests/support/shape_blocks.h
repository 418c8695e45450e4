/** @file
 *  Blocks of every shape, and lamps, for the tests of light, meshes and rules.
 */
#pragma once

#include "support/box_world.h"

/** Adds `test:slab`, `test:stairs` and so on for every shape, `test:red_lamp`, `test:blue_lamp`,
 *  `test:blue_glass`, `test:blue_pane`, `test:soil`, `test:crop`, `test:bush`, `test:chair`, `test:mist` and
 * `test:lava`. */
void shape_blocks_define(Registry *registry);

/** Like box_world_start(), with those blocks too. */
const WorldView *shape_world_start(int32_t ground);

/** Looks up a name such as "stairs[east]" in the registry that was last given those blocks. */
Cell cell_named(const char *name);

static inline void put(int32_t x, int32_t y, int32_t z, const char *name) {
    box_world_fill(AT(x, y, z), AT(x, y, z), cell_named(name));
}
