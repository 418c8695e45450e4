#include "server/game/mod_data.h"
#include "server/game/sign_store.h"
#include "support/programs.h"
#include "support/test_mod.h"

static const char MOD[] = "hewn.block { name = 'box', texture = 'stone.png', hardness = 0, use = 'chest',\n"
                          "  on_dig = function(e) note(hewn.get_block_data(e.x, e.y, e.z, 'n'))\n"
                          "    hewn.set_block_data(e.x, e.y, e.z, 'n', 9) end }";

static TestGame test;
static Player *ada;

static void begin(void) {
    test = test_mod_open(MOD);
    ada = test_game_join(&test, "Ada");
}

TEST(values_come_back_as_they_were_after_a_restart_and_a_time_without_their_mod) {
    begin();
    LUA_RUNS(&test,
             "local v = { 1, 2.0, math.mininteger, 'a\\0\\255', [true] = false, [0.5] = { deep = { '' } } } "
             "hewn.set_data('v', v) hewn.set_player_data('Ada', 'v', v) "
             "hewn.set_block(-33, 0, 0, 'box') hewn.set_block_data(-33, 0, 0, 'v', v) "
             "hewn.set_data('gone', 1) hewn.set_data('gone', nil) hewn.set_data('off', false)");
    test_game_close(&test);
    test = test_game_open("world");
    test_game_join(&test, "Ada");
    test_game_cell(&test, AT(-33, 0, 0));
    test_game_close(&test);

    test = test_mod_open(MOD);
    test_game_cell(&test, AT(-33, 0, 0));
    LUA_RUNS(
        &test,
        "for _, v in ipairs { hewn.get_data('v'), hewn.get_player_data('ada', 'v'), "
        "                     hewn.get_block_data(-33, 0, 0).v } do "
        "  note(v[1], v[2], v[3] == math.mininteger, v[4] == 'a\\0\\255', v[true], #v[0.5].deep[1]) end");
    NOTED(&test, "1 2.0 true true false 0|1 2.0 true true false 0|1 2.0 true true false 0");
    LUA_GIVES(&test,
              "local n = 0 for _ in pairs(hewn.get_data()) do n = n + 1 end "
              "return n, hewn.get_data('off'), hewn.get_data('gone'), hewn.get_player_data('Ada', 'off')",
              "2 false nil nil");
    test_game_close(&test);
}

TEST(a_renamed_mod_keeps_its_blocks_items_creatures_and_data) {
    test_write(
        "mods/old/init.lua",
        "hewn.block { name = 'box', texture = 'log.png', shape = 'pillar' } hewn.item { name = 'key' }\n"
        "hewn.block { name = 'mist', no_item = true } hewn.creature { name = 'imp', speed = 0 }\n"
        "hewn.command { name = 'build', run = function()\n"
        "  hewn.set_block(2, 0, 0, 'box[x]') hewn.set_block(3, 0, 0, 'mist') hewn.spawn(4, 0, 4, 'imp') hewn.give('Ada', 'key')\n"
        "  for _, key in ipairs { 'a', 'b', 'c' } do\n"
        "    hewn.set_data(key, 1) hewn.set_player_data('Ada', key, 1) hewn.set_block_data(2, 0, 0, key, 1) end end }");
    begin();
    REQUIRE_OK(test.game->hooks.table->run_command(test.game->hooks.mods, 1, NULL, "", &error));
    RUN_UNTIL(&test, 9, test_count_creatures(&test, "old:imp"));
    test_game_close(&test);

    folder_remove("mods/old");
    test_write("mods/m/mod.ini", "former_names = old");
    test = test_mod_open(
        "hewn.block { name = 'box', texture = 'log.png', shape = 'pillar' } hewn.item { name = 'pin' }\n"
        "hewn.block { name = 'mist', no_item = true } hewn.creature { name = 'imp', speed = 0 }\n"
        "hewn.renamed('key', 'pin')");
    test_game_join(&test, "Ada");
    RUN_UNTIL(&test, 9, test_count_creatures(&test, "m:imp"));
    LUA_GIVES(&test, "return hewn.count('Ada', 'pin'), hewn.get_block(3, 0, 0), hewn.get_block(2, 0, 0)",
              "1 m:mist m:box x");
    LUA_RUNS(
        &test,
        "for key, value in pairs { b = 2, c = false } do value = value or nil "
        "hewn.set_data(key, value) hewn.set_player_data('Ada', key, value) hewn.set_block_data(2, 0, 0, key, value) end");
    LUA_RUNS(
        &test,
        "for _, all in ipairs { hewn.get_data(), hewn.get_player_data('Ada'), hewn.get_block_data(2, 0, 0) } do "
        "note(all.a, all.b, all.c) end note(hewn.get_data('a'), hewn.get_data('b'), hewn.get_block_data(2, 0, 0, 'a'))");
    NOTED(&test, "1 2 nil|1 2 nil|1 2 nil|1 2 1");
    test_game_close(&test);
}

