/** @file
 *  Read access to whichever world the caller holds, so that the same rules run on server and client.
 */
#pragma once

#include "common/content/registry.h"
#include "common/world/coords.h"

typedef struct WorldView {
    const Registry *registry;
    Cell (*cell_at)(void *world, BlockPos block); /**< CELL_UNLOADED where the world is not at hand. */
    void *world;
} WorldView;

static inline Cell view_cell(const WorldView *view, BlockPos block) {
    return view->cell_at(view->world, block);
}

/** True for a solid block, and for all that is unloaded or beyond the world's limit. */
static inline bool view_is_solid(const WorldView *view, BlockPos block) {
    return !block_in_world(block) || registry_is_solid(view->registry, view_cell(view, block));
}

static inline bool view_is_liquid(const WorldView *view, BlockPos block) {
    return registry_block(view->registry, view_cell(view, block))->liquid;
}
