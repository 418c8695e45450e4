#include "support/programs.h"

#include <stdio.h>

TEST(the_console_reads_writes_and_remembers_blocks) {
    Host server = start_server(ARGS(FLAT));
    CONSOLE_OK(&server, "fill 40 2 40 -40 -2 -40 base:sand");
    CONSOLE_OK(&server, "  SETBLOCK\t-33 -1 -32 base:glass \r");
    ck_assert_str_eq(console(&server, "getblock -40 2 40"), "ok base:sand");
    ck_assert_str_eq(console(&server, "getblock -41 2 40"), "ok air");
    const char *history = console(&server, "history -33 -1 -32");
    REQUIRE_CONTAINS(history, "Z (console) base:grass -> base:sand\n");
    REQUIRE_CONTAINS(history, "Z (console) base:sand -> base:glass\nok");
    CONSOLE_OK(&server, "history 41 0 0");
    const char *status = console(&server, "status") + strlen("ok ");
    REQUIRE(json_value(status, "$.players") == 0 && json_value(status, "$.chunks_loaded") > 0);
    REQUIRE(json_value(status, "$.ticks_per_second") > 0 &&
            json_value(status, "$.tick_ms_p99") >= json_value(status, "$.tick_ms_p50"));
    REQUIRE_CONTAINS(console(&server, "help"), "setblock X Y Z BLOCK");
    CONSOLE_OK(&server, "stop");
    leave(&server.child);
}

TEST(each_wrong_command_gets_one_error_that_names_the_cause) {
    static const char *const CASES[][2] = {
        {"setblok 1 2 3 air", "error: there is no command \"setblok\"; did you mean \"setblock\"?"},
        {"setblock 1 2 3", "error: usage: setblock X Y Z BLOCK"},
        {"setblock 1 two 3 air", "error: y: \"two\" is not a whole number"},
        {"setblock 1 2 3 stone", "error: there is no block \"stone\"; did you mean \"base:stone\"?"},
        {"getblock 2000000001 0 0", "error: x: 2000000001 is not between -2000000000 and 2000000000"},
        {"tp Nobody 0 0 0", "error: nobody called \"Nobody\" has played here"},
        {"spawn", "error: only a player can go to the spawn point"},
        {"%s%n\x1b\xff", "error: there is no command \"%s%n\ufffd\ufffd\"; try help"},
    };
    Host server = start_server(ARGS(FLAT));
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        ck_assert_str_eq(console(&server, "%s", CASES[i][0]), CASES[i][1]);
    REQUIRE_CONTAINS(console(&server, "fill -2000000000 0 0 2000000000 9999 9999 air"), "fill it in parts");
    REQUIRE_CONTAINS(console(&server, "say %02000d", 1), "error: the line is longer");
    stop(&server.child);
}

TEST(piped_commands_are_answered_in_order) {
    enum { LINES = 600 };
    Host server = start_server(ARGS(FLAT));
    for (int i = 0; i < LINES; i++)
        dprintf(server.child.input, "setblock %d 9 0 base:%s\ngetblock %d 9 0\n", i * 5,
                i % 2 ? "log" : "sand", i * 5);
    dprintf(server.child.input, "stop");
    child_close_input(&server.child);
    for (int i = 0; i < LINES; i++) {
        ck_assert_str_eq(next_line(&server.child), "ok");
        ck_assert_str_eq(next_line(&server.child), i % 2 ? "ok base:log" : "ok base:sand");
    }
    ck_assert_str_eq(next_line(&server.child), "ok");
    leave(&server.child);
}

TEST(with_no_console_the_server_runs_on_and_saves_at_sigterm) {
    Host server = start_server(ARGS(CREATIVE, FLAT));
    child_close_input(&server.child);
    Child ada = join(&server, "Ada");
    MUST(&ada, "look 45 -10");
    MUST(&ada, "fly on");
    MUST(&ada, "press jump 0.5");
    stop(&server.child);
    child_wait(&ada);

    server = start_server(ARGS(CREATIVE));
    ada = join(&server, "Ada");
    MUST(&ada, "press left+right 0.5");
    const char *pos = ask(&ada, "pos");
    REQUIRE(json_value(pos, "$.y") > 3 && json_value(pos, "$.yaw") == 45);
    leave(&ada);
    stop(&server.child);
}

