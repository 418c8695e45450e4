#include "common/world/world_view.h"

ShapeBoxes view_boxes_of(const WorldView *view, BlockPos block, Cell cell, BoxUse use) {
    if (!registry_is_solid(view->registry, cell)) return (ShapeBoxes){0};
    const BlockType *type = registry_block(view->registry, cell);
    unsigned links = 0;
    for (int facing = 0; block_takes_links(type) && facing < FACING_COUNT; facing++)
        links |=
            (unsigned)block_links_to(type, view_block(view, block_beside(block, (int)facing_face(facing))))
            << facing;
    return block_boxes(type, links, use);
}

ShapeBoxes view_boxes(const WorldView *view, BlockPos block, BoxUse use) {
    return view_boxes_of(view, block, block_in_world(block) ? view_cell(view, block) : CELL_UNLOADED, use);
}
