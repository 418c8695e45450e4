#include "server/game/nature/agenda.h"
#include "support/programs.h"
#include "support/test_nature.h"

enum { DIAMOND_CELLS = 2 * 7 * 8 + 1 };

TEST(water_spreads_seven_cells_and_recedes_with_one_change_for_each) {
    static const int32_t PLACES[] = {0, -33, 1000000000};
    nature_test_open(NULL);
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        int32_t x = PLACES[i];
        set_block(x, 0, -x, "water");
        ck_assert_int_eq(run_to_rest(), DIAMOND_CELLS - 1);
        REQUIRE_BLOCK(x - 7, 0, -x, "water[7]");
        REQUIRE_BLOCK(x + 2, 0, -x - 3, "water[5]");
        set_block(x, 0, -x, "air");
        ck_assert_int_eq(run_to_rest(), DIAMOND_CELLS - 1);
        ck_assert_int_eq(count_blocks(AT(x - 9, 0, -x - 9), AT(x + 9, 0, -x + 9), "water"), 0);
    }
    nature_test_close();
}

TEST(water_takes_the_nearest_way_down_and_spreads_afresh_below) {
    nature_test_open(NULL);
    fill_box(AT(-4, 0, -9), AT(2, 39, 9), "stone");
    set_block(0, 40, 0, "water");
    run_to_rest();
    ck_assert_int_eq(count_blocks(AT(-9, 40, -9), AT(9, 40, 9), "water"), 4);
    REQUIRE_BLOCK(3, 40, 0, "water[3]");
    REQUIRE_BLOCK(3, 20, 0, "water[falling]");
    REQUIRE_BLOCK(4, 20, 0, "air");
    REQUIRE_BLOCK(10, 0, 0, "water[7]");

    /* A new hole upstream takes it all. */
    set_block(1, 39, 0, "air");
    run_to_rest();
    REQUIRE_BLOCK(1, 39, 0, "water[falling]");
    ck_assert_int_eq(count_blocks(AT(2, 0, -9), AT(12, 40, 9), "water"), 0);
    nature_test_close();
}

TEST(two_sources_renew_a_third_of_water_but_not_of_lava) {
    nature_test_open(NULL);
    fill_box(AT(0, -1, 0), AT(2, -1, 0), "water");
    fill_box(AT(0, -1, 5), AT(2, -1, 5), "lava");
    set_block(1, -1, 0, "air");
    set_block(1, -1, 5, "air");
    ck_assert_int_eq(run_to_rest(), 2);
    REQUIRE_BLOCK(1, -1, 0, "water");
    REQUIRE_BLOCK(1, -1, 5, "lava[1]");
    nature_test_close();
}

TEST(lava_is_slower_and_shorter_and_makes_stone_with_water) {
    nature_test_open(NULL);
    set_block(0, 0, 0, "lava");
    set_block(0, 0, 20, "water");
    run_ticks(12);
    REQUIRE_BLOCK(1, 0, 0, "air");
    REQUIRE_BLOCK(1, 0, 20, "water[1]");
    run_to_rest();
    REQUIRE_BLOCK(3, 0, 0, "lava[3]");
    REQUIRE_BLOCK(4, 0, 0, "air");
    set_block(9, 0, 0, "water");
    set_block(40, -1, 0, "lava");
    set_block(41, -1, 0, "water");
    set_block(50, -1, 0, "water");
    set_block(50, 3, 0, "lava");
    set_block(70, -1, 0, "lava");
    set_block(70, 3, 0, "water");
    run_to_rest();
    REQUIRE_BLOCK(3, 0, 0, "stone");
    for (int x = 40; x <= 70; x += x - 30) REQUIRE_BLOCK(x, -1, 0, "stone");
    REQUIRE_BLOCK(41, -1, 0, "water");
    nature_test_close();
}

TEST(flow_washes_away_plants_and_torches_with_their_loot_and_nothing_else) {
    static const char *const KEPT[] = {"carpet", "ladder",   "sign",   "door",
                                       "fence",  "oak_slab", "leaves", "grave"};
    TestGame *test = nature_test_open(NULL);
    test_game_join(test, "Ada");
    for (int i = 0; i < (int)COUNT_OF(KEPT); i++) set_block(16 + i, 0, 2, KEPT[i]);
    set_block(20, 0, -1, "torch");
    set_block(22, 0, 0, "poppy");
    set_block(20, 0, 0, "water");
    run_to_rest();
    REQUIRE_BLOCK(20, 0, -1, "water[1]");
    REQUIRE(count_drops("torch") == 1 && count_drops("poppy") == 1);
    for (int i = 0; i < (int)COUNT_OF(KEPT); i++) REQUIRE_BLOCK(16 + i, 0, 2, KEPT[i]);
    nature_test_close();
}

TEST(a_hole_in_a_sea_bed_floods_only_what_is_near) {
    nature_test_open(NULL);
    fill_box(AT(-20, -4, -20), AT(20, -1, 20), "water");
    fill_box(AT(-20, -12, -20), AT(20, -8, 20), "air");
    ck_assert_int_eq(run_to_rest(), 0);
    fill_box(AT(0, -7, 0), AT(0, -5, 0), "air");
    ck_assert_int_eq(run_to_rest(), 7 + DIAMOND_CELLS);
    REQUIRE_BLOCK(0, -4, 0, "water");
    nature_test_close();
}

