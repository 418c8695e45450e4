#include "common/sim/edit_rules.h"

bool edit_in_reach(Vec3 feet, BlockPos block) {
    Vec3 eyes = body_eyes(vec3_sub(feet, block_centre(block)));
    return vec3_length(eyes) <= PLAYER_REACH;
}

bool edit_is_obstructed_by(const Registry *registry, Vec3 feet, BlockPos block, Cell cell) {
    return registry_is_solid(registry, cell) && collision_overlaps(feet, block);
}

static bool touches_a_block(const WorldView *view, BlockPos block) {
    for (int face = 0; face < FACE_COUNT; face++) {
        Cell cell = view_cell(view, block_beside(block, face));
        if (cell != CELL_UNLOADED && cell != CELL_AIR) return true;
    }
    return false;
}

bool edit_check(const WorldView *view, Vec3 feet, BlockPos block, Cell cell, Error *why) {
    if (!block_in_world(block)) return FAIL(why, "that is beyond the edge of the world");
    if (!edit_in_reach(feet, block)) return FAIL(why, "that is out of reach");
    Cell present = view_cell(view, block);
    if (present == CELL_UNLOADED) return FAIL(why, "not loaded");
    if (cell == CELL_AIR) return present != CELL_AIR || FAIL(why, "there is nothing to dig there");

    if (!registry_is_placeable(view->registry, cell)) return FAIL(why, "that block cannot be placed");
    if (present == cell || registry_is_solid(view->registry, present))
        return FAIL(why, "that place is taken by %s", registry_block(view->registry, present)->name);
    if (edit_is_obstructed_by(view->registry, feet, block, cell)) return FAIL(why, "you are standing there");
    return touches_a_block(view, block) || FAIL(why, "a new block must touch another");
}
