#include "common/sim/edit_rules.h"
#include "support/box_world.h"
#include "support/test.h"

static const Vec3 FEET = {{0.5, 0, 0.5}};

static bool edit_check(const WorldView *view, Vec3 feet, BlockPos block, Cell cell, Error *why) {
    EditPlan plan;
    return edit_plan(view, feet, (Edit){.block = block, .cell = cell}, &plan, why);
}

TEST(reach_is_six_blocks_from_the_eyes_to_the_centre) {
    REQUIRE(edit_in_reach(FEET, AT(0, 7, 0)) && !edit_in_reach(FEET, AT(0, 8, 0)));
    REQUIRE(edit_in_reach(FEET, AT(0, -4, 0)) && !edit_in_reach(FEET, AT(0, -5, 0)));
    REQUIRE(edit_in_reach(FEET, AT(-5, 1, 0)) && !edit_in_reach(FEET, AT(-6, 1, 0)));
}

TEST(each_refused_edit_has_its_reason) {
    const WorldView *view = box_world_start(0);
    box_world_fill(AT(2, 0, 2), AT(2, 0, 2), WATER);
    box_world_fill(AT(-3, 0, 0), AT(-3, 0, 0), CELL_UNLOADED);
    REQUIRE_OK(edit_check(view, FEET, AT(1, 0, 0), DIRT, &error));
    REQUIRE_OK(edit_check(view, FEET, AT(2, 0, 2), DIRT, &error));
    REQUIRE_OK(edit_check(view, FEET, AT(2, 1, 2), DIRT, &error));
    REQUIRE_OK(edit_check(view, FEET, AT(0, 0, 0), WATER, &error));
    REQUIRE_OK(edit_check(view, FEET, AT(0, -1, 0), CELL_AIR, &error));
    REQUIRE_ERROR(edit_check(view, FEET, AT(9, 0, 0), DIRT, &error), "out of reach");
    REQUIRE_ERROR(edit_check(view, FEET, AT(1, -1, 0), DIRT, &error), "taken by test:stone");
    REQUIRE_ERROR(edit_check(view, FEET, AT(0, 0, 0), DIRT, &error), "you are standing there");
    REQUIRE_ERROR(edit_check(view, FEET, AT(2, 2, 0), DIRT, &error), "must touch");
    REQUIRE_ERROR(edit_check(view, FEET, AT(1, 0, 0), CELL_AIR, &error), "nothing to dig");
    REQUIRE_ERROR(edit_check(view, FEET, AT(1, 0, 0), 999, &error), "cannot be placed");
    REQUIRE_ERROR(edit_check(view, FEET, AT(-3, 0, 0), DIRT, &error), "not loaded");
}
