#include "server/game/errands.h"
#include "server/game/sky.h"
#include "support/test_mod.h"
#include "support/test_mods.h"

static TestGame test;
static Player *ada;

static void begin(void) {
    test = test_mod_open(
        "hewn.block { name = 'pad', texture = 'stone.png' } hewn.item { name = 'gem', stack_size = 10 }");
    ada = test_join_bare(&test, "Ada");
}

TEST(blocks_are_read_and_written_with_their_variants) {
    begin();
    LUA_GIVES(&test, "hewn.set_block(-0.5, 3.9, -1, 'pad') return hewn.get_block(-1, 3, -1)", "m:pad ");
    LUA_GIVES(&test, "hewn.set_block(1, 3, 1, 'base:log') return hewn.get_block(1, 3, 1)", "base:log y");
    LUA_GIVES(&test, "hewn.set_block(2, 3, 1, hewn.get_block(1, 3, 1)) return hewn.get_block(2, 3, 1)",
              "base:log y");
    LUA_GIVES(&test, "hewn.set_block(1, 3, 1, 'base:log[x]') return hewn.get_block(1, 3, 1)", "base:log x");
    LUA_GIVES(&test,
              "hewn.set_block(1, 3, 1, 'base:furnace', 'east') hewn.switch(1, 3, 1, true) "
              "return hewn.switch(2, 3, 1, true), hewn.get_block(1, 3, 1)",
              "false base:furnace east,on");
    LUA_GIVES(&test, "hewn.set_time(6.5) return string.format('%.2f %d', hewn.get_time())", "6.50 0");
    LUA_GIVES(&test, "return hewn.clock() > 1e9", "true");
    test_game_close(&test);
}

TEST(regions_cross_chunk_borders_and_are_bounded) {
    begin();
    LUA_RUNS(&test, "hewn.fill(1, 5, 1, -1, 5, -1, 'pad') "
                    "hewn.set_blocks(-1, 5, -1, 0, 5, 0, { 'air', false, 'base:log[x]', 'base:log[x]' })");
    LUA_GIVES(&test, "return table.concat(hewn.get_blocks(-1, 5, -1, 1, 6, 0), ' ', 1, 7)",
              "air m:pad m:pad base:log[x] base:log[x] m:pad air");
    LUA_FAILS(&test, "hewn.set_blocks(0, 7, 0, 1, 7, 0, { 'pad', 'pda' })", "did you mean \"m:pad\"?");
    LUA_GIVES(&test, "return (hewn.get_block(0, 7, 0))", "air");
    LUA_FAILS(&test, "hewn.set_blocks(0, 7, 0, 1, 7, 0, { 'pad' })", "a box of 2 blocks, but a list of 1");
    LUA_FAILS(&test, "hewn.set_blocks(0, 7, 0, 1, 7, 0, { 'pad', 3 })", "blocks[2], not a number");
    LUA_FAILS(&test, "hewn.get_blocks(0, 0, 0, 32, 31, 31)", "33792 blocks, and the limit is 32768");
    LUA_FAILS(&test, "hewn.fill(-2e9, -2e9, -2e9, 2e9, 2e9, 2e9, 'air')", "the limit is 512");
    LUA_FAILS(&test, "for i = 1, 1025 do hewn.fill(0, 9, 0, 1, 9, 0, 'air') end", "the 65536 changes");
    LUA_FAILS(&test, "for i = 1, 1001 do hewn.tell('Ada', i) end", "the 1000 lines");
    test_game_close(&test);
}

TEST(writes_to_land_that_is_not_loaded_wait_in_order) {
    begin();
    LUA_GIVES(
        &test,
        "F = 1000000000 hewn.fill(F - 1, 0, -F, F, 0, -F, 'base:stone') hewn.set_block_data(F, 0, -F, 'lost', 1) "
        "hewn.set_block(F, 0, -F, 'pad') hewn.set_block_data(F, 0, -F, 'kept', 2) hewn.drop(F, 2, -F, 'gem', 25) "
        "hewn.load(F - 1, 0, -F, F, 0, -F, function() "
        "  local data = hewn.get_block_data(F, 0, -F) "
        "  note(data.lost, data.kept, table.unpack(hewn.get_blocks(F - 1, 0, -F, F, 0, -F))) end) "
        "return hewn.get_block(F, 0, -F), hewn.get_blocks(F, 0, -F, F, 0, -F), hewn.get_block_data(F, 0, -F)",
        "nil nil nil");
    ck_assert_int_eq(errands_progress(test.game, 0, errands_mark(test.game)), PRESENCE_LOADING);
    test_game_run(&test, 2);
    NOTED(&test, "nil 2 base:stone m:pad");
    ck_assert_int_eq(drops_count(test.game, test_item(&test, "m:gem")), 25);

    LUA_RUNS(&test, "hewn.set_block(-7000, 0, 0, 'pad')");
    test_game_close(&test);
    begin();
    ck_assert_int_eq(test_game_cell(&test, AT(-7000, 0, 0)), test_block(&test, "m:pad"));
    test_game_close(&test);
}

