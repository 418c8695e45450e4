#include "common/sim/placement.h"
#include "support/shape_blocks.h"
#include "support/test.h"

static const Vec3 FEET = {{0.5, 0, 2.5}};
static const WorldView *view;

static const char *name_at(int x, int y, int z) {
    static CellName name;
    name = registry_cell_name(view->registry, view_cell(view, AT(x, y, z)));
    return name.text + (text_starts_with(name.text, "test:") ? strlen("test:") : 0);
}

static bool apply(Edit edit, Error *why) {
    EditPlan plan;
    if (!edit_plan(view, FEET, edit, &plan, why)) return false;
    for (int i = 0; i < plan.count; i++) {
        for (int a = 0; a < 3; a++)
            REQUIRE(abs(plan.cells[i].block.axis[a] - edit.block.axis[a]) <= EDIT_RADIUS);
        box_world_fill(plan.cells[i].block, plan.cells[i].block, plan.cells[i].cell);
    }
    return true;
}

static bool click(BlockPos block, Face face, double height, double yaw, const char *held, Error *why) {
    return apply(placement_at_hit(view, &(RayHit){block, face, 1, height}, cell_named(held), yaw), why);
}

TEST(a_block_turns_to_the_face_that_was_clicked_and_the_way_one_looks) {
    static const struct {
        const char *held;
        Face face;
        double height, yaw;
        const char *placed;
    } CASES[] = {
        {"pillar", FACE_TOP, 1, 90, "pillar"},
        {"pillar", FACE_EAST, 0.5, 0, "pillar[x]"},
        {"pillar", FACE_SOUTH, 0.5, 90, "pillar[z]"},
        {"chair", FACE_TOP, 1, 0, "chair"},
        {"chair", FACE_TOP, 1, 100, "chair[east]"},
        {"slab", FACE_SOUTH, 0.4, 0, "slab"},
        {"slab", FACE_SOUTH, 0.6, 0, "slab[top]"},
        {"slab", FACE_BOTTOM, 0, 0, "slab[top]"},
        {"stairs", FACE_TOP, 1, 44, "stairs"},
        {"stairs", FACE_TOP, 1, 46, "stairs[east]"},
        {"stairs", FACE_EAST, 0.9, 270, "stairs[west,top]"},
        {"torch", FACE_TOP, 1, 0, "torch"},
        {"torch", FACE_WEST, 0.5, 0, "torch[east]"},
        {"ladder", FACE_EAST, 0.5, 0, "ladder[west]"},
        {"sign", FACE_TOP, 1, 180, "sign[south]"},
        {"sign", FACE_SOUTH, 0.5, 90, "sign[north,wall]"},
        {"door", FACE_TOP, 1, 0, "door[south]"},
        {"fronted", FACE_EAST, 0.5, 270, "fronted[west]"},
        {"bed", FACE_TOP, 1, 90, "bed[east]"},
        {"headstone", FACE_TOP, 1, 180, "headstone[south]"},
        {"bush", FACE_TOP, 1, 0, "bush[placed]"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        view = shape_world_start(0);
        put(0, 2, 0, "stone");
        REQUIRE_OK(click(AT(0, 2, 0), CASES[i].face, CASES[i].height, CASES[i].yaw, CASES[i].held, &error));
        BlockPos at = block_beside(AT(0, 2, 0), (int)CASES[i].face);
        ck_assert_str_eq(name_at(at.x, at.y, at.z), CASES[i].placed);
    }
}

TEST(a_named_cell_takes_the_floor_or_else_a_wall) {
    view = shape_world_start(0);
    put(1, 2, 0, "stone");
    REQUIRE_OK(apply(placement_in_cell(view, AT(0, 0, 0), cell_named("torch"), 0), &error));
    REQUIRE_OK(apply(placement_in_cell(view, AT(0, 2, 0), cell_named("torch"), 0), &error));
    ck_assert_str_eq(name_at(0, 0, 0), "torch");
    ck_assert_str_eq(name_at(0, 2, 0), "torch[east]");
}

TEST(two_slabs_make_a_block_and_a_plant_gives_way) {
    view = shape_world_start(0);
    put(0, 0, 0, "slab");
    put(1, 0, 0, "plant");
    REQUIRE_OK(click(AT(0, 0, 0), FACE_TOP, 0.5, 0, "slab", &error));
    ck_assert_str_eq(name_at(0, 0, 0), "slab[double]");
    REQUIRE(block_is_opaque(view_block(view, AT(0, 0, 0))));
    REQUIRE_OK(click(AT(1, 0, 0), FACE_SOUTH, 0.5, 0, "stone", &error));
    ck_assert_str_eq(name_at(1, 0, 0), "stone");
    REQUIRE_ERROR(apply((Edit){AT(1, 0, 0), cell_named("slab[double]"), false}, &error),
                  "taken by test:stone");
}

TEST(a_door_is_placed_opened_and_dug_as_one) {
    view = shape_world_start(0);
    put(3, 1, 0, "stone");
    REQUIRE_ERROR(click(AT(3, -1, 0), FACE_TOP, 1, 0, "door", &error), "a door needs the place above it too");
    REQUIRE_ERROR(apply((Edit){AT(0, 0, 0), cell_named("door[north,upper]"), false}, &error),
                  "cannot be placed");
    REQUIRE_OK(click(AT(0, -1, 0), FACE_TOP, 1, 0, "door", &error));
    REQUIRE_OK(click(AT(1, -1, 0), FACE_TOP, 1, 0, "door", &error));
    ck_assert_str_eq(name_at(1, 1, 0), "door[south,upper,right]");
    REQUIRE_OK(apply((Edit){AT(0, 1, 0), .uses = true}, &error));
    REQUIRE_OK(apply((Edit){AT(1, 0, 0), .uses = true}, &error));
    ck_assert_str_eq(name_at(0, 0, 0), "door[south,open]");
    ck_assert_str_eq(name_at(0, 1, 0), "door[south,upper,open]");
    /* The pair opens outward from the middle. */
    REQUIRE(collision_sweep(view, POINT(1, 0, 2), 2, -4) == -4);
    REQUIRE_ERROR(apply((Edit){AT(3, 1, 0), .uses = true}, &error), "nothing to use");

    REQUIRE_OK(apply((Edit){AT(0, 1, 0), CELL_AIR, false}, &error));
    REQUIRE_OK(apply((Edit){AT(1, -1, 0), CELL_AIR, false}, &error));
    for (int i = 0; i < 4; i++) ck_assert_str_eq(name_at(i % 2, i / 2, 0), "air");
}

TEST(digging_takes_down_what_hangs_on_the_block_and_nothing_else) {
    view = shape_world_start(0);
    put(0, 2, 0, "stone");
    put(0, 3, 0, "plant");
    put(1, 2, 0, "torch[west]");
    put(0, 2, 1, "sign[north,wall]");
    put(-1, 2, 0, "ladder[west]");
    put(0, 1, 0, "torch");
    REQUIRE_OK(apply((Edit){AT(0, 2, 0), CELL_AIR, false}, &error));
    REQUIRE(!view_cell(view, AT(0, 3, 0)) && !view_cell(view, AT(1, 2, 0)) && !view_cell(view, AT(0, 2, 1)));
    REQUIRE(view_cell(view, AT(-1, 2, 0)) && view_cell(view, AT(0, 1, 0)));
}

TEST(only_a_shape_that_would_touch_a_player_is_kept_out_of_their_cell) {
    view = shape_world_start(0);
    REQUIRE_ERROR(apply((Edit){AT(0, 0, 2), cell_named("slab"), false}, &error), "you are standing there");
    REQUIRE_OK(apply((Edit){AT(0, 0, 2), cell_named("torch"), false}, &error));
    REQUIRE_OK(apply((Edit){AT(0, 1, 2), cell_named("ladder"), false}, &error));
}

TEST(a_bed_is_placed_and_dug_as_one) {
    view = shape_world_start(0);
    put(3, 0, 0, "stone");
    REQUIRE_ERROR(click(AT(2, -1, 0), FACE_TOP, 1, 90, "bed", &error), "a bed needs the place behind it too");
    REQUIRE_ERROR(click(AT(0, -1, 1), FACE_TOP, 1, 180, "bed", &error), "you are standing there");
    for (int z = -1; z <= 0; z++) REQUIRE_OK(click(AT(0, -1, z), FACE_TOP, 1, 270, "bed", &error));
    ck_assert_str_eq(name_at(-1, 0, 0), "bed[west,head]");
    REQUIRE_OK(apply((Edit){AT(-1, 0, 0), CELL_AIR, false}, &error));
    REQUIRE(!view_cell(view, AT(0, 0, 0)) && view_cell(view, AT(0, 0, -1)));
    REQUIRE_OK(apply((Edit){AT(0, 0, -1), CELL_AIR, false}, &error));
    REQUIRE(!view_cell(view, AT(-1, 0, -1)));
}

TEST(variants_that_come_about_by_themselves_cannot_be_placed) {
    static const char *const NAMES[] = {"fronted[east,on]", "bed[north,head]", "water[3]", "water[falling]"};
    view = shape_world_start(0);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        REQUIRE_ERROR(apply((Edit){AT(0, 0, 0), cell_named(NAMES[i]), false}, &error), "cannot be placed");
    put(0, 0, 0, "water[3]");
    REQUIRE_OK(apply((Edit){AT(0, 0, 0), cell_named("water[source]"), false}, &error));
}

TEST(plants_torches_and_doors_need_their_support) {
    view = shape_world_start(0);
    put(0, 2, 0, "stone");
    put(2, -1, 0, "soil");
    put(3, -1, 0, "water");
    REQUIRE_ERROR(click(AT(0, 2, 0), FACE_EAST, 0.5, 0, "plant", &error), "needs a floor");
    REQUIRE_ERROR(click(AT(0, 2, 0), FACE_EAST, 0.5, 0, "door", &error), "needs a floor");
    REQUIRE_ERROR(click(AT(0, 2, 0), FACE_BOTTOM, 0, 0, "torch", &error), "needs a floor or a wall");
    REQUIRE_ERROR(click(AT(3, -1, 0), FACE_TOP, 1, 0, "plant", &error), "needs a floor");
    REQUIRE_ERROR(click(AT(0, 2, 0), FACE_TOP, 1, 0, "crop", &error), "needs soil");
    REQUIRE_OK(click(AT(2, -1, 0), FACE_TOP, 1, 0, "crop", &error));
    REQUIRE_ERROR(click(AT(2, 0, 0), FACE_TOP, 1, 0, "crop", &error), "needs soil");
    REQUIRE_ERROR(click(AT(2, -1, 0), FACE_TOP, 1, 0, "stone", &error), "taken by test:crop");
}

TEST(digging_clears_a_whole_stack_of_reeds) {
    view = shape_world_start(0);
    box_world_fill(AT(0, 0, 0), AT(0, 5, 0), cell_named("plant"));
    EditPlan plan;
    REQUIRE_OK(edit_plan(view, FEET, (Edit){AT(0, 1, 0), CELL_AIR, false}, &plan, &error));
    ck_assert_int_eq(plan.count, 5);
    REQUIRE(block_equal(plan.cells[4].block, AT(0, 5, 0)));
}

TEST(a_door_cannot_be_closed_onto_a_player) {
    view = shape_world_start(0);
    put(0, 0, 0, "door[south,open]");
    EditPlan plan;
    Edit use = {AT(0, 0, 0), .uses = true};
    REQUIRE_ERROR(edit_plan(view, POINT(0.5, 0, 1), use, &plan, &error), "standing in the doorway");
    REQUIRE_OK(edit_plan(view, FEET, use, &plan, &error));
    REQUIRE(edit_is_obstructed_by(view, &plan, POINT(0.5, 0, 1)));
}
