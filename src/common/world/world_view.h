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

static inline const BlockType *view_block(const WorldView *view, BlockPos block) {
    return registry_block(view->registry, view_cell(view, block));
}

/** The boxes of whatever is in a cell: none for air and liquids, and a cube for all that is unloaded or
 * beyond the world's limit. */
ShapeBoxes view_boxes(const WorldView *view, BlockPos block, BoxUse use);

/** The boxes that `cell` would have there. */
ShapeBoxes view_boxes_of(const WorldView *view, BlockPos block, Cell cell, BoxUse use);

static inline bool view_is_liquid(const WorldView *view, BlockPos block) {
    return view_block(view, block)->liquid;
}