TEST(only_so_much_may_wait_for_land) {
    begin();
    for (int i = 0; i < 2; i++)
        LUA_RUNS(&test, "for i = 1, 1024 do hewn.fill(9000, 0, 0, 9001, 0, 0, 'pad') end");
    LUA_FAILS(&test, "hewn.set_block(9000, 0, 0, 'air')", "use hewn.load first");
    test_game_settle(&test);
    LUA_RUNS(&test, "hewn.set_block(-9000, 0, 0, 'air')");
    test_game_close(&test);
}

TEST(wrong_arguments_name_the_function_the_argument_and_the_remedy) {
    static const char *const CASES[][2] = {
        {"hewn.set_block(1, 2, nil, 'air')",
         "typed:1: hewn.set_block(x, y, z, block, variant) needs a number for \"z\", not nil"},
        {"hewn.get_block({ x = 1 })", "needs a number for \"x\", not a table"},
        {"hewn.get_block(0, 0 / 0, 0)", "needs \"y\" between -2000000000 and 2000000000"},
        {"hewn.set_block(0, 0, 0, 'stone')", "did you mean \"base:stone\"?"},
        {"hewn.set_block(0, 0, 0, 'base:log', 'up')", "has a wrong \"variant\""},
        {"hewn.give('Ada', 'gme')", "did you mean \"m:gem\"?"},
        {"hewn.give('Ada', 'gem', 1.5)", "a whole number for \"count\""},
        {"hewn.give('Eve', 'gem')", "nobody called \"Eve\""},
        {"hewn.give('Bo', 'gem')", "Bo is not on the server"},
        {"hewn.tell(nil, 'x')", "which the console lacks"},
        {"hewn.get_slot('Ada', 'chest:0')", "does not carry"},
        {"hewn.set_slot('Ada', 'head', 'gem')", "has a wrong \"item\""},
        {"hewn.set_slot('Ada', 'bag:0', 'gem', 11)", "between 0 and 10"},
        {"hewn.set_mode('Ada', 'god')", "creative"},
        {"hewn.play_sound_to('Ada', 'gong.wav')", "gong.wav"},
        {"hewn.after(-1, note)", "\"seconds\" between 0"},
        {"hewn.every(1)", "a function for \"callback\", not nil"},
        {"hewn.set_data('a\\0b', 1)", "no control characters"},
        {"hewn.on('dig', note)", "mod loads"}};
    begin();
    game_leave(test.game, test_game_join(&test, "Bo"));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) LUA_FAILS(&test, CASES[i][0], CASES[i][1]);
    test_game_close(&test);
}

