#include "support/programs.h"

#include <stdio.h>

#define EXPECT_BLOCK(server, place, name) ck_assert_str_eq(console(server, "getblock " place), "ok " name)

TEST(a_rollback_undoes_one_player_and_keeps_what_others_built_later) {
    Host server = start_server(ARGS(FLAT, CREATIVE));
    Child ada = join(&server, "Ada"), vandal = join(&server, "Vandal");
    MUST(&ada, "place 2 0 0 base:planks");
    MUST(&ada, "place -2 0 -1 base:glass");
    MUST(&vandal, "dig 2 0 0");
    MUST(&vandal, "dig -2 0 -1");
    MUST(&vandal, "dig 3 -1 3");
    MUST(&vandal, "place 0 0 3 base:sand");
    MUST(&vandal, "place 1 0 3 base:dirt");
    MUST(&ada, "place -2 0 -1 base:red_lamp");
    MUST(&ada, "place 1 1 3 base:log");
    leave(&vandal);
    /* Another name does not hide them, nor does a restart. */
    ck_assert_int_eq(rename("data/hewn/keys/vandal.key", "data/hewn/keys/lamb.key"), 0);
    vandal = join(&server, "Lamb");
    MUST(&vandal, "place 0 0 -3 base:stone");
    leave(&vandal);
    leave(&ada);
    stop(&server.child);
    server = start_server(ARGS(CREATIVE));
    ada = join(&server, "Ada");

    REQUIRE_CONTAINS(ask(&ada, "say /rollback Lamb 10"), "only a moderator");
    REQUIRE_CONTAINS(console(&server, "rollback Lamb ten"), "error: minutes:");
    REQUIRE_CONTAINS(console(&server, "rollback Lamb 10 now"), "error: only the word preview");
    REQUIRE_CONTAINS(console(&server, "rollback Lamb 0"), "Undid 0 blocks");
    REQUIRE_CONTAINS(console(&server, "rollback Lamb 10 preview"),
                     "would undo 5 blocks of Lamb, and keep 1 ");
    EXPECT_BLOCK(&server, "2 0 0", "air");
    REQUIRE_CONTAINS(console(&server, "rollback Lamb 10"), "Undid 5 blocks of Lamb, and kept 1 ");
    ck_assert_str_eq(block_seen(&ada, 2, 0, 0), "base:planks");
    kill_now(&server.child);
    kill_now(&ada);

    server = start_server(ARGS());
    EXPECT_BLOCK(&server, "2 0 0", "base:planks");
    EXPECT_BLOCK(&server, "3 -1 3", "base:grass");
    EXPECT_BLOCK(&server, "0 0 3", "air");
    EXPECT_BLOCK(&server, "1 0 3", "air");
    EXPECT_BLOCK(&server, "0 0 -3", "air");
    EXPECT_BLOCK(&server, "-2 0 -1", "base:red_lamp");
    EXPECT_BLOCK(&server, "1 1 3", "base:log");
    REQUIRE_CONTAINS(console(&server, "history 2 0 0"), "a rollback air -> base:planks");
    REQUIRE_CONTAINS(console(&server, "rollback Lamb 10"), "Undid 0 blocks");
    stop(&server.child);
}

static void await_block(Host *server, const char *place, const char *reply) {
    while (strcmp(console(server, "getblock %s", place), reply) != 0) continue;
}

TEST(a_rollback_loses_nothing_that_others_left_on_or_in_the_players_blocks) {
    Host server = start_server(ARGS(FLAT, CREATIVE));
    Child ada = join(&server, "Ada"), gus = join(&server, "Gus");
    MUST(&gus, "place 2 0 2 base:stone");
    MUST(&ada, "place 2 1 2 base:torch");
    MUST(&gus, "place 3 0 0 base:chest");
    CONSOLE_OK(&server, "give Ada base:iron_ingot 9");
    MUST(&ada, "interact 3 0 0");
    MUST(&ada, "move hotbar:0 chest:0");
    /* His own torch, across the border of two chunks, does not save what it stands on. */
    MUST(&gus, "dig -2 -1 -2");
    MUST(&gus, "place -2 -1 -2 base:planks");
    MUST(&gus, "place -2 0 -2 base:torch");
    MUST(&ada, "place -3 0 1 base:sand");
    MUST(&gus, "dig -3 -1 1");
    await_block(&server, "-3 -1 1", "ok base:sand");

    REQUIRE_CONTAINS(console(&server, "rollback Gus 5"), "Undid 3 blocks of Gus, and kept 2 ");
    EXPECT_BLOCK(&server, "2 0 2", "base:stone");
    EXPECT_BLOCK(&server, "2 1 2", "base:torch");
    EXPECT_BLOCK(&server, "3 0 0", "base:chest");
    EXPECT_BLOCK(&server, "-2 -1 -2", "base:grass");
    EXPECT_BLOCK(&server, "-2 0 -2", "air");
    EXPECT_BLOCK(&server, "-3 -1 1", "base:grass");
    EXPECT_BLOCK(&server, "-3 0 1", "base:sand");
    leave(&ada);
    leave(&gus);
    stop(&server.child);
}

