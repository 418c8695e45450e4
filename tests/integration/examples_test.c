/* Bots play the mods in examples/. */
#include "common/base/clock.h"
#include "support/programs.h"

#define EXAMPLES FLAT, "--set", "mobs=off", "--mods", path_of_asset("examples").text

TEST(the_examples_have_no_problems) {
    const char *report = expect_exit(0, "hewn-server", ARGS("--check-mods", path_of_asset("examples").text));
    ck_assert_msg(!strstr(report, "warning"), "%.1000s", report);
}

TEST(the_courtyard_is_crafted_and_its_lantern_shines_and_is_narrower_than_a_cube) {
    Host server = start_server(ARGS(EXAMPLES));
    Child ada = join(&server, "Ada");
    CONSOLE_OK(&server, "give Ada base:granite 3");
    CONSOLE_OK(&server, "give Ada base:torch");
    CONSOLE_OK(&server, "give Ada base:clay 2");
    CONSOLE_OK(&server, "give Ada base:cornflower");
    MUST(&ada, "wait");
    MUST(&ada, "craft courtyard:stone_lantern");
    MUST(&ada, "craft courtyard:mosaic");
    MUST(&ada, "place 2 0 0 courtyard:mosaic");
    MUST(&ada, "place 0 0 -1 courtyard:stone_lantern");
    ck_assert_str_eq(block_seen(&ada, 2, 0, 0), "courtyard:mosaic");
    REQUIRE_CONTAINS(ask(&ada, "get 0 1 -1"), ",13,9,4]");

    /* A cube would stop her at 0.3, and the eaves are a sixteenth further. */
    MUST(&ada, "look 0 0");
    MUST(&ada, "press forward 0.3");
    ck_assert_double_eq_tol(json_value(ask(&ada, "pos"), "$.z"), 0.3 - 1.0 / 16, 0.01);
    leave(&ada);
    stop(&server.child);
}

static void await_dialog(Child *bot, const char *part) {
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !strstr(ask(bot, "dialog"), part);
         ask(bot, "sleep 0.05"))
        ck_assert_msg(clock_seconds() < deadline, "the dialog never showed \"%s\"", part);
}

static Child load_a_crusher(Host *server, int stones) {
    Child ada = join(server, "Ada");
    CONSOLE_OK(server, "give Ada crusher:crusher");
    MUST(&ada, "wait");
    MUST(&ada, "place -1 0 -2 crusher:crusher");
    MUST(&ada, "interact -1 0 -2");
    REQUIRE_CONTAINS(ask(&ada, "answer load"), "You carry no stone");
    CONSOLE_OK(server, "give Ada base:stone %d", stones);
    MUST(&ada, "answer product Sand");
    MUST(&ada, "answer load");
    return ada;
}

TEST(a_crusher_carries_on_after_a_crash_and_loses_nothing) {
    Host server = start_server(ARGS(EXAMPLES, "--set", "crusher.seconds=0.2"));
    Child ada = load_a_crusher(&server, 5);
    kill_now(&server.child);
    kill_now(&ada);

    server = start_server(ARGS(EXAMPLES, "--set", "crusher.seconds=0.05"));
    ada = join(&server, "Ada");
    MUST(&ada, "interact -1 0 -2");
    await_dialog(&ada, "0 gravel, 5 sand");
    REQUIRE_CONTAINS(ask(&ada, "dialog"), "0 stone");
    REQUIRE(!strstr(json_text(ask(&ada, "get -1 0 -2"), "$.variant"), ",on"));
    MUST(&ada, "answer collect");
    MUST(&ada, "answer collect");
    const char *bag = ask(&ada, "bag");
    ck_assert_int_eq(count_in(bag, "", "base:sand"), 5);
    ck_assert_int_eq(count_in(bag, "", "base:stone"), 0);
    leave(&ada);
    stop(&server.child);
}

TEST(a_crusher_that_is_dug_gives_its_stone_to_the_digger_and_closes_its_dialogs) {
    Host server = start_server(ARGS(EXAMPLES, "--set", "crusher.seconds=600"));
    Child ada = load_a_crusher(&server, 7);
    REQUIRE_CONTAINS(ask(&ada, "dialog"), "7 stone");
    REQUIRE_CONTAINS(json_text(ask(&ada, "get -1 0 -2"), "$.variant"), ",on");

    Child bo = join(&server, "Bo");
    CONSOLE_OK(&server, "give Bo base:diamond_pickaxe");
    MUST(&bo, "wait");
    MUST(&bo, "select 1");
    MUST(&bo, "dig -1 0 -2");
    ck_assert_int_eq(count_in(ask(&bo, "bag"), "", "base:stone"), 7);
    MUST(&ada, "wait");
    REQUIRE_CONTAINS(ask(&ada, "answer collect"), "\"ok\":false");

    MUST(&bo, "place -1 0 -2 crusher:crusher");
    MUST(&bo, "interact -1 0 -2");
    REQUIRE_CONTAINS(ask(&bo, "dialog"), "0 stone");
    leave(&ada);
    leave(&bo);
    stop(&server.child);
}