TEST(flow_that_was_under_way_goes_on_after_a_restart) {
    nature_test_open(NULL);
    set_block(0, 0, 0, "water");
    set_block(0, 200, 40, "sand");
    nature_test_close();
    nature_test_open(NULL);
    run_ticks(20);
    REQUIRE_BLOCK(1, 0, 0, "water[1]");
    REQUIRE_BLOCK(7, 0, 0, "air");
    nature_test_close();
    nature_test_open(NULL);
    run_to_rest();
    ck_assert_int_eq(count_blocks(AT(-9, 0, -9), AT(9, 0, 9), "water"), DIAMOND_CELLS);
    REQUIRE_BLOCK(0, 0, 40, "sand");
    nature_test_close();
    ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM restless_chunks"), "0");
}

/* Nothing hangs in the air, no two liquids touch, and all that flows is fed. */
static void require_settled(TestGame *test, BlockBox box) {
    /* Land that came to rest early may have left memory by now. */
    world_want_box(test->game->world, box);
    test_game_settle(test);
    const WorldView *view = world_view(test->game->world);
    FOR_BOX (BlockPos, at, box) {
        const BlockType *type = view_block(view, at),
                        *floor = view_block(view, block_beside(at, FACE_BOTTOM));
        REQUIRE(!type->falls || !block_gives_way(floor));
        if (!type->liquid) continue;
        bool is_fed = !type->variant;
        for (int face = 0; face < FACE_COUNT; face++) {
            const BlockType *other = view_block(view, block_beside(at, face));
            REQUIRE(!other->liquid || other->first_variant == type->first_variant);
            is_fed |= other->liquid &&
                      (type->variant == LIQUID_FALLING
                           ? face == FACE_TOP
                           : face / 2 != 1 && other->variant % LIQUID_FALLING + 1 == type->variant);
        }
        REQUIRE(is_fed && floor->draw != DRAW_NONE);
    }
}

TEST(any_arrangement_of_sources_and_walls_settles_and_recedes_completely) {
    static const char *const BLOCKS[] = {"stone", "stone", "stone", "air", "air",
                                         "water", "water", "lava",  "sand"};
    const BlockBox inside = {AT(-7, 29, -7), AT(6, 35, 6)};
    TestGame *test = nature_test_open(NULL);
    Random random = {4};
    fill_box(AT(-8, 28, -8), AT(7, 36, 7), "stone");
    int changes = 0;
    for (int round = 0; round < 12; round++) {
        fill_box(inside.min, inside.max, "air");
        for (int edit = 0; edit < 40; edit++) {
            BlockPos a, b;
            const char *name = BLOCKS[random_between(&random, 0, COUNT_OF(BLOCKS) - 1)];
            for (int axis = 0; axis < 3; axis++) {
                a.axis[axis] = random_between(&random, inside.min.axis[axis], inside.max.axis[axis]);
                int size = edit % 2 || axis == 1 ? 0 : random_between(&random, 0, 4);
                b.axis[axis] = MIN(a.axis[axis] + size, inside.max.axis[axis]);
            }
            fill_box(a, b, name);
            run_ticks(random_between(&random, 0, 4));
        }
        changes += run_to_rest();
        require_settled(test, inside);
        Cell water = block_named("water"), lava = block_named("lava");
        FOR_BOX (BlockPos, at, inside) {
            Cell cell = view_cell(world_view(test->game->world), at);
            if (cell == water || cell == lava) set_block(at.x, at.y, at.z, round % 2 ? "air" : "stone");
        }
        run_to_rest();
        ck_assert_int_eq(
            count_blocks(inside.min, inside.max, "water") + count_blocks(inside.min, inside.max, "lava"), 0);
    }
    ck_assert_int_gt(changes, 1000);
    nature_test_close();
}

TEST(a_flood_keeps_to_the_budget_and_its_queue_is_bounded) {
    enum { PAID_FOR = NATURE_BUDGET / NATURE_COST_OF_CHANGE, BY_ONE_TASK = FACE_COUNT };
    TestGame *test = nature_test_open(NULL);
    fill_box(AT(0, 3, 0), AT(287, 3, 287), "water");
    ck_assert_uint_eq(nature_load(test->game).tasks, 0);
    size_t most_tasks = 0;
    for (int tick = 0; tick < 200; tick++) {
        ck_assert_int_le(run_ticks(1), PAID_FOR + BY_ONE_TASK);
        most_tasks = MAX(most_tasks, nature_load(test->game).tasks);
    }
    ck_assert_uint_eq(most_tasks, AGENDA_TASKS_MAX);
    REQUIRE(count_blocks(AT(0, 2, 0), AT(287, 2, 287), "water") > 50 * PAID_FOR);

    /* What did not fit the queue is not forgotten. */
    set_block(-40, 1, 0, "sand");
    fill_box(AT(-32, 0, -32), AT(319, 3, 319), "air");
    run_to_rest();
    REQUIRE_BLOCK(-40, 0, 0, "sand");
    nature_test_close();
}