TEST(a_large_fill_is_rolled_back_exactly_and_so_is_the_rollback) {
    Host server = start_server(ARGS("--seed", "5", CREATIVE, "--set", "mobs=off"));
    Child ada = join(&server, "Ada"), bo = join(&server, "Bo");
    CONSOLE_OK(&server, "op Ada");
    CONSOLE_OK(&server, "op Bo");
    char before[64][64];
    for (int i = 0; i < 64; i++)
        text_copy(before[i], 64, console(&server, "getblock %d %d %d", 980 + i, -200 + i, i - 30));
    MUST(&ada, "say /fill 980 -200 -30 1043 -137 33 base:glass");
    MUST(&bo, "say /rollback Ada 5");
    await_chat(&bo, "Undid 262144 blocks");
    for (int i = 0; i < 64; i++)
        ck_assert_str_eq(console(&server, "getblock %d %d %d", 980 + i, -200 + i, i - 30), before[i]);
    REQUIRE_CONTAINS(console(&server, "rollback Bo 5"), "Undid 262144 blocks");
    EXPECT_BLOCK(&server, "1000 -150 0", "base:glass");
    leave(&ada);
    leave(&bo);
    stop(&server.child);
}

TEST(history_past_its_retention_is_forgotten_and_the_blocks_stay) {
    Host server = start_server(ARGS(FLAT));
    CONSOLE_OK(&server, "setblock 1 2 3 base:stone");
    CONSOLE_OK(&server, "setblock 1 2 3 base:glass");
    stop(&server.child);
    world_sql("world", "UPDATE journal SET unix_ms = unix_ms - 3 * 86400000");
    server = start_server(ARGS("--set", "history_days=0"));
    CONSOLE_OK(&server, "setblock 9 9 9 base:stone");
    REQUIRE_CONTAINS(console(&server, "history 1 2 3"), "air -> base:stone");
    stop(&server.child);

    server = start_server(ARGS("--set", "history_days=2"));
    CONSOLE_OK(&server, "setblock 9 9 9 air");
    ck_assert_str_eq(console(&server, "history 1 2 3"), "ok earlier changes are forgotten");
    stop(&server.child);
    ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM journal"), "2");
    world_sql("world", "DELETE FROM chunks");
    REQUIRE_CONTAINS(expect_exit(0, "hewn-world", ARGS("get", "world", "1", "2", "3")), "base:glass");
    expect_exit(0, "hewn-world", ARGS("check", "world"));
}

TEST(trim_drops_only_far_land_that_comes_back_the_same) {
    test_write("mods/ore/init.lua",
               "hewn.ore { block = 'base:glass', veins_per_chunk = 20, size = 8, y_max = -33 }");
    expect_exit(0, "hewn-world",
                ARGS("pregen", "world", "--seed", "3", "--box", "4000", "-64", "0", "4639", "-1", "63"));
    expect_exit(0, "hewn-world",
                ARGS("pregen", "world", "--mods", "mods", "--box", "-4000", "-64", "0", "-4000", "-64", "0"));
    Host server = start_server(ARGS());
    CONSOLE_OK(&server, "setblock 4010 -40 10 base:glass");
    CONSOLE_OK(&server, "setblock 4010 -40 10 base:planks");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("trim", "world")), "in use");
    stop(&server.child);
    char far_block[64];
    text_copy(far_block, sizeof far_block,
              expect_exit(0, "hewn-world", ARGS("get", "world", "4600", "-50", "9")));

    const char *count = "SELECT count(*) FROM chunks WHERE abs(x) > 100";
    const char *result =
        expect_exit(0, "hewn-world", ARGS("trim", "world", "--keep", "64", "--dry-run", "--json"));
    ck_assert_int_eq((int)json_value(result, "$.dropped"), 68);
    ck_assert_str_eq(world_sql("world", count), "81");
    result = expect_exit(0, "hewn-world", ARGS("trim", "world", "--keep", "64", "--json"));
    ck_assert_int_eq((int)json_value(result, "$.kept_differing"), 1);
    REQUIRE(json_value(result, "$.bytes_after") < json_value(result, "$.bytes_before"));
    ck_assert_str_eq(world_sql("world", count), "13");
    expect_exit(0, "hewn-world", ARGS("trim", "world", "--keep", "0", "--differing"));
    ck_assert_str_eq(world_sql("world", count), "2");
    world_sql("world", "UPDATE journal SET unix_ms = 1");
    expect_exit(0, "hewn-world", ARGS("trim", "world"));
    ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM journal"), "2");
    expect_exit(0, "hewn-world", ARGS("trim", "world", "--history-days", "30"));
    ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM journal"), "1");

    expect_exit(0, "hewn-world", ARGS("check", "world"));
    ck_assert_str_eq(expect_exit(0, "hewn-world", ARGS("get", "world", "4600", "-50", "9")), far_block);
    REQUIRE_CONTAINS(expect_exit(0, "hewn-world", ARGS("get", "world", "4010", "-40", "10")), "base:planks");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("trim", "nowhere")), "no world there");
}
