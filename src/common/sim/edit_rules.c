#include "common/sim/edit_rules.h"

bool edit_in_reach(Vec3 feet, BlockPos block) {
    Vec3 eyes = body_eyes(vec3_sub(feet, block_centre(block)));
    return vec3_length(eyes) <= PLAYER_REACH;
}

bool edit_is_obstructed_by(const WorldView *view, const EditPlan *plan, Vec3 feet) {
    for (const PlannedCell *at = plan->cells; plan->places && at < plan->cells + plan->count; at++) {
        ShapeBoxes boxes = view_boxes_of(view, at->block, at->cell, BOXES_COLLIDED);
        if (collision_overlaps(feet, at->block, &boxes)) return true;
    }
    return false;
}

static bool touches_a_block(const WorldView *view, BlockPos block) {
    for (int face = 0; face < FACE_COUNT; face++) {
        Cell cell = view_cell(view, block_beside(block, face));
        if (cell != CELL_UNLOADED && cell != CELL_AIR) return true;
    }
    return false;
}

static void plan_cell(EditPlan *plan, BlockPos block, Cell cell) {
    for (int i = 0; i < plan->count; i++)
        if (block_equal(plan->cells[i].block, block)) return;
    if (plan->count < EDIT_CELLS_MAX) plan->cells[plan->count++] = (PlannedCell){block, cell};
}

/* A command can set half a door, so the other half is not taken for granted. */
static bool find_other_half(const WorldView *view, BlockPos block, BlockPos *other) {
    const BlockType *type = view_block(view, block);
    *other = block_beside(block, type->variant & DOOR_UPPER ? FACE_BOTTOM : FACE_TOP);
    const BlockType *half = view_block(view, *other);
    return type->shape == SHAPE_DOOR && half->first_variant == type->first_variant &&
           (half->variant ^ type->variant) & DOOR_UPPER;
}

static void plan_removal(const WorldView *view, BlockPos block, EditPlan *plan) {
    plan_cell(plan, block, CELL_AIR);
    BlockPos other;
    if (find_other_half(view, block, &other)) plan_cell(plan, other, CELL_AIR);
}

static bool plan_digging(const WorldView *view, BlockPos block, EditPlan *plan, Error *why) {
    if (view_cell(view, block) == CELL_AIR) return FAIL(why, "there is nothing to dig there");
    plan_removal(view, block, plan);
    for (int face = 0; face < FACE_COUNT; face++)
        if ((int)block_support(view_block(view, block_beside(block, face))) == (face ^ 1))
            plan_removal(view, block_beside(block, face), plan);
    /* Reeds are a stack of plants. */
    BlockPos above = block_beside(block, FACE_TOP), next = block_beside(above, FACE_TOP);
    if (view_block(view, above)->shape == SHAPE_PLANT && view_block(view, next)->shape == SHAPE_PLANT)
        plan_cell(plan, next, CELL_AIR);
    return true;
}

static bool plan_use(const WorldView *view, BlockPos block, EditPlan *plan, Error *why) {
    const BlockType *type = view_block(view, block);
    if (!edit_can_use(type)) return FAIL(why, "there is nothing to use there");
    int swung = type->variant ^ DOOR_OPEN;
    plan_cell(plan, block, registry_variant(view->registry, type->first_variant, swung));
    BlockPos other;
    if (find_other_half(view, block, &other))
        plan_cell(plan, other, registry_variant(view->registry, type->first_variant, swung ^ DOOR_UPPER));
    return true;
}

static bool plan_filling(const WorldView *view, BlockPos block, Cell cell, EditPlan *plan, Error *why) {
    if (!block_in_world(block)) return FAIL(why, "that is beyond the edge of the world");
    Cell present = view_cell(view, block);
    if (present == CELL_UNLOADED) return FAIL(why, "not loaded");
    const BlockType *old = registry_block(view->registry, present),
                    *type = registry_block(view->registry, cell);
    bool doubles = type->shape == SHAPE_SLAB && type->variant == SLAB_DOUBLE &&
                   old->first_variant == type->first_variant;
    if (present == cell || !(block_gives_way(old) || doubles))
        return FAIL(why, "that place is taken by %s", old->name);
    plan_cell(plan, block, cell);
    return true;
}

static bool plan_placing(const WorldView *view, Vec3 feet, Edit edit, EditPlan *plan, Error *why) {
    const BlockType *type = registry_block(view->registry, edit.cell);
    bool is_door = type->shape == SHAPE_DOOR;
    if (!registry_is_placeable(view->registry, type->first_variant) ||
        (is_door && type->variant & DOOR_UPPER))
        return FAIL(why, "that block cannot be placed");
    plan->places = true;
    if (!plan_filling(view, edit.block, edit.cell, plan, why)) return false;
    if (is_door &&
        !plan_filling(view, block_beside(edit.block, FACE_TOP),
                      registry_variant(view->registry, edit.cell, type->variant | DOOR_UPPER), plan, why))
        return FAIL(why, "a door needs the place above it too, and %s", why->text);
    if (edit_is_obstructed_by(view, plan, feet)) return FAIL(why, "you are standing there");
    return registry_is_solid(view->registry, view_cell(view, edit.block)) ||
           touches_a_block(view, edit.block) || FAIL(why, "a new block must touch another");
}

bool edit_plan(const WorldView *view, Vec3 feet, Edit edit, EditPlan *plan, Error *why) {
    *plan = (EditPlan){0};
    if (!block_in_world(edit.block)) return FAIL(why, "that is beyond the edge of the world");
    if (!edit_in_reach(feet, edit.block)) return FAIL(why, "that is out of reach");
    if (view_cell(view, edit.block) == CELL_UNLOADED) return FAIL(why, "not loaded");
    if (edit.uses) return plan_use(view, edit.block, plan, why);
    return edit.cell == CELL_AIR ? plan_digging(view, edit.block, plan, why)
                                 : plan_placing(view, feet, edit, plan, why);
}