enum { RED_X = -4, BLUE_X = 4, BELL_Z = -3 };

static void require_home(Child *bot, int bell_x) {
    MUST(bot, "wait");
    const char *pos = ask(bot, "pos");
    ck_assert_double_eq_tol(json_value(pos, "$.x"), bell_x + 0.5, 0.01);
    ck_assert_double_eq_tol(json_value(pos, "$.z"), BELL_Z + 2.5, 0.01);
}

static void require_score(Child *bot, const char *score) {
    MUST(bot, "wait");
    ck_assert_str_eq(json_text(ask(bot, "hud"), "$.lines[0].text"), score);
}

static void bring(Host *server, Child *bot, const char *name, int x) {
    CONSOLE_OK(server, "tp %s %d 0 %d", name, x, BELL_Z + 2);
    MUST(bot, "wait");
}

TEST(three_bots_play_a_round_of_bells) {
    Host server = start_server(ARGS(EXAMPLES, "--set", "bells.points_to_win=2"));
    Child ada = join(&server, "Ada"), bo = join(&server, "Bo"), cleo = join(&server, "Cleo");
    CONSOLE_OK(&server, "give Ada bells:red_bell");
    CONSOLE_OK(&server, "give Ada bells:blue_bell");
    REQUIRE_CONTAINS(ask(&ada, "say /join"), "both bells");
    REQUIRE_CONTAINS(ask(&ada, "place %d 0 %d bells:red_bell", RED_X, BELL_Z), "Only operators");
    CONSOLE_OK(&server, "op Ada");
    MUST(&ada, "place %d 0 %d bells:red_bell", RED_X, BELL_Z);
    MUST(&ada, "place %d 0 %d bells:blue_bell", BLUE_X, BELL_Z);
    CONSOLE_OK(&server, "deop Ada");

    MUST(&ada, "say /join");
    MUST(&bo, "say /join");
    MUST(&cleo, "wait");
    REQUIRE_CONTAINS(ask(&cleo, "interact %d 0 %d", RED_X, BELL_Z), "/join");
    MUST(&cleo, "say /join");
    require_home(&ada, RED_X);
    require_home(&bo, BLUE_X);
    require_home(&cleo, RED_X);
    require_score(&bo, "Red 0 : 0 Blue");

    REQUIRE_CONTAINS(ask(&ada, "interact %d 0 %d", RED_X, BELL_Z), "Guard this bell");
    REQUIRE_CONTAINS(ask(&ada, "dig %d -1 %d", RED_X, BELL_Z + 1), "too near the red bell");
    MUST(&cleo, "attack %s", json_text(ask(&cleo, "players"), "$.players[0].id"));
    await_chat(&cleo, "Ada is on your team");
    ck_assert_double_eq(json_value(ask(&ada, "bag"), "$.health"), 100);

    bring(&server, &ada, "Ada", BLUE_X);
    MUST(&ada, "interact %d 0 %d", BLUE_X, BELL_Z);
    require_home(&ada, RED_X);
    require_score(&bo, "Red 1 : 0 Blue");
    CONSOLE_OK(&server, "reload");
    require_score(&bo, "Red 1 : 0 Blue");

    bring(&server, &bo, "Bo", 0);
    CONSOLE_OK(&server, "hurt Bo 1000");
    MUST(&bo, "wait");
    MUST(&bo, "respawn");
    require_home(&bo, BLUE_X);

    bring(&server, &cleo, "Cleo", BLUE_X);
    MUST(&cleo, "interact %d 0 %d", BLUE_X, BELL_Z);
    await_chat(&bo, "Red wins the round!");
    require_score(&ada, "Red 0 : 0 Blue");
    MUST(&ada, "say /leave");
    ck_assert_str_eq(json_text(ask(&ada, "hud"), "$.lines"), "[]");
    leave(&ada);
    leave(&bo);
    leave(&cleo);
    stop(&server.child);
}