TEST(data_is_private_to_its_mod) {
    test_write("mods/other/init.lua",
               "hewn.on('join', function(e) hewn.set_data('k', 1) hewn.set_player_data(e.player, 'k', 1)\n"
               "  hewn.set_block_data(0, -1, 0, 'k', 1) end)\n"
               "hewn.on('leave', function() hewn.announce(hewn.get_block_data(0, -1, 0, 'k')) end)");
    begin();
    LUA_GIVES(
        &test,
        "return next(hewn.get_data()), hewn.get_player_data('Ada', 'k'), next(hewn.get_block_data(0, -1, 0))",
        "nil nil nil");
    LUA_RUNS(&test, "hewn.set_block_data(0, -1, 0, 'k', 2)");
    test.game->events.count = 0;
    game_leave(test.game, ada);
    ck_assert_str_eq(test.game->events.items[0].message.text, "1");
    test_game_close(&test);
}

TEST(block_data_lies_beside_a_chest_s_or_a_sign_s_and_goes_with_its_block) {
    begin();
    LUA_RUNS(&test, "hewn.set_block(2, 0, 0, 'box') hewn.set_block_data(2, 0, 0, 'n', 7) "
                    "hewn.set_block(3, 0, 3, 'base:sign') hewn.set_block_data(3, 0, 3, 'n', 8)");
    sign_store_write(test.game, AT(3, 0, 3), "hello");
    test_put(&test, ada, PLACE_BAG, "base:iron_ingot", 5);
    ACCEPTED(TEST_CLICK(&test, ada, AT(2, 0, 0)));
    ACCEPTED(TEST_MOVE(&test, ada, PLACE_BAG, PLACE_CHEST, 5));
    test_game_close(&test);

    begin();
    LUA_GIVES(&test, "hewn.set_block(3, 0, 3, 'base:sign', 'east') return hewn.get_block_data(3, 0, 3, 'n')",
              "8");
    char text[SIGN_TEXT_SIZE];
    sign_store_read(test.game->world, AT(3, 0, 3), text);
    ck_assert_str_eq(text, "hello");
    ACCEPTED(TEST_DIG(&test, ada, AT(2, 0, 0)));
    NOTED(&test, "7");
    ck_assert_int_eq(test_carried(&test, ada, "base:iron_ingot"), 5);
    LUA_GIVES(
        &test,
        "hewn.fill(3, 0, 3, 4, 0, 4, 'box') return hewn.get_block_data(2, 0, 0, 'n'), hewn.get_block_data(3, 0, 3, 'n')",
        "nil nil");
    test_game_close(&test);
    ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM mod_block_data"), "0");
}