TEST(mistakes_in_callbacks_and_commands_are_found_at_loading) {
    static const char *const CASES[][2] = {
        {"hewn.on('jion', print)", "join"},
        {"hewn.before('join', print)", "place"},
        {"hewn.get_data('a')", "init.lua:1: hewn.get_data(key) needs a running world"},
        {"hewn.block { name = 'a', texture = 'stone.png', on_dig = 3 }", "a function for \"on_dig\""},
        {"hewn.command { name = 'give', run = print }", "one of the game's own"},
        {"hewn.command { name = '/a', run = print }", "without the slash"},
        {"hewn.command { name = 'a' }", "needs the field \"run\""},
        {"for i = 1, 2 do hewn.command { name = 'a', run = print } end",
         "the first is the command at mods/gems/init.lua:1"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        REQUIRE_ERROR(test_mods_load(CASES[i][0], &error), CASES[i][1]);
}

TEST(a_mod_moves_hurts_heals_and_reads_a_player) {
    begin();
    ada->stance = (MoveInput){0, angle_from_degrees(90), angle_from_degrees(-45)};
    LUA_GIVES(
        &test,
        "local p = hewn.get_player('ADA') "
        "return p.name, p.x, p.y, p.yaw, p.pitch, p.max_health, p.mode, p.operator, p.aim.x, p.aim.block",
        "Ada 0.5 0.0 90.0 -45.0 100 survival false 2 base:grass");
    LUA_GIVES(
        &test,
        "return hewn.get_player('Eve'), hewn.hurt('Ada', 30), hewn.heal('Ada', 5), hewn.heal('Ada', 99)",
        "nil 30 5 25");
    LUA_RUNS(&test, "hewn.teleport('Ada', -1e9, 0, 7)");
    RUN_UNTIL(&test, 5, !ada->arrival.pending);
    REQUIRE(ada->body.position.x == -1e9 && ada->body.position.z == 7);
    LUA_GIVES(&test,
              "hewn.set_mode('Ada', 'creative') return hewn.hurt('Ada', 9), hewn.get_player('Ada').mode",
              "0 creative");
    LUA_GIVES(&test,
              "hewn.set_mode('Ada', 'default') return hewn.hurt('Ada', 999, 'lost'), hewn.heal('Ada', 5)",
              "100 0");
    ck_assert_str_eq(ada->character.death, "Ada lost.");
    test_game_close(&test);
}

TEST(a_mod_gives_and_takes_exactly) {
    begin();
    LUA_GIVES(&test, "hewn.give('Ada', 'gem', 345) return hewn.count('Ada', 'gem')", "330");
    ck_assert_int_eq(drops_count(test.game, ITEM_NONE), 15);
    LUA_GIVES(&test,
              "return hewn.take('Ada', 'gem', 331), hewn.take('Ada', 'gem', 12), hewn.count('Ada', 'gem')",
              "false true 318");
    LUA_GIVES(&test, "return hewn.get_slot('Ada', 'main_hand')", "nil 0");
    LUA_GIVES(&test,
              "hewn.set_slot('Ada', 'head', 'base:iron_helmet') hewn.set_slot('Ada', 'bag:5', nil) "
              "return hewn.count('Ada', 'gem'), hewn.get_slot('Ada', 'head')",
              "308 base:iron_helmet 1");
    ck_assert_int_eq(test_last_sent(&test, ada, MSG_BAG)->bag.bag.slots[PLACE_HEAD].count, 1);
    test_game_close(&test);
}

TEST(lines_and_sounds_reach_those_they_are_for) {
    begin();
    Player *bo = test_join_bare(&test, "Bo");
    test_move(&test, bo, POINT(200, 0, 0));
    test.game->events.count = 0;
    LUA_RUNS(&test,
             "hewn.tell('Ada', '%s\\n') hewn.announce(7) hewn.play_sound(1, 2, 3, 'click_1.wav', 0.5)");
    ck_assert_str_eq(test_last_sent(&test, ada, MSG_CHAT)->text, "%s ");
    ck_assert_str_eq(test_last_sent(&test, &(Player){0}, MSG_CHAT)->text, "7");
    SoundMessage sound = test_last_sent(&test, ada, MSG_SOUND)->sound;
    REQUIRE(!strcmp(sound.name, "click_1.wav") && sound.position.z == 3 && sound.volume_percent == 50);
    REQUIRE(!test_last_sent(&test, bo, MSG_SOUND) && !test_last_sent(&test, bo, MSG_CHAT));
    LUA_RUNS(&test, "hewn.play_sound_to('Bo', 'click_1.wav')");
    REQUIRE(!test_last_sent(&test, bo, MSG_SOUND)->sound.has_position);
    test_game_close(&test);
}

TEST(sky_heights_follow_a_block_that_a_reload_makes_clear_or_opaque) {
    begin();
    Sky *sky = world_sky(test.game->world);
    LUA_RUNS(&test, "hewn.set_block(3, 9, 3, 'pad')");
    test_mod_reload(&test, "hewn.block { name = 'pad', texture = 'glass.png', draw = 'cutout' }");
    RUN_UNTIL(&test, 5, !sky_is_scanning(sky, NULL));
    ck_assert_int_eq(sky_height(sky, AT(3, 0, 3)), 0);
    test_mod_reload(&test, "hewn.block { name = 'pad', texture = 'stone.png' }");
    RUN_UNTIL(&test, 5, !sky_is_scanning(sky, NULL));
    ck_assert_int_eq(sky_height(sky, AT(3, 0, 3)), 10);
    test_game_close(&test);
}
