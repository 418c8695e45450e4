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

bool edit_find_other_half(const WorldView *view, BlockPos block, BlockPos *other) {
    const BlockType *type = view_block(view, block);
    Face toward = block_other_half(type);
    if (toward == FACE_COUNT) return false;
    *other = block_beside(block, (int)toward);
    const BlockType *half = view_block(view, *other);
    return half->first_variant == type->first_variant && block_other_half(half) == (toward ^ 1) &&
           block_is_second_half(half) != block_is_second_half(type);
}

static void plan_removal(const WorldView *view, BlockPos block, EditPlan *plan) {
    plan_cell(plan, block, CELL_AIR);
    BlockPos other;
    if (edit_find_other_half(view, block, &other)) plan_cell(plan, other, CELL_AIR);
}

static bool plan_digging(const WorldView *view, BlockPos block, EditPlan *plan, Error *why) {
    if (view_cell(view, block) == CELL_AIR) return FAIL(why, "there is nothing to dig there");
    plan_removal(view, block, plan);
    for (int face = 0; face < FACE_COUNT; face++)
        if ((int)block_support(view_block(view, block_beside(block, face))) == (face ^ 1))
            plan_removal(view, block_beside(block, face), plan);
    /* Reeds are a stack of plants. */
    for (BlockPos above = block_beside(block, FACE_TOP);
         plan->count < EDIT_CELLS_MAX && view_block(view, above)->shape == SHAPE_PLANT; above.y++)
        plan_cell(plan, above, CELL_AIR);
    return true;
}

static bool plan_use(const WorldView *view, Vec3 feet, BlockPos block, EditPlan *plan, Error *why) {
    const BlockType *type = view_block(view, block);
    if (!edit_can_use(type)) return FAIL(why, "there is nothing to use there");
    int swung = type->variant ^ DOOR_OPEN;
    plan_cell(plan, block, registry_variant(view->registry, type->first_variant, swung));
    BlockPos other;
    if (edit_find_other_half(view, block, &other))
        plan_cell(plan, other, registry_variant(view->registry, type->first_variant, swung ^ DOOR_UPPER));
    plan->places = !(swung & DOOR_OPEN);
    return !edit_is_obstructed_by(view, plan, feet) || FAIL(why, "you are standing in the doorway");
}

static bool plan_filling(const WorldView *view, BlockPos block, Cell cell, EditPlan *plan, Error *why) {
    if (!block_in_world(block)) return FAIL(why, "that is beyond the edge of the world");
    Cell present = view_cell(view, block);
    if (present == CELL_UNLOADED) return FAIL(why, "not loaded");
    const BlockType *old = registry_block(view->registry, present),
                    *type = registry_block(view->registry, cell);
    bool doubles = type->shape == SHAPE_SLAB && type->variant == SLAB_DOUBLE &&
                   old->first_variant == type->first_variant;
    /* A stray click must not undo what has grown. */
    if (present == cell || old->needs_soil || !(block_gives_way(old) || doubles))
        return FAIL(why, "that place is taken by %s", old->name);
    plan_cell(plan, block, cell);
    return true;
}

/* Some variants come about only by themselves. */
static bool may_be_placed(const Registry *registry, const BlockType *type) {
    return registry_is_placeable(registry, type->first_variant) && !block_is_second_half(type) &&
           !block_is_flowing(type) && !(type->shape == SHAPE_FRONTED && type->variant & FRONTED_ON);
}

static bool check_support(const WorldView *view, BlockPos block, const BlockType *type, Error *why) {
    bool needs_it = type->needs_soil || type->shape == SHAPE_PLANT || type->shape == SHAPE_TORCH ||
                    type->shape == SHAPE_DOOR;
    if (!needs_it || block_holds_up(view_block(view, block_beside(block, (int)block_support(type))), type))
        return true;
    return FAIL(why, "%s needs %s", type->title,
                type->needs_soil             ? "soil to grow in"
                : type->shape == SHAPE_TORCH ? "a floor or a wall"
                                             : "a floor");
}

static bool plan_placing(const WorldView *view, Vec3 feet, Edit edit, EditPlan *plan, Error *why) {
    const BlockType *type = registry_block(view->registry, edit.cell);
    if (!may_be_placed(view->registry, type)) return FAIL(why, "that block cannot be placed");
    plan->places = true;
    if (type->decays) edit.cell = registry_variant(view->registry, edit.cell, LEAVES_PLACED);
    if (!plan_filling(view, edit.block, edit.cell, plan, why)) return false;
    Face other = block_other_half(type);
    if (other != FACE_COUNT &&
        !plan_filling(view, block_beside(edit.block, (int)other),
                      registry_variant(view->registry, edit.cell, block_other_half_variant(type)), plan, why))
        return FAIL(why, "%s too, and %s",
                    other == FACE_TOP ? "a door needs the place above it" : "a bed needs the place behind it",
                    why->text);
    if (!check_support(view, edit.block, type, why)) return false;
    if (edit_is_obstructed_by(view, plan, feet)) return FAIL(why, "you are standing there");
    return registry_is_solid(view->registry, view_cell(view, edit.block)) ||
           touches_a_block(view, edit.block) || FAIL(why, "a new block must touch another");
}

bool edit_plan(const WorldView *view, Vec3 feet, Edit edit, EditPlan *plan, Error *why) {
    *plan = (EditPlan){0};
    if (!block_in_world(edit.block)) return FAIL(why, "that is beyond the edge of the world");
    if (!edit_in_reach(feet, edit.block)) return FAIL(why, "that is out of reach");
    if (view_cell(view, edit.block) == CELL_UNLOADED) return FAIL(why, "not loaded");
    if (edit.uses) return plan_use(view, feet, edit.block, plan, why);
    return edit.cell == CELL_AIR ? plan_digging(view, edit.block, plan, why)
                                 : plan_placing(view, feet, edit, plan, why);
}
