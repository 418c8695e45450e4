#include "common/base/clock.h"
#include "support/database.h"
#include "support/diggers.h"

enum { SWARM = 24 };

#define SHARED FLAT, CREATIVE, "--set", "max_per_address=0", "--database"

static void await_players(Host *server, int count) {
    for (double end = clock_seconds() + PATIENCE_SECONDS;
         json_value(console(server, "status") + strlen("ok "), "$.players") < count; clock_sleep(0.05))
        ck_assert_msg(clock_seconds() < end, "fewer than %d players came", count);
}

static int stored_edits_of_swarm(const Database *database) {
    return (int)strtol(database_sql(database, "SELECT count(*) FROM hewn_world_1.journal "
                                              "WHERE actor_key IS NOT NULL AND actor NOT IN ('Ada', 'Bo')"),
                       NULL, 10);
}

static void await_edits_of_all(const Database *database, const char *after_id) {
    char query[256], count[16];
    text_format(
        query, sizeof query,
        "SELECT count(DISTINCT actor_key) FROM hewn_world_1.journal WHERE id > %s AND actor NOT IN ('Ada', 'Bo')",
        after_id);
    text_format(count, sizeof count, "%d", SWARM);
    database_await(database, query, count);
}

/* The benchmark `handover` times this with 100 bots. */
TEST(a_swarm_plays_on_at_the_standby_and_no_confirmed_edit_or_gift_is_lost) {
    Database database = database_start();
    Host first = start_server(ARGS(SHARED, database.url, "--set", "spawn_radius=40"));
    Host second = {.child = start_program("hewn-server", ARGS("--world", "second", "--bind", "127.0.0.1",
                                                              "--port", "0", SHARED, database.url))};
    ck_assert_str_eq(next_line(&second.child), "standing by");
    char count[16];
    text_format(count, sizeof count, "%d", SWARM);
    Child swarm = start_program("hewn-bot", ARGS("--connect", first.address, "--swarm", count, "--seconds",
                                                 "400", "--view-distance", "64"));
    await_edits_of_all(&database, "0");
    Diggers diggers = diggers_start(&first, 100);
    diggers_step(&diggers);
    ck_assert_str_eq(next_line(&first.child), "ok");
    CONSOLE_OK(&first, "give Ada base:iron_helmet 2");
    stop(&first.child);
    REQUIRE(child_await_address(&second.child, PATIENCE_SECONDS, second.address, sizeof second.address));
    await_players(&second, SWARM + DIGGER_BOTS);
    char last_id[32];
    text_copy(last_id, sizeof last_id, database_sql(&database, "SELECT max(id) FROM hewn_world_1.journal"));
    await_edits_of_all(&database, last_id);

    child_ask_to_stop(&swarm);
    const char *tally = next_line(&swarm);
    REQUIRE(json_value(tally, "$.joined") == SWARM && json_value(tally, "$.dropped") == 0);
    REQUIRE(json_value(tally, "$.reconnects") >= SWARM);
    ck_assert_int_ge(stored_edits_of_swarm(&database), (int)json_value(tally, "$.edits_ok"));
    leave(&swarm);
    diggers_stop(&diggers);
    Ledger ledger = {0};
    diggers_note(&diggers, &ledger);
    ledger_require(&ledger, &second);
    ARRAY_FREE(ledger.dug);
    Child ada = join(&second, "Ada");
    ck_assert_int_eq(count_in(ask(&ada, "bag"), "", "base:iron_helmet"), 2);
    leave(&ada);
    stop(&second.child);
    database_stop(&database);
}
