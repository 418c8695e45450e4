#include "support/test_nature.h"

/* Plants that grow in seconds. */
static const char QUICK[] =
    "hewn.block { name = 'ripe', shape = 'plant' }\n"
    "hewn.block { name = 'crop', shape = 'plant', needs_soil = true, grow_seconds = 20, grows_to = 'ripe' }\n"
    "hewn.block { name = 'sapling', shape = 'plant', needs_soil = true, grow_seconds = 1 }\n"
    "hewn.tree { trunk = 'base:log', leaves = 'base:leaves', height_min = 6, radius = 3, sapling = 'sapling' }\n";

static void run_seconds(int seconds) { run_ticks(seconds * TICKS_PER_SECOND); }

static int count_near(int32_t x, int32_t z, const char *name) {
    return count_blocks(AT(x - 8, 0, z - 8), AT(x + 8, 31, z + 8), name);
}

TEST(wheat_and_every_sapling_grow_in_about_five_minutes) {
    static const char *const TREES[][2] = {
        {"oak_sapling", "leaves"},           {"birch_sapling", "birch_leaves"},
        {"pine_sapling", "pine_needles"},    {"willow_sapling", "willow_leaves"},
        {"palm_sapling", "palm_leaves"},     {"acacia_sapling", "acacia_leaves"},
        {"cherry_sapling", "cherry_leaves"}, {"maple_sapling", "maple_leaves"}};
    static const char *const LOGS[] = {"log",        "birch_log",  "pine_log",
                                       "willow_log", "acacia_log", "cherry_log"};
    TestGame *test = nature_test_open(NULL);
    test_game_join(test, "Ada");
    run_seconds(1);
    ck_assert_uint_eq(nature_load(test->game).gardens, 0);
    fill_box(AT(-5, 0, 2), AT(4, 0, 2), "wheat_1");
    for (int i = 0; i < 8; i++) set_block(i % 4 * 20 - 30, 0, i / 4 * 40 - 20, TREES[i][0]);
    run_seconds(195);
    REQUIRE(count_near(0, 0, "wheat_4") == 0 && count_near(0, 0, "wheat_1") == 0);
    for (size_t i = 0; i < COUNT_OF(LOGS); i++)
        REQUIRE(!count_blocks(AT(-30, 0, -20), AT(30, 0, 20), LOGS[i]));
    run_seconds(165);
    ck_assert_int_eq(count_near(0, 0, "wheat_4"), 10);
    ck_assert_uint_eq(nature_load(test->game).gardens, 0);

    /* Each crown goes with its wood, to the last leaf. */
    for (int i = 0; i < 8; i++)
        ck_assert_int_gt(count_near(i % 4 * 20 - 30, i / 4 * 40 - 20, TREES[i][1]), 20);
    const BlockBox wood = {AT(-38, 0, -28), AT(38, 20, 28)};
    FOR_BOX (BlockPos, at, wood)
        if (view_block(world_view(test->game->world), at)->holds_leaves) set_block(at.x, at.y, at.z, "air");
    run_to_rest();
    for (int i = 0; i < 8; i++)
        ck_assert_int_eq(count_near(i % 4 * 20 - 30, i / 4 * 40 - 20, TREES[i][1]), 0);
    REQUIRE(count_drops("oak_sapling") > 0);
    nature_test_close();
}

TEST(a_crop_needs_soil_light_and_a_player_near_and_is_faster_by_water) {
    TestGame *test = nature_test_open(QUICK);
    test_game_join(test, "Ada");
    run_seconds(1);
    fill_box(AT(-30, 3, 8), AT(30, 3, 12), "stone");
    set_block(20, 0, 12, "torch");
    set_block(10, -1, 4, "water");
    set_block(-10, -1, 0, "stone");
    static const int PLACES[][2] = {{10, 0}, {-20, 0}, {20, 10}, {-20, 10}, {-10, 0}, {500, 0}};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) set_block(PLACES[i][0], 0, PLACES[i][1], "test:crop");
    run_seconds(17);
    REQUIRE_BLOCK(10, 0, 0, "test:ripe");
    REQUIRE_BLOCK(-20, 0, 0, "test:crop");
    run_seconds(20);
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        REQUIRE_BLOCK(PLACES[i][0], 0, PLACES[i][1], i < 3 ? "test:ripe" : "test:crop");
    nature_test_close();

    test = nature_test_open(QUICK);
    test_game_join(test, "Ada")->body.position.x = 490.5;
    run_seconds(30);
    REQUIRE_BLOCK(500, 0, 0, "test:ripe");
    nature_test_close();
}

TEST(a_tree_grows_round_what_was_built_and_not_through_a_ceiling_or_a_player) {
    TestGame *test = nature_test_open(QUICK);
    test_game_join(test, "Ada");
    fill_box(AT(21, 0, -3), AT(21, 9, 3), "glass");
    set_block(-20, 3, 0, "glass");
    for (int x = -20; x <= 20; x += 20) set_block(x, 0, 0, "test:sapling");
    run_seconds(5);
    REQUIRE_BLOCK(20, 0, 0, "log");
    ck_assert_int_eq(count_near(20, 0, "glass"), 70);
    REQUIRE_BLOCK(-20, 0, 0, "test:sapling");
    REQUIRE_BLOCK(0, 0, 0, "test:sapling");
    nature_test_close();
}

TEST(leaves_decay_only_once_the_last_log_that_held_them_goes) {
    nature_test_open(NULL);
    fill_box(AT(-2, 3, -2), AT(2, 5, 2), "leaves");
    fill_box(AT(0, 0, 0), AT(0, 4, 0), "log");
    set_block(2, 5, 2, "leaves[placed]");
    fill_box(AT(4, 3, 0), AT(5, 4, 0), "leaves");
    fill_box(AT(0, 0, 0), AT(0, 3, 0), "air");
    ck_assert_int_eq(run_to_rest(), 0);
    set_block(0, 4, 0, "air");
    ck_assert_int_eq(run_ticks(TICKS_PER_SECOND / 2), 0);
    run_to_rest();
    ck_assert_int_eq(count_blocks(AT(-2, 3, -2), AT(2, 5, 2), "leaves"), 1);
    REQUIRE_BLOCK(2, 5, 2, "leaves[placed]");
    ck_assert_int_eq(count_blocks(AT(4, 3, 0), AT(5, 4, 0), "leaves"), 4);
    nature_test_close();
}

TEST(bare_dirt_beside_turf_grows_over_under_the_sky) {
    TestGame *test = nature_test_open(NULL);
    test_game_join(test, "Ada");
    run_seconds(1);
    set_block(8, 3, 0, "stone");
    for (int x = 4; x <= 8; x += 4) set_block(x, -1, 0, "dirt");
    set_block(6, 0, 0, "dirt");
    ck_assert_int_eq(run_to_rest(), 1);
    REQUIRE_BLOCK(4, -1, 0, "grass");
    nature_test_close();
}
