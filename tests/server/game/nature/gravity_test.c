#include "support/test_nature.h"

TEST(a_column_of_sand_and_gravel_falls_and_no_block_is_ever_missing) {
    nature_test_open(NULL);
    fill_box(AT(-1, 60, -1), AT(-1, 79, -1), "sand");
    fill_box(AT(-1, 80, -1), AT(-1, 82, -1), "gravel");
    for (int tick = 0; tick < 100; tick++) {
        run_ticks(1);
        ck_assert_int_eq(count_blocks(AT(-1, 0, -1), AT(-1, 82, -1), "sand"), 20);
        ck_assert_int_eq(count_blocks(AT(-1, 0, -1), AT(-1, 82, -1), "gravel"), 3);
    }
    run_to_rest();
    ck_assert_int_eq(count_blocks(AT(-1, 0, -1), AT(-1, 19, -1), "sand"), 20);
    REQUIRE_BLOCK(-1, 22, -1, "gravel");
    set_block(-1, -1, -1, "air");
    run_to_rest();
    REQUIRE_BLOCK(-1, -1, -1, "sand");
    REQUIRE_BLOCK(-1, 22, -1, "air");
    nature_test_close();
}

TEST(sand_crushes_a_plant_sinks_in_water_and_waits_above_a_player) {
    TestGame *test = nature_test_open(NULL);
    Player *player = test_game_join(test, "Ada");
    set_block(10, 0, 0, "poppy");
    set_block(11, 0, 0, "torch");
    fill_box(AT(12, -6, 0), AT(12, -1, 0), "water");
    fill_box(AT(10, 5, 0), AT(12, 5, 0), "sand");
    set_block(0, 5, 0, "sand");
    run_ticks(40);
    REQUIRE_BLOCK(10, 0, 0, "sand");
    ck_assert_int_eq(count_drops("poppy"), 1);
    REQUIRE_BLOCK(11, 1, 0, "sand");
    REQUIRE_BLOCK(12, -6, 0, "sand");
    for (int y = -5; y < 0; y++) REQUIRE_BLOCK(12, y, 0, "water");
    REQUIRE_BLOCK(0, 2, 0, "sand");
    player->body.position.x = 3.5;
    run_to_rest();
    REQUIRE_BLOCK(0, 0, 0, "sand");
    nature_test_close();
}

TEST(what_the_console_hangs_in_the_air_stays_until_something_that_held_it_goes) {
    TestGame *test = nature_test_open(NULL);
    test_game_join(test, "Ada");
    set_block(10, 5, 0, "torch");
    set_block(11, 5, 0, "stone");
    set_block(11, 5, 0, "air");
    run_to_rest();
    REQUIRE_BLOCK(10, 5, 0, "torch");
    set_block(10, 4, 0, "stone");
    set_block(10, 4, 0, "air");
    fill_box(AT(20, 0, 0), AT(20, 20, 0), "reeds");
    set_block(22, 0, 0, "door");
    set_block(22, 1, 0, "door[north,upper]");
    fill_box(AT(20, -1, 0), AT(22, -1, 0), "air");
    run_to_rest();
    REQUIRE_BLOCK(10, 5, 0, "air");
    REQUIRE_BLOCK(22, 1, 0, "air");
    REQUIRE(count_drops("torch") == 1 && count_drops("reeds") == 21 && count_drops("door") == 1);
    nature_test_close();
}

TEST(a_support_is_missed_across_the_border_of_a_chunk_that_is_not_loaded) {
    nature_test_open(NULL);
    set_block(0, 0, 0, "torch");
    set_block(64, 0, 0, "torch");
    nature_test_close();
    nature_test_open(NULL);
    set_block(0, -1, 0, "air");
    fill_box(AT(64, -2, 0), AT(65, -1, 0), "air");
    run_to_rest();
    REQUIRE_BLOCK(0, 0, 0, "air");
    REQUIRE_BLOCK(64, 0, 0, "air");
    nature_test_close();
}
