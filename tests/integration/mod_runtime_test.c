#include "support/programs.h"

#include <stdlib.h>

TEST(the_ruby_of_the_smallest_sample_grows_glass_across_a_chunk_border) {
    Buffer png = {0};
    REQUIRE_OK(file_read(path_of_asset("textures/stone.png").text, &png, &error) &&
               folder_create("mods/gems/textures", &error) &&
               file_write("mods/gems/textures/ruby.png", buffer_span(&png), &error));
    buffer_free(&png);
    test_write(
        "mods/gems/init.lua",
        "hewn.block {\n"
        "  name = \"ruby\", title = \"Ruby\", texture = \"ruby.png\", hardness = 3, light = { 15, 2, 2 },\n"
        "  on_place = function(event) hewn.set_block(event.x, event.y + 1, event.z, \"base:glass\") end,\n"
        "}\n");
    Host server = start_server(ARGS(FLAT, CREATIVE, "--mods", "mods"));
    Child ada = join(&server, "Ada");
    MUST(&ada, "dig 2 -1 0");
    MUST(&ada, "place 2 -1 0 gems:ruby");
    ck_assert_str_eq(json_text(ask(&ada, "get 2 0 0"), "$.block"), "base:glass");
    REQUIRE_CONTAINS(console(&server, "history 2 0 0"), "the mod gems");
    leave(&ada);
    stop(&server.child);
}

TEST(an_action_and_what_its_callback_stored_land_together_across_a_kill) {
    test_write(
        "mods/m/init.lua",
        "hewn.on('place', function(e)\n"
        "  hewn.set_data('n', (hewn.get_data('n') or 0) + 1)\n"
        "  hewn.set_player_data(e.player, 'n', (hewn.get_player_data(e.player, 'n') or 0) + 1)\n"
        "  hewn.set_block_data(e.x, e.y, e.z, 'n', 1)\n"
        "end)\n"
        "hewn.command { name = 'n', run = function() return hewn.get_data('n') + 100 * hewn.get_player_data('Ada', 'n') end }");
    Host server = start_server(ARGS(FLAT, CREATIVE, "--mods", "mods"));
    Child ada = join(&server, "Ada");
    for (int z = -3; z <= 3; z++) {
        char line[64];
        text_format(line, sizeof line, "place 2 0 %d base:stone", z);
        child_send(&ada, line);
    }
    for (int confirmed = 0; confirmed < 3; confirmed++) REQUIRE_CONTAINS(next_line(&ada), "\"ok\":true");
    kill_now(&server.child);
    kill_now(&ada);

    long placed = strtol(world_sql("world", "SELECT count(*) FROM journal WHERE actor = 'Ada'"), NULL, 10);
    REQUIRE(placed >= 3);
    ck_assert_int_eq(strtol(world_sql("world", "SELECT count(*) FROM mod_block_data"), NULL, 10), placed);
    server = start_server(ARGS("--mods", "mods"));
    ck_assert_int_eq(strtol(console(&server, "n") + strlen("ok "), NULL, 10), 101 * placed);
    stop(&server.child);
}

TEST(callbacks_that_fail_or_never_return_are_named_and_a_refusal_is_undone) {
    test_write("mods/m/init.lua", "hewn.on('place', function(e) return e.nothing.there end)\n"
                                  "hewn.on('dig', function() while true do end end)\n"
                                  "hewn.before('place', function(e) return e.x < 3, 'not in my garden' end)");
    Host server = start_server(ARGS(FLAT, CREATIVE, "--mods", "mods"));
    Child ada = join(&server, "Ada");
    MUST(&ada, "place 2 0 0 base:stone");
    MUST(&ada, "dig 2 0 0");
    REQUIRE_CONTAINS(ask(&ada, "place 3 0 0 base:stone"), "not in my garden");
    ck_assert_str_eq(block_seen(&ada, 3, 0, 0), "air");
    MUST(&ada, "place 2 0 1 base:stone");
    leave(&ada);
    stop(&server.child);
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "m/init.lua:1:");
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "m/init.lua:2:");
}

TEST(a_mod_s_command_works_in_chat_and_on_the_console_and_answers_once_stored) {
    test_write(
        "mods/m/init.lua",
        "hewn.command { name = 'greet', syntax = 'WORD [TEXT]', help = 'say hello', run = function(e)\n"
        "  if e.args[1] == 'no' then return false, 'as you wish' end\n"
        "  return (e.player or 'console') .. ' ' .. #e.args .. ' ' .. e.text end }\n"
        "hewn.command { name = 'mark', operator = true, run = function()\n"
        "  hewn.set_block(90000, 0, 0, 'base:stone') end }");
    Host server = start_server(ARGS(FLAT, "--mods", "mods"));
    Child ada = join(&server, "Ada");
    ck_assert_str_eq(console(&server, "greet a  b c"), "ok console 3 a  b c");
    ck_assert_str_eq(console(&server, "greet"), "error: usage: greet WORD [TEXT]");
    ck_assert_str_eq(console(&server, "greet no"), "error: as you wish");
    REQUIRE_CONTAINS(console(&server, "gret"), "did you mean \"greet\"?");
    MUST(&ada, "say /greet you");
    await_chat(&ada, "Ada 1 you");
    REQUIRE_CONTAINS(ask(&ada, "say /mark"), "only an operator");
    MUST(&ada, "say /help");
    await_chat(&ada, "/greet WORD [TEXT]: say hello");
    leave(&ada);
    CONSOLE_OK(&server, "mark");
    kill_now(&server.child);
    REQUIRE_CONTAINS(expect_exit(0, "hewn-world", ARGS("get", "world", "90000", "0", "0")), "base:stone");
}

TEST(no_mod_can_take_the_name_of_any_built_in_command) {
    Buffer mod = {0};
    int count = 0;
    const char *help = strstr(expect_exit(0, "hewn-server", ARGS("--help")), "Commands, on standard input");
    for (const char *line = help; (line = strstr(line, "\n  ")); count++) {
        line += strlen("\n  ");
        buffer_printf(&mod, "hewn.command { name = '%.*s', run = print }\n", (int)strcspn(line, " "), line);
    }
    REQUIRE_CONTAINS(buffer_text(&mod), "'stop'");
    test_write("mods/m/init.lua", buffer_text(&mod));
    buffer_free(&mod);
    const char *report = expect_exit(1, "hewn-server", ARGS("--check-mods", "mods"));
    for (; (report = strstr(report, "one of the game's own")); report++) count--;
    ck_assert_int_eq(count, 0);
}
