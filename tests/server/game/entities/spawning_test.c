#include "support/test_entities.h"

#include "server/game/entities/creatures.h"
#include "server/game/entities/spawning.h"

static TestGame test;
static Player *ada;

static void start(double hour) {
    test = test_zoo_open(true);
    test_set_hour(&test, hour);
    ada = test_game_join(&test, "Ada");
}

/* Makes the tries of many seconds, in which nothing moves. */
static void try_for(int seconds) {
    test_game_run(&test, 10);
    uint32_t tick = test.game->tick;
    for (int i = 0; i < seconds; i++, test.game->tick += TICKS_PER_SECOND) spawning_try_near(test.game, ada);
    test.game->tick = tick;
}

static void require_cap_is_reached(const char *name) {
    ck_assert_int_eq(test_count_creatures(&test, name),
                     creatures_find_type(test.game->parts.registry, name)->spawn.cap);
}

TEST(lone_player_meets_a_monster_at_night_and_it_fades_by_day) {
    start(22);
    RUN_UNTIL(&test, 35, ada->character.health < BASE_HEALTH);
    ada->character.creative = true;
    test_summon(&test, "base:gloomling", POINT(5, 0, 5));
    test_set_hour(&test, 6);
    RUN_UNTIL(&test, 60, test_count_creatures(&test, "base:gloomling") == 1);
    test_game_run(&test, 20 * TICKS_PER_SECOND);
    ck_assert_int_eq(test_count_creatures(&test, "base:gloomling"), 1);
    ck_assert_int_eq(drops_count(test.game, ITEM_NONE), 0);
    test_game_close(&test);
}

TEST(each_kind_comes_at_its_time_and_distance_up_to_its_cap) {
    start(12);
    try_for(1000);
    require_cap_is_reached("base:sheep");
    require_cap_is_reached("base:boar");
    require_cap_is_reached("base:hen");
    ck_assert_int_eq(test_count_creatures(&test, "base:gloomling"), 0);
    ck_assert_int_eq(
        parcels_near(test.game, ENTITY_CREATURE, ada->body.position, SPAWN_DISTANCE_MIN - 0.01)->count, 0);
    ck_assert_int_eq(parcels_near(test.game, ENTITY_CREATURE, ada->body.position, SPAWN_DISTANCE_MAX)->count,
                     entities_count(test.game));
    test_set_hour(&test, 23);
    try_for(1000);
    require_cap_is_reached("base:gloomling");
    ck_assert_int_eq(test_count_creatures(&test, "base:crawler"), 0);
    test_game_close(&test);
}

TEST(nothing_comes_to_a_crowded_area) {
    start(12);
    for (int i = 0; i < SPAWN_AREA_CAP; i++) test_summon(&test, "zoo:post", POINT(i - 24, 0, 8));
    try_for(200);
    ck_assert_int_eq(entities_count(test.game), SPAWN_AREA_CAP);
    test_game_close(&test);
}

TEST(no_monster_comes_near_torches_and_no_animal_on_stone) {
    start(23);
    test_game_fill(&test, AT(-60, -1, -60), AT(60, -1, 60), test.stone);
    for (int x = -60; x <= 60; x += 10)
        for (int z = -60; z <= 60; z += 10) test_set_block(&test, AT(x, 0, z), "base:torch");
    try_for(300);
    test_set_hour(&test, 12);
    try_for(300);
    ck_assert_int_eq(entities_count(test.game), 0);
    test_game_fill(&test, AT(-60, 0, -60), AT(0, 0, 60), CELL_AIR);
    test_set_hour(&test, 23);
    try_for(300);
    require_cap_is_reached("base:gloomling");
    REQUIRE(test_nearest(&test, ENTITY_CREATURE, POINT(40, 0, 0))->body.position.x < 5);
    test_game_close(&test);
}

TEST(caves_have_monsters_by_day_too) {
    start(12);
    test_game_fill(&test, AT(-40, -30, -40), AT(40, -28, 40), CELL_AIR);
    test_move(&test, ada, POINT(0.5, -30, 0.5));
    ada->character.creative = true;
    try_for(200);
    test_game_run(&test, 10 * TICKS_PER_SECOND);
    require_cap_is_reached("base:crawler");
    test_game_close(&test);
}

TEST(nothing_comes_with_mobs_off) {
    test = test_zoo_open(false);
    test_set_hour(&test, 23);
    test_game_join(&test, "Ada");
    test_game_run(&test, 25 * TICKS_PER_SECOND);
    ck_assert_int_eq(entities_count(test.game), 0);
    test_game_close(&test);
}
