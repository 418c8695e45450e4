#include "common/base/random.h"
#include "support/programs.h"

#include <math.h>

#define BAD_LINK "--round-trip", "150", "--jitter", "30", "--loss", "5"

enum { REACH = 20 };

/* Compares the two layers that are edited, around the spawn, and returns how many blocks are not as
 * generated. */
static int require_same_worlds(Host *server, Child bots[2]) {
    int changed = 0;
    for (int i = 0; i < 2; i++) MUST(&bots[i], "wait");
    for (int z = -REACH; z <= REACH; z++) {
        for (int at = 0; at < 2 * (2 * REACH + 1); at++) {
            char line[64];
            text_format(line, sizeof line, "getblock %d %d %d", at / 2 - REACH, at % 2 - 1, z);
            REQUIRE(child_send(&server->child, line));
            text_format(line, sizeof line, "get %d %d %d", at / 2 - REACH, at % 2 - 1, z);
            REQUIRE(child_send(&bots[0], line) && child_send(&bots[1], line));
        }
        for (int at = 0; at < 2 * (2 * REACH + 1); at++) {
            const char *truth = next_line(&server->child) + strlen("ok ");
            for (int i = 0; i < 2; i++) ck_assert_str_eq(json_text(next_line(&bots[i]), "$.block"), truth);
            changed += strcmp(truth, at % 2 ? "air" : "base:grass") != 0;
        }
    }
    return changed;
}

/* Sends a line to both bots at the same moment, and counts the successes. */
static int both(Child bots[2], const char *line) {
    int successes = 0;
    for (int i = 0; i < 2; i++) REQUIRE(child_send(&bots[i], line));
    for (int i = 0; i < 2; i++) successes += (int)json_value(next_line(&bots[i]), "$.ok");
    return successes;
}

TEST(a_minute_of_walking_and_editing_on_a_bad_link_ends_in_identical_worlds) {
    Host server = start_server(ARGS(FLAT, CREATIVE)), relay = start_relay(&server, ARGS(BAD_LINK));
    Child bots[2] = {join(&relay, "Ada"), join(&relay, "Bo")};
    Random random = {11};
    /* They pace to and fro along x and build beside their path, so the ground under them stays open.
     * The 20 rounds hold a minute of walking. */
    for (int round = 0; round < 20; round++) {
        ck_assert_int_eq(both(bots, "look 90 0"), 2);
        ck_assert_int_eq(both(bots, round % 2 ? "press forward+jump 1.5" : "press forward+sprint 1.5"), 2);
        int x = (int)floor(json_value(ask(&bots[0], "pos"), "$.x")) + random_between(&random, -1, 1),
            z = random_between(&random, 2, 4);
        char line[64];
        text_format(line, sizeof line, "dig %d -1 %d", x, z);
        int expected = strcmp(console(&server, "getblock %d -1 %d", x, z), "ok air") != 0;
        ck_assert_int_eq(both(bots, line), expected);
        text_format(line, sizeof line, "place %d 0 %d base:%s", x, -z, round % 2 ? "glass" : "planks");
        ck_assert_int_le(both(bots, line), 1);
        ck_assert_int_eq(both(bots, "look 90 0"), 2);
        ck_assert_int_eq(both(bots, round % 2 ? "press back+jump 1.5" : "press back+sprint 1.5"), 2);
    }
    REQUIRE(require_same_worlds(&server, bots) > 15);
    for (int i = 0; i < 2; i++) {
        ck_assert_str_eq(json_text(ask(&bots[i], "pos"), "$.corrections"), "0");
        leave(&bots[i]);
    }
    stop(&relay.child);
    stop(&server.child);
}

TEST(chunks_that_are_edited_while_they_are_sent_arrive_right) {
    Host server = start_server(ARGS(FLAT)), relay = start_relay(&server, ARGS(BAD_LINK, "--bandwidth", "8"));
    Child bots[2] = {start_bot(&relay, "Ada", ARGS("--view-distance", "128")), join(&server, "Bo")};
    Random random = {12};
    for (int i = 0; i < 80; i++) {
        int x = random_between(&random, -REACH, REACH), z = random_between(&random, -REACH, -3);
        CONSOLE_OK(&server, "fill %d -1 %d %d 0 %d base:%s", x, z, x + 3, z + 1, i % 2 ? "sand" : "log");
    }
    REQUIRE_CONTAINS(next_line(&bots[0]), "\"ok\":true");
    REQUIRE(require_same_worlds(&server, bots) > 500);
    leave(&bots[0]);
    leave(&bots[1]);
    stop(&relay.child);
    stop(&server.child);
}

TEST(a_teleport_holds_while_a_lagging_player_runs) {
    Host server = start_server(ARGS(FLAT)), relay = start_relay(&server, ARGS(BAD_LINK));
    Child ada = join(&relay, "Ada"), bo = join(&server, "Bo");
    REQUIRE(child_send(&ada, "press forward 3"));
    while (json_value(ask(&bo, "players"), "$.players[0].z") > 0) continue;
    CONSOLE_OK(&server, "tp Ada 700.5 0 0.5");
    REQUIRE_CONTAINS(next_line(&ada), "\"ok\":true");
    MUST(&ada, "wait");
    const char *pos = ask(&ada, "pos");
    REQUIRE(json_value(pos, "$.x") == 700.5 && json_value(pos, "$.y") == 0 &&
            json_value(pos, "$.corrections") == 0);
    leave(&ada);
    leave(&bo);
    stop(&relay.child);
    stop(&server.child);
}

TEST(a_player_on_a_slow_link_chats_while_the_land_comes_and_holds_nobody_up) {
    Host server = start_server(ARGS("--seed", "1", "--set", "view_distance=1024")),
         relay = start_relay(&server, ARGS("--bandwidth", "20"));
    Child slow = start_bot(&relay, "Slow", ARGS("--view-distance", "1024"));
    REQUIRE_CONTAINS(next_line(&slow), "\"ok\":true");
    Child fast = join(&server, "Fast");
    MUST(&fast, "wait");
    MUST(&slow, "say still loading");
    await_chat(&fast, "<Slow> still loading");
    /* The whole view is over 130,000 chunks. */
    REQUIRE(json_value(ask(&slow, "stats"), "$.chunks") < 20000);
    leave(&slow);
    leave(&fast);
    stop(&relay.child);
    stop(&server.child);
}
