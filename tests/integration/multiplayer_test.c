#include "support/programs.h"

#include <math.h>

static void require_seen_where_they_are(Child *watcher, Child *mover, const char *name) {
    const char *own = ask(mover, "pos"), *seen = ask(watcher, "players");
    /* The mover may still be sliding to a stop. */
    for (int tries = 0;
         tries < 1000 && fabs(json_value(seen, "$.players[0].x") - json_value(own, "$.x")) > 0.01; tries++) {
        MUST(mover, "press sneak 0.05");
        own = ask(mover, "pos");
        seen = ask(watcher, "players");
    }
    ck_assert_str_eq(json_text(seen, "$.players[0].name"), name);
    ck_assert_double_eq_tol(json_value(seen, "$.players[0].x"), json_value(own, "$.x"), 0.011);
    ck_assert_double_eq_tol(json_value(seen, "$.players[0].z"), json_value(own, "$.z"), 0.011);
}

TEST(two_clients_see_each_other_move_and_build_and_a_late_joiner_gets_it_all) {
    Host server = start_server(ARGS(CREATIVE, FLAT));
    Child ada = join(&server, "Ada"), bo = join(&server, "Bo");
    MUST(&ada, "look 90 0");
    MUST(&ada, "press forward 1");
    MUST(&bo, "press left 1");
    REQUIRE(json_value(ask(&ada, "pos"), "$.x") > 4.5 && json_value(ask(&bo, "pos"), "$.x") < -3.5);
    require_seen_where_they_are(&bo, &ada, "Ada");
    require_seen_where_they_are(&ada, &bo, "Bo");

    MUST(&ada, "place 3 0 1 base:planks");
    MUST(&bo, "place -2 0 -1 base:iron_ore");
    MUST(&bo, "dig -3 -1 2");
    ck_assert_str_eq(block_seen(&bo, 3, 0, 1), "base:planks");
    ck_assert_str_eq(block_seen(&ada, -2, 0, -1), "base:iron_ore");
    ck_assert_str_eq(block_seen(&ada, -3, -1, 2), "air");
    ck_assert_str_eq(json_text(ask(&ada, "players"), "$.players[0].held"), "base:iron_ore");

    leave(&bo);
    await_chat(&ada, "* Bo left");
    ck_assert_str_eq(json_text(ask(&ada, "players"), "$.players"), "[]");
    Child late = join(&server, "Late");
    await_chat(&ada, "* Late joined");
    ck_assert_str_eq(block_seen(&late, 3, 0, 1), "base:planks");
    ck_assert_str_eq(block_seen(&late, -2, 0, -1), "base:iron_ore");
    ck_assert_str_eq(block_seen(&late, -3, -1, 2), "air");
    leave(&late);
    leave(&ada);
    stop(&server.child);
}

TEST(a_refused_edit_is_explained_and_undone) {
    Host server = start_server(ARGS(CREATIVE, FLAT));
    Child ada = join(&server, "Ada"), bo = join(&server, "Bo");
    CONSOLE_OK(&server, "tp Bo 3.5 0 0.5");
    REQUIRE_CONTAINS(ask(&ada, "place 3 0 0 base:stone"), "Bo is standing there");
    ck_assert_str_eq(block_seen(&ada, 3, 0, 0), "air");
    REQUIRE_CONTAINS(ask(&ada, "dig 9 -1 0"), "out of reach");
    REQUIRE_CONTAINS(ask(&ada, "place 1 0 0 base:stoen"), "did you mean \\\"base:stone\\\"");
    REQUIRE_CONTAINS(ask(&ada, "get 0 0 900"), "not loaded");
    REQUIRE_CONTAINS(ask(&ada, "plase 1 0 0"), "did you mean \\\"place\\\"");
    REQUIRE_CONTAINS(ask(&ada, "dig 1 2"), "usage: dig X Y Z");
    REQUIRE_CONTAINS(ask(&ada, "press forward+hop 1"), "not one of forward");
    REQUIRE_CONTAINS(ask(&ada, "screenshot x.png"), "draws nothing");
    leave(&ada);
    leave(&bo);
    stop(&server.child);
}

