#include "common/base/clock.h"
#include "common/base/random.h"
#include "support/diggers.h"
#include "support/saved_worlds.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

static int from_environment(const char *name, int fallback) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : fallback;
}

/* Most of a start is over within a few hundredths of a second, so most of these kills come early. */
static void kill_in_the_first_second(Random *random) {
    Child early = start_program("hewn-server",
                                ARGS("--world", "world", "--bind", "127.0.0.1", "--port", "0", CREATIVE));
    clock_sleep(pow(random_unit(random), 4));
    kill(early.id, SIGKILL);
    ck_assert_int_eq(child_wait(&early), 128 + SIGKILL);
}

static void kill_under_edits(Random *random, int site, Ledger *ledger) {
    Host server = start_server(ARGS(CREATIVE));
    Diggers diggers = diggers_start(&server, site);
    for (int steps = random_between(random, 1, 12); steps > 0; steps--) diggers_step(&diggers);
    clock_sleep(random_unit(random) * 0.07);
    kill(server.child.id, SIGKILL);
    diggers_drain_console(&diggers);
    ck_assert_int_eq(child_wait(&server.child), 128 + SIGKILL);
    diggers_stop(&diggers);
    diggers_note(&diggers, ledger);
}

/* `make crash-test` runs this with more kills and other seeds. */
TEST(every_confirmed_edit_survives_kills_at_random_moments) {
    Random random = {(uint64_t)from_environment("HEWN_KILL_SEED", 13)};
    int kills = from_environment("HEWN_KILLS", 8);
    Host server = start_server(ARGS(FLAT));
    stop(&server.child);
    Ledger ledger = {0};
    for (int round = 0; round < kills; round++) {
        if (round % 4 == 3) kill_in_the_first_second(&random);
        else kill_under_edits(&random, round, &ledger);
        /* The check works on a copy, so that the next server has to recover the log by itself. */
        folder_remove("copy");
        expect_exit(0, "/cp", ARGS("-R", "world", "copy"));
        require_intact("copy");
    }
    server = start_server(ARGS());
    ledger_require(&ledger, &server);
    ck_assert_str_eq(console(&server, "getblock 16 -1 16"), "ok base:grass");
    stop(&server.child);
    if (getenv("HEWN_KILLS")) printf("%d kills, %zu confirmed edits\n", kills, ledger.dug.count);
    ARRAY_FREE(ledger.dug);
}

TEST(a_kill_while_the_world_is_being_made_leaves_one_that_opens) {
    Random random = {14};
    for (int round = 0; round < 15; round++) {
        folder_remove("world");
        Child early = start_program(
            "hewn-server", ARGS("--world", "world", "--bind", "127.0.0.1", "--port", "0", "--seed", "1"));
        while (!file_exists("world")) clock_sleep(0.0002);
        clock_sleep(random_unit(&random) * random_unit(&random) * 0.04);
        kill_now(&early);
        Host server = start_server(ARGS("--seed", "1"));
        ck_assert_str_eq(console(&server, "getblock 0 900 0"), "ok air");
        stop(&server.child);
        require_intact("world");
    }
}

static void limit_file_size(const Host *server, rlim_t bytes) {
    struct rlimit limit;
    REQUIRE(prlimit(server->child.id, RLIMIT_FSIZE, NULL, &limit) == 0);
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    REQUIRE(prlimit(server->child.id, RLIMIT_FSIZE, &limit, NULL) == 0);
}

TEST(a_full_disk_harms_nothing_and_edits_are_refused_until_there_is_room) {
    Host server = start_server(ARGS(CREATIVE, FLAT));
    Child ada = join(&server, "Ada");
    MUST(&ada, "wait");
    MUST(&ada, "place 2 0 0 base:planks");
    limit_file_size(&server, 4096);
    REQUIRE_CONTAINS(ask(&ada, "place 2 1 0 base:glass"), "\"ok\":false");
    REQUIRE_CONTAINS(ask(&ada, "dig 2 0 0"), "the server cannot save");
    REQUIRE_CONTAINS(console(&server, "setblock 5 5 5 base:log"), "error: the server cannot save");
    ck_assert_str_eq(block_seen(&ada, 2, 0, 0), "base:planks");
    MUST(&ada, "press back 0.2");
    MUST(&ada, "say /spawn");
    require_intact("world");

    limit_file_size(&server, RLIM_INFINITY);
    await_chat(&ada, "can save again");
    MUST(&ada, "place 3 0 0 base:log");
    leave(&ada);
    kill_now(&server.child);
    require_intact("world");
    ck_assert_str_eq(expect_exit(0, "hewn-world", ARGS("get", "world", "2", "0", "0")), "base:planks\n");
    ck_assert_str_eq(expect_exit(0, "hewn-world", ARGS("get", "world", "3", "0", "0")), "base:log\n");
    ck_assert_str_eq(expect_exit(0, "hewn-world", ARGS("get", "world", "5", "5", "5")), "air\n");
}