TEST(chat_commands_are_for_operators_except_msg_and_spawn) {
    Host server = start_server(ARGS(FLAT));
    Child ada = join(&server, "Ada"), bo = join(&server, "Bo"), cy = join(&server, "ok");
    REQUIRE_CONTAINS(ask(&ada, "say /setblock 1 1 1 base:log"), "only an operator");
    REQUIRE_CONTAINS(ask(&ada, "say /op Ada"), "only an operator");
    MUST(&ada, "say /msg bo a  secret");
    MUST(&ada, "say in public");
    await_chat(&bo, "[from Ada] a  secret");
    MUST(&cy, "wait");
    ck_assert_str_eq(json_text(ask(&cy, "heard"), "$.lines"), "[\"* ok joined\",\"<Ada> in public\"]");
    ck_assert_str_eq(console(&server, "list"), "- Ada\n- Bo\n- ok\nok");

    CONSOLE_OK(&server, "op Ada");
    MUST(&ada, "say /setblock 1 1 1 base:log");
    ck_assert_str_eq(json_text(ask(&ada, "get 1 1 1"), "$.block"), "base:log");
    REQUIRE_CONTAINS(console(&server, "history 1 1 1"), " Ada air -> base:log");
    MUST(&ada, "say /tp Bo 90 0 90");
    MUST(&bo, "say /spawn");
    ck_assert_double_eq(json_value(ask(&bo, "pos"), "$.x"), 0.5);
    CONSOLE_OK(&server, "deop Ada");
    REQUIRE_CONTAINS(ask(&ada, "say /stop"), "only an operator");
    leave(&ada);
    leave(&bo);
    leave(&cy);
    stop(&server.child);
}

TEST(awkward_text_stays_text_everywhere) {
    static const char NAME[] = "%s%n\"';--Я\\";
    Host server = start_server(ARGS(FLAT, "--world", "Мой мир (1)"));
    Child odd = join(&server, NAME);
    MUST(&odd, "say %s", "Привет 你好 مرحبا %s%n \x1b[2J\xff\rok");
    ck_assert_str_eq(json_text(ask(&odd, "heard"), "$.lines[1]"),
                     "<%s%n\"';--Я\\> Привет 你好 مرحبا %s%n \ufffd[2J\ufffd ok");
    REQUIRE_CONTAINS(ask(&odd, "say %0600d", 1), "too long");
    MUST(&odd, "dig 1 -1 1");
    REQUIRE_CONTAINS(console(&server, "history 1 -1 1"), NAME);
    CONSOLE_OK(&server, "op %s", NAME);
    leave(&odd);
    stop(&server.child);
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "%s%n \ufffd[2J\ufffd ok\n");
    ck_assert_str_eq(world_sql("Мой мир (1)", "SELECT name FROM accounts WHERE role = 3"), NAME);
    ck_assert_str_eq(expect_exit(0, "hewn-world", ARGS("get", "Мой мир (1)", "1", "-1", "1")), "air\n");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-bot", ARGS("--connect", server.address, "--name", "a\nb")),
                     "a name must be");
}

TEST(settings_come_from_the_world_then_the_config_then_the_flags) {
    test_write("world/server.ini", "generator = flat\nname = first\nview_distance = 70\n");
    test_write("extra.ini", "name = second\nview_distance = 80\n");
    Host server = start_server(ARGS("--set", "view_distance=90", "--config", "extra.ini"));
    Child ada = start_bot(&server, "Ada", ARGS("--view-distance", "200"));
    const char *joined = next_line(&ada);
    ck_assert_str_eq(json_text(joined, "$.server"), "second");
    ck_assert_str_eq(json_text(joined, "$.view_distance"), "90");
    ck_assert_str_eq(block_seen(&ada, 0, -1, 0), "base:grass");
    leave(&ada);
    stop(&server.child);
}

TEST(help_is_grouped_and_explains_one_command_and_chat_says_done) {
    Host server = start_server(ARGS(FLAT));
    REQUIRE_CONTAINS(console(&server, "help"), "\nWorld:\n  getblock X Y Z ");
    ck_assert_str_eq(console(&server, "help TP"),
                     "  tp NAME X Y Z: move a player\n  For a moderator or above.\nok");
    REQUIRE_CONTAINS(console(&server, "help fil"),
                     "error: there is no command \"fil\"; did you mean \"fill\"?");
    Child ada = join(&server, "Ada");
    MUST(&ada, "say /help");
    const char *heard = ask(&ada, "heard");
    REQUIRE_CONTAINS(heard, "\"Talk: /help /list /msg /global\"");
    REQUIRE(!strstr(heard, "/stop"));
    MUST(&ada, "say /help /msg");
    await_chat(&ada, "/msg NAME TEXT: say something");
    CONSOLE_OK(&server, "op Ada");
    MUST(&ada, "say /time 12:00");
    await_chat(&ada, "\"Done.\"");
    leave(&ada);
    stop(&server.child);
}
