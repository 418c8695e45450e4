#include "common/base/clock.h"
#include "common/base/text.h"
#include "server/connection/snapshots.h"
#include "support/box_world.h"
#include "support/test_client.h"

#define UNTIL_STOPPED "--seconds", "100000", "--view-distance", "64"

static void await_rows(const char *query, int least) {
    double deadline = clock_seconds() + PATIENCE_SECONDS;
    while (strtol(world_sql("world", query), NULL, 10) < least) {
        REQUIRE(clock_seconds() < deadline);
        clock_sleep(0.05);
    }
}

static const char *end_swarm(Child *swarm) {
    child_ask_to_stop(swarm);
    const char *summary = next_line(swarm);
    ck_assert_int_eq(child_wait(swarm), 0);
    return summary;
}

static void check_that_all_dig_and_place(const char *mode) {
    Host server = start_server(ARGS(FLAT, "--set", mode, "--set", "mobs=off", "--set", "spawn_radius=40"));
    Child swarm = start_program("hewn-bot", ARGS("--connect", server.address, "--swarm", "5", UNTIL_STOPPED));
    await_rows("SELECT count(*) FROM (SELECT 1 FROM journal WHERE actor LIKE 'bot-%' GROUP BY actor "
               "HAVING min(cell) = 0 AND max(cell) > 0 AND count(DISTINCT box) > 1)",
               5);
    const char *summary = end_swarm(&swarm);
    REQUIRE_CONTAINS(summary, "{\"asked\":5,\"joined\":5,\"dropped\":0,");
    /* The answer to each bot's last edit may still have been on its way. */
    REQUIRE(json_value(summary, "$.edits_ok") >= 5);
    REQUIRE(json_value(summary, "$.edit_ms_p99") > 0 && json_value(summary, "$.snapshots_per_second") > 0);
    stop(&server.child);
    ck_assert_str_eq(world_sql("world", "SELECT count(DISTINCT key) FROM accounts"), "5");
}

TEST(each_bot_of_a_swarm_digs_and_places_in_survival) { check_that_all_dig_and_place("mode=survival"); }

TEST(each_bot_of_a_swarm_digs_and_places_in_creative) { check_that_all_dig_and_place("mode=creative"); }

TEST(in_a_crowd_early_and_late_comers_know_everyone_and_hear_the_news) {
    Host server = start_server(ARGS(FLAT, CREATIVE, "--set", "mobs=off"));
    Child ada = join(&server, "Ada");
    Child swarm =
        start_program("hewn-bot", ARGS("--connect", server.address, "--swarm", "10", UNTIL_STOPPED));
    await_rows("SELECT count(DISTINCT actor) FROM journal WHERE actor LIKE 'bot-%'", 10);
    Child bo = join(&server, "Bo");
    MUST(&bo, "wait");
    MUST(&bo, "say hello");
    CONSOLE_OK(&server, "setblock 0 40 0 base:glass");
    REQUIRE_CONTAINS(ask(&ada, "heard"), "<Bo> hello");
    REQUIRE_CONTAINS(ask(&ada, "get 0 40 0"), "base:glass");
    for (int i = 0; i < 2; i++) {
        const char *seen = ask(i ? &bo : &ada, "players");
        REQUIRE_CONTAINS(seen, i ? "\"Ada\"" : "\"Bo\"");
        int bots = 0;
        while ((seen = strstr(seen + 1, "\"bot-"))) bots++;
        ck_assert_int_eq(bots, 10);
    }
    const char *summary = end_swarm(&swarm);
    REQUIRE(json_value(summary, "$.loaded") > 0 && json_value(summary, "$.bytes_per_second") > 0);
    REQUIRE(json_value(summary, "$.join_seconds") > 0 &&
            json_value(summary, "$.player_updates_per_second") > 0);
    leave(&ada);
    leave(&bo);
    stop(&server.child);
}

static bool holds(const Client *client, BlockPos block) {
    return view_cell(&client->world->view, block) != CELL_UNLOADED;
}