TEST(a_second_server_on_one_world_is_refused) {
    Host server = start_server(ARGS(FLAT));
    REQUIRE_CONTAINS(
        expect_exit(1, "hewn-server", ARGS("--world", "world", "--bind", "127.0.0.1", "--port", "0")),
        "in use by another server");
    REQUIRE_CONTAINS(
        expect_exit(1, "hewn-world", ARGS("pregen", "world", "--box", "0", "0", "0", "0", "0", "0")),
        "in use by another server");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-server",
                                 ARGS("--world", "other", "--bind", "127.0.0.1", "--port",
                                      strchr(server.address, ':') + 1)),
                     "is another server running there?");
    CONSOLE_OK(&server, "setblock 0 0 0 base:log");
    stop(&server.child);
}

TEST(a_damaged_chunk_is_reported_kept_aside_and_rebuilt) {
    Host server = start_server(ARGS(FLAT));
    CONSOLE_OK(&server, "fill 30 -1 3 33 -1 3 base:planks");
    stop(&server.child);
    world_sql("world", "UPDATE chunks SET data = x'badbad' WHERE x = 0 AND y = -1 AND z = 0");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("check", "world")), "chunk 0 -1 0 is damaged");

    server = start_server(ARGS());
    Child ada = join(&server, "Ada");
    ck_assert_str_eq(block_seen(&ada, 31, -1, 3), "base:planks");
    ck_assert_str_eq(block_seen(&ada, 32, -1, 3), "base:planks");
    MUST(&ada, "dig 2 -1 2");
    leave(&ada);
    stop(&server.child);
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "chunk 0 -1 0 is damaged");
    ck_assert_str_eq(world_sql("world", "SELECT group_concat(hex(data)) FROM damaged_chunks"), "BADBAD");
    require_intact("world");
}

TEST(a_damaged_page_of_chunks_loses_no_edit_and_the_world_plays_on) {
    Host server = start_server(ARGS(CREATIVE, FLAT));
    CONSOLE_OK(&server, "setblock 2 0 2 base:planks");
    stop(&server.child);
    long page =
        strtol(world_sql("world", "SELECT rootpage FROM sqlite_schema WHERE name = 'chunks'"), NULL, 10);
    long page_size = strtol(world_sql("world", "PRAGMA page_size"), NULL, 10);
    Buffer file = {0};
    REQUIRE_OK(file_read("world/world.sqlite", &file, &error));
    memset(file.data + (page - 1) * page_size, 0, (size_t)page_size);
    REQUIRE_OK(file_write("world/world.sqlite", buffer_span(&file), &error));
    buffer_free(&file);
    ck_assert_str_eq(json_text(expect_exit(1, "/sh",
                                           ARGS("-c", "\"$0\" check world --json 2>check.log",
                                                path_of_program("../bin/hewn-world").text)),
                               "$.ok"),
                     "0");

    server = start_server(ARGS(CREATIVE));
    Child ada = join(&server, "Ada");
    MUST(&ada, "press back 0.2");
    MUST(&ada, "place 2 1 2 base:glass");
    leave(&ada);
    stop(&server.child);
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "hewn-world repair");
    server = start_server(ARGS(CREATIVE));
    ck_assert_str_eq(console(&server, "getblock 2 0 2"), "ok base:planks");
    ck_assert_str_eq(console(&server, "getblock 2 1 2"), "ok base:glass");
    stop(&server.child);

    expect_exit(0, "hewn-world", ARGS("repair", "world"));
    require_intact("world");
    ck_assert_str_eq(stored_block("world", 2, 1, 2), "base:glass");
}

TEST(once_stop_is_answered_the_world_is_closed) {
    Host server = start_server(ARGS(FLAT));
    Child ada = join(&server, "Ada");
    kill_now(&ada);
    CONSOLE_OK(&server, "stop");
    REQUIRE(!file_exists("world/world.sqlite-wal"));
    Host next = start_server(ARGS());
    leave(&server.child);
    stop(&next.child);
}

TEST(explored_land_stays_and_a_block_outlives_its_mod) {
    test_write("mods/gems/init.lua",
               "hewn.block { name = 'ruby' }\n"
               "hewn.terrain { stone = 'ruby', soil = 'ruby', turf = 'ruby', water = 'ruby' }");
    test_write("others/aaa/init.lua", "hewn.block { name = 'opal' }");
    Host server = start_server(ARGS(CREATIVE, FLAT, "--mods", "mods"));
    ck_assert_str_eq(console(&server, "getblock 1 -1 1"), "ok gems:ruby");
    stop(&server.child);

    server = start_server(ARGS(CREATIVE, "--mods", "others"));
    Child ada = join(&server, "Ada");
    ck_assert_str_eq(block_seen(&ada, 1, -1, 1), "gems:ruby");
    ck_assert_str_eq(block_seen(&ada, -1, -1, 1), "base:grass");
    REQUIRE_CONTAINS(ask(&ada, "place 2 0 2 gems:ruby"), "cannot be placed");
    MUST(&ada, "dig 2 -1 2");
    MUST(&ada, "place 2 -1 2 aaa:opal");
    leave(&ada);
    stop(&server.child);

    server = start_server(ARGS(CREATIVE, "--mods", "others", "--mods", "mods"));
    ck_assert_str_eq(console(&server, "getblock 1 -1 1"), "ok gems:ruby");
    ck_assert_str_eq(console(&server, "getblock 2 -1 2"), "ok aaa:opal");
    CONSOLE_OK(&server, "setblock 1 0 1 gems:ruby");
    stop(&server.child);
}