TEST(digging_and_walking_are_the_same_across_zero_and_a_billion_blocks_out) {
    static const int PLACES[] = {1, -1, -32, -33, 1000000000, -1000000000};
    Host server = start_server(ARGS(FLAT, CREATIVE));
    Child ada = join(&server, "Ada");
    double first = 0;
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        int at = PLACES[i];
        CONSOLE_OK(&server, "tp Ada %d 0 %d", at - 1, at + 3);
        MUST(&ada, "dig %d -1 %d", at, at);
        ck_assert_str_eq(console(&server, "getblock %d -1 %d", at, at), "ok air");
        ck_assert_str_eq(block_seen(&ada, at - 1, -1, at), "base:grass");
        MUST(&ada, "place %d -1 %d base:grass", at, at);
        MUST(&ada, "look 90 0");
        MUST(&ada, "press forward 0.5");
        MUST(&ada, "press sneak 0.5");
        const char *pos = ask(&ada, "pos");
        double walked = json_value(pos, "$.x") - (at - 1);
        if (i == 0) first = walked;
        REQUIRE(walked > 2 && fabs(walked - first) < 0.001 && json_value(pos, "$.y") == 0 &&
                json_value(pos, "$.corrections") == 0);
    }
    leave(&ada);
    stop(&server.child);
}

TEST(the_view_is_a_sphere_that_follows_the_player) {
    Host server = start_server(ARGS(CREATIVE, "--seed", "1", "--set", "view_distance=96"));
    Child ada = start_bot(&server, "Ada", ARGS("--view-distance", "500")), bo = join(&server, "Bo");
    ck_assert_str_eq(json_text(next_line(&ada), "$.view_distance"), "96");
    CONSOLE_OK(&server, "op Ada");
    MUST(&ada, "fly on");
    MUST(&ada, "say /tp Ada 5000 400 -5000");
    MUST(&ada, "wait");
    MUST(&ada, "get 5096 400 -5000");
    MUST(&ada, "get 5000 304 -5000");
    REQUIRE_CONTAINS(ask(&ada, "get 5096 304 -5096"), "not loaded");
    REQUIRE(json_value(ask(&ada, "stats"), "$.chunks") < 400);
    ck_assert_str_eq(json_text(ask(&ada, "players"), "$.players"), "[]");
    MUST(&ada, "say /spawn");
    MUST(&ada, "wait");
    ck_assert_str_eq(json_text(ask(&ada, "players"), "$.players[0].name"), "Bo");
    REQUIRE_CONTAINS(ask(&ada, "get 5000 400 -5000"), "not loaded");
    leave(&ada);
    leave(&bo);
    stop(&server.child);
}

TEST(a_crowd_that_joins_at_once_all_get_the_land_and_see_each_other) {
    enum { CROWD = 50 };
    Host server = start_server(ARGS(FLAT, "--set", "max_per_address=0"));
    Child bots[CROWD];
    for (int i = 0; i < CROWD; i++) {
        char name[16];
        text_format(name, sizeof name, "bot%d", i);
        bots[i] = start_bot(&server, name, ARGS());
    }
    for (int i = 0; i < CROWD; i++) REQUIRE_CONTAINS(next_line(&bots[i]), "\"ok\":true");
    for (int i = 0; i < CROWD; i++) ck_assert_str_eq(block_seen(&bots[i], 40, -1, 40), "base:grass");
    REQUIRE(json_value(ask(&bots[7], "players"), "$.players[48].id") > 0);
    for (int i = 0; i < CROWD; i++) child_close_input(&bots[i]);
    for (int i = 0; i < CROWD; i++) leave(&bots[i]);
    stop(&server.child);
}
