#include "common/base/thread.h"
#include "server/game/arrival.h"
#include "support/programs.h"
#include "support/test_game.h"

TEST(a_spawn_that_is_built_over_gives_the_nearest_free_place) {
    TestGame test = test_game_open("world");
    test_game_fill(&test, AT(-9, 0, -9), AT(9, 1, 9), test.stone);
    REQUIRE(vec3_distance(test_game_join(&test, "Ada")->body.position, POINT(0.5, 2, 0.5)) == 0);
    test_game_fill(&test, AT(-40, 0, -40), AT(40, 99, 40), test.stone);
    REQUIRE(vec3_distance(test_game_join(&test, "Bo")->body.position, POINT(0.5, 100, 0.5)) == 0);
    test_game_close(&test);
}

TEST(a_player_returns_to_where_they_left_or_beside_it) {
    TestGame test = test_game_open("world");
    arrival_at(test_game_join(&test, "Ada"), POINT(-100.25, 0, 70.5));
    test_game_run(&test, 1);
    test_game_close(&test);

    test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada");
    REQUIRE(vec3_distance(ada->body.position, POINT(-100.25, 0, 70.5)) == 0);
    game_leave(test.game, ada);
    test_game_fill(&test, AT(-110, 0, 60), AT(-100, 9, 80), test.stone);
    REQUIRE(vec3_distance(test_game_join(&test, "Ada")->body.position, POINT(-98.5, 0, 70.5)) == 0);
    test_game_close(&test);
}

TEST(new_players_are_spread_over_the_spawn_radius) {
    TestGame test = test_game_open("world");
    test.game->rules.spawn_radius = 200;
    Vec3 ada = test_game_join(&test, "Ada")->body.position, bo = test_game_join(&test, "Bo")->body.position;
    REQUIRE(vec3_length(ada) < 202 && vec3_length(bo) < 202 && vec3_distance(ada, bo) > 5 && ada.y == 0);
    test_game_close(&test);
}

TEST(a_name_belongs_to_its_first_key_and_a_second_login_replaces_the_first) {
    TestGame test = test_game_open("world");
    PlayerId first = test_game_join(&test, "Ada")->id;
    REQUIRE_ERROR(game_join(test.game, &(PlayerKey){{9}}, "ADA", &error), "belongs to another player");
    REQUIRE(test_game_join(&test, "Ada")->id != first && !game_player(test.game, first) &&
            test.game->players.count == 1);
    test_game_close(&test);
}

TEST(land_that_nobody_is_near_is_unloaded_and_keeps_its_changes) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada");
    test_game_run(&test, TICKS_PER_SECOND);
    size_t around_one_player = world_loaded_count(test.game->world);
    test_game_fill(&test, AT(1000, 5, 0), AT(1100, 5, 100), test.stone);
    test_game_run(&test, 9 * TICKS_PER_SECOND);
    ck_assert_uint_eq(world_loaded_count(test.game->world), around_one_player);
    game_leave(test.game, ada);
    test_game_run(&test, 9 * TICKS_PER_SECOND);
    ck_assert_uint_eq(world_loaded_count(test.game->world), 0);
    ck_assert_int_eq(test_game_cell(&test, AT(1100, 5, 100)), test.stone);
    ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM chunks WHERE journal_id > 0"), "16");
    test_game_close(&test);
}

typedef struct Stall {
    Job job;
    Monitor *gate;
} Stall;

static void stall(Job *job, int worker) {
    (void)worker;
    monitor_enter(((Stall *)job)->gate);
    monitor_leave(((Stall *)job)->gate);
}

static void do_nothing(Job *job) { (void)job; }

TEST(workers_that_fall_behind_skip_the_land_that_nobody_wants_any_more) {
    TestGame test = test_game_open("world");
    World *world = test.game->world;
    Monitor *gate = monitor_create();
    monitor_enter(gate);
    Stall stalls[2];
    for (size_t i = 0; i < COUNT_OF(stalls); i++) {
        stalls[i] = (Stall){{.run = stall, .finish = do_nothing}, gate};
        job_pool_submit(test.game->parts.jobs, &stalls[i].job, false);
    }
    for (int y = 0; y < 50; y++) world_want(world, CHUNK(9, y, 9), false);
    for (int tick = 0; tick < 7 * TICKS_PER_SECOND; tick++) world_tick(world);
    world_want(world, CHUNK(9, 20, 9), false);
    monitor_leave(gate);
    test_game_settle(&test);
    ck_assert_uint_eq(world_loaded_count(world), 1);
    REQUIRE(world_want(world, CHUNK(9, 20, 9), false) == PRESENCE_READY);
    ck_assert_int_eq(test_game_cell(&test, AT(300, 40, 300)), CELL_AIR);
    test_game_close(&test);
    monitor_destroy(gate);
}

TEST(two_worlds_in_one_process_share_nothing) {
    TestGame one = test_game_open("one"), two = test_game_open("two");
    test_game_fill(&one, AT(0, 5, 0), AT(0, 5, 0), one.stone);
    REQUIRE(test_game_cell(&one, AT(0, 5, 0)) == one.stone && test_game_cell(&two, AT(0, 5, 0)) == CELL_AIR);
    test_game_close(&one);
    test_game_close(&two);
}

TEST(the_clock_runs_only_while_someone_plays_and_is_stored) {
    TestGame test = test_game_open("world");
    const double *days = &test.game->clock.reading.days;
    test_game_run(&test, 20);
    REQUIRE(*days == DAYS_AT_START);
    Player *ada = test_game_join(&test, "Ada");
    double start = *days;
    test_game_run(&test, 12 * TICKS_PER_SECOND);
    ck_assert_double_eq_tol(*days - start, 0.01, 1e-9);
    ck_assert_str_eq(world_sql("world", "SELECT days > 0.383 FROM world"), "1");
    game_leave(test.game, ada);
    test_game_settle(&test);
    double end = *days;
    test_game_run(&test, 20);
    test_game_close(&test);
    test = test_game_open("world");
    REQUIRE(test.game->clock.reading.days == end);
    test_game_close(&test);
}

TEST(only_a_new_player_is_turned_toward_the_view) {
    TestGame test = test_game_open("world");
    test.game->spawn_yaw = 1234;
    Player *ada = test_game_join(&test, "Ada");
    ck_assert_int_eq(ada->stance.yaw, 1234);
    ada->stance.yaw = 99;
    game_leave(test.game, ada);
    ck_assert_int_eq(test_game_join(&test, "Ada")->stance.yaw, 99);
    test_game_close(&test);
}