TEST(what_cannot_be_stored_is_refused_and_leaves_the_old_value) {
    begin();
    LUA_RUNS(&test, "hewn.set_data('k', 1) big = ('x'):rep(60000)");
    LUA_FAILS(&test, "hewn.set_data('k', { { note } })", "a function cannot be stored");
    LUA_FAILS(&test, "local t = {} t.t = t hewn.set_data('k', t)", "holds itself");
    LUA_FAILS(&test, "hewn.set_data('k', { [{}] = 1 })", "a table as a key");
    LUA_FAILS(&test, "hewn.set_data('k', { big, big })", "more than 64 KiB");
    LUA_FAILS(&test, "local t = {} for i = 1, 15 do t = { t, t, t, t, t, t } end hewn.set_data('k', t)",
              "64 KiB");
    LUA_FAILS(&test, "hewn.set_data(('k'):rep(64), 1)", "1 to 63 bytes");
    LUA_GIVES(&test, "return hewn.get_data('k')", "1");
    LUA_FAILS(&test, "for i = 1, 2 do hewn.set_block_data(0, -1, 0, 'k' .. i, big) end",
              "a block may hold 64 KiB");
    LUA_FAILS(&test, "for i = 1, 99 do hewn.set_block_data(i % 10, -2, i // 10, 'k', big) end",
              "may hold 4 MiB");
    test_game_close(&test);
}

TEST(a_mod_s_data_has_a_limit_and_removing_some_makes_room) {
    static const uint8_t BYTES[MOD_TOTAL_MAX / 2];
    test = test_game_open("world");
    Span half = {BYTES, sizeof BYTES};
    ModKey first = {"m", .name = "a"}, second = {"m", true, {{1}}, "b"};
    REQUIRE_OK(mod_data_set(test.game, &first, half, &error));
    REQUIRE_ERROR(mod_data_set(test.game, &second, half, &error), "32 MiB");
    REQUIRE_OK(mod_data_set(test.game, &first, (Span){0}, &error));
    REQUIRE_OK(mod_data_set(test.game, &second, half, &error));
    mod_data_swap_owners(test.game, &(PlayerKey){{2}}, &second.owner);
    REQUIRE(!mod_data_seek(test.game->mod_data, &second, 0));
    second.owner.bytes[0] = 2;
    REQUIRE(mod_data_seek(test.game->mod_data, &second, 0));
    mod_records_free(&writer_batch(test.game->parts.writer)->mod_data);
    test_game_close(&test);
}

static bool (*real_commit)(Store *, const Batch *, Error *);
static _Atomic bool disk_is_full;

static bool commit(Store *store, const Batch *batch, Error *error) {
    return disk_is_full ? FAIL(error, "the disk is full") : real_commit(store, batch, error);
}

TEST(nothing_piles_up_while_the_disk_fails) {
    test = test_mod_open("hewn.every(0, function() hewn.set_data('n', (hewn.get_data('n') or 0) + 1) end)");
    Writer *writer = test.game->parts.writer;
    real_commit = test.folder->store->commit;
    test.folder->store->commit = commit;
    disk_is_full = true;
    test_game_run(&test, 20);
    ck_assert_int_eq(writer_backlog(writer), 1);
    LUA_FAILS(&test, "hewn.set_data('k', 1)", "the disk is full");
    LUA_GIVES(&test, "return hewn.get_data('n')", "1");
    disk_is_full = false;
    test_game_close(&test);
    ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM mod_data"), "1");
}

TEST(damaged_data_is_left_out_and_found_by_the_check) {
    begin();
    LUA_RUNS(&test, "hewn.set_data('a', 1) hewn.set_data('b', 2) hewn.set_block_data(0, -1, 0, 'a', 3)");
    test_game_close(&test);
    expect_exit(0, "hewn-world", ARGS("check", "world"));
    world_sql("world", "UPDATE mod_data SET key = 'c' WHERE key = 'b'");
    expect_exit(1, "hewn-world", ARGS("check", "world"));
    world_sql("world", "UPDATE mod_block_data SET data = x'00'");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("check", "world")), "chunk 0 -1 0 is damaged");
    begin();
    LUA_GIVES(&test, "return hewn.get_data('a'), hewn.get_data('c'), hewn.get_block_data(0, -1, 0, 'a')",
              "1 nil nil");
    test_game_close(&test);
}