/* The client asks for nothing here, because that would end its rest. */
TEST(on_a_busy_server_a_resting_client_still_gets_new_land_distant_changes_and_the_time) {
    char count[16];
    text_format(count, sizeof count, "%d", SNAPSHOT_BUSY_PLAYERS);
    Host server = start_server(ARGS(FLAT, CREATIVE, "--set", "mobs=off", "--set", "max_players=300", "--set",
                                    "max_per_address=0", "--set", "spawn_radius=200"));
    Client *ada = test_client_join(&server, "Ada");
    ada->controls.flying = true;
    client_set_view_distance(ada, 128);
    test_client_sync(ada, true);
    Child swarm =
        start_program("hewn-bot", ARGS("--connect", server.address, "--swarm", count, UNTIL_STOPPED));
    for (int players = 50; players <= SNAPSHOT_BUSY_PLAYERS; players += 50)
        UPDATE_UNTIL(ada, json_value(console(&server, "status") + 3, "$.players") > players);
    UPDATE_UNTIL(ada, ada->poses.server_is_busy);

    CONSOLE_OK(&server, "tp Ada 5000 60 0");
    UPDATE_UNTIL(ada, holds(ada, AT(5000, -1, 0)));
    test_client_sync(ada, true);
    REQUIRE(!holds(ada, AT(5000, -40, 0)) && holds(ada, AT(5100, 1, 0)));
    CONSOLE_OK(&server, "fill 4998 -35 -2 5002 -1 2 air");
    UPDATE_UNTIL(ada, holds(ada, AT(5000, -40, 0)));
    CONSOLE_OK(&server, "setblock 5100 0 0 base:stone");
    CONSOLE_OK(&server, "setblock 5100 1 0 base:stone");
    UPDATE_UNTIL(ada, view_cell(&ada->world->view, AT(5100, 1, 0)) != CELL_AIR);
    REQUIRE(view_cell(&ada->world->view, AT(5100, 0, 0)) == view_cell(&ada->world->view, AT(5100, 1, 0)));
    CONSOLE_OK(&server, "time 23:00");
    UPDATE_UNTIL(ada, day_time_is_night(client_days(ada)));

    client_destroy(ada);
    REQUIRE(json_value(end_swarm(&swarm), "$.dropped") == 0);
    stop(&server.child);
}

TEST(new_bots_take_the_places_of_those_that_leave) {
    Host server = start_server(ARGS(FLAT, "--set", "password=open sesame"));
    Child swarm = start_program("hewn-bot", ARGS("--connect", server.address, "--password", "open sesame",
                                                 "--swarm", "2", "--stay", "0.5", UNTIL_STOPPED));
    await_rows("SELECT count(*) FROM accounts", 5);
    const char *summary = end_swarm(&swarm);
    REQUIRE(json_value(summary, "$.left") >= 3 && json_value(summary, "$.dropped") == 0);
    stop(&server.child);
}

TEST(a_swarm_reports_the_bots_that_were_refused_or_dropped) {
    Host server = start_server(ARGS(FLAT, CREATIVE, "--set", "max_players=2"));
    Child swarm = start_program("hewn-bot", ARGS("--connect", server.address, "--swarm", "3", UNTIL_STOPPED));
    await_rows("SELECT count(DISTINCT actor) FROM journal WHERE actor LIKE 'bot-%'", 2);
    stop(&server.child);
    /* It ends by itself once no bot is left. */
    REQUIRE_CONTAINS(next_line(&swarm), "{\"asked\":3,\"joined\":2,\"dropped\":2,");
    ck_assert_int_eq(child_wait(&swarm), 0);
    REQUIRE_CONTAINS(test_read("hewn-bot.log"), "was dropped: the server is shutting down");
}

TEST(a_swarm_explains_wrong_usage) {
    REQUIRE_CONTAINS(expect_exit(2, "hewn-bot", ARGS("--connect", "127.0.0.1", "--swarm", "2")),
                     "--seconds S");
    REQUIRE_CONTAINS(expect_exit(2, "hewn-bot", ARGS("--connect", "127.0.0.1", "--stay", "2")),
                     "--swarm COUNT");
    REQUIRE_CONTAINS(
        expect_exit(2, "hewn-bot",
                    ARGS("--connect", "127.0.0.1", "--swarm", "2", "--seconds", "1", "--name", "Ada")),
        "--name is for one bot");
}
