/* What operators are told of a mod's mistakes during play. */
#include "support/test_mod.h"

static TestGame test;
static Player *host, *guest;

static void begin(const char *code) {
    test = test_mod_open(code);
    host = test_join_bare(&test, "Ada");
    guest = test_join_bare(&test, "Bo");
    host->known->record.account.role = ROLE_OPERATOR;
    test.game->events.count = 0;
}

static int count_told(const Player *player, const char *part) {
    int count = 0;
    for (size_t i = 0; i < test.game->events.count; i++) {
        const Message *message = &test.game->events.items[i].message;
        count += test.game->events.items[i].player == player->id && message->type == MSG_CHAT &&
                 strstr(message->text, part);
    }
    return count;
}

static bool allows_dig(const Player *player, Error *why) {
    return hooks_allow(test.game->hooks, (Deed){DEED_DIG, player, .cell = test.stone}, why);
}

TEST(operators_hear_of_load_warnings_as_they_join_and_at_a_reload) {
    begin("for i = 1, 7 do hewn.block { name = 'bare' .. i } end");
    hooks_note(test.game->hooks, (Deed){DEED_JOIN, .player = host});
    hooks_note(test.game->hooks, (Deed){DEED_JOIN, .player = guest});
    REQUIRE(count_told(host, "it gets a placeholder") == 5 && count_told(host, "warning: and 2 more"));
    host->is_greeted = guest->is_greeted = true;
    test_mod_reload(&test, "hewn.item { name = 'wand' }");
    REQUIRE(count_told(host, "warning: mods/m/init.lua:2: item \"wand\"") == 1 &&
            !count_told(guest, "warning"));
    test_game_close(&test);
}

TEST(operators_hear_that_a_failing_timer_was_stopped) {
    begin("");
    LUA_RUNS(&test, "hewn.every(0, function() error('oops') end)");
    for (int tick = 0; tick < 9; tick++) hooks_tick(test.game->hooks);
    ck_assert_int_eq(count_told(host, "has failed 5 times running, and is stopped: "), 1);
    REQUIRE(!count_told(guest, "failed"));
    test_game_close(&test);
}

TEST(nil_with_a_reason_refuses_and_a_refusal_that_cannot_work_is_warned_of_once) {
    begin("hewn.before('dig', function() return table.unpack(verdict, 1, 2) end)\n"
          "hewn.on('dig', function() return false, 'mine' end)");
    LUA_RUNS(&test, "verdict = { nil, 'why' }");
    REQUIRE_ERROR(allows_dig(guest, &error), "why");
    LUA_RUNS(&test, "verdict = { true, 'fine' }");
    REQUIRE_OK(allows_dig(guest, &error));
    REQUIRE(!count_told(host, "warning"));
    LUA_RUNS(&test, "verdict = { 'no' }");
    for (int i = 0; i < 3; i++) {
        REQUIRE_OK(allows_dig(guest, &error));
        hooks_note(test.game->hooks, (Deed){DEED_DIG, guest, .cell = test.stone});
        hooks_settle(test.game->hooks);
    }
    ck_assert_int_eq(count_told(host, "init.lua:2: this callback returned only a text"), 1);
    ck_assert_int_eq(
        count_told(host, "init.lua:3: this callback returned false, but it runs after the \"dig\""), 1);
    test_game_close(&test);
}

TEST(an_operator_sees_the_cause_of_each_failure_of_their_own_action) {
    begin("hewn.before('dig', function() error('oops') end)\n"
          "hewn.command { name = 'x', run = function() hewn:announce('a') end }");
    for (int i = 0; i < 3; i++) REQUIRE_OK(allows_dig(host, &error) && allows_dig(guest, &error));
    REQUIRE(count_told(host, "init.lua:2: oops") == 3 && !count_told(guest, "oops"));
    Hooks hooks = test.game->hooks;
    REQUIRE_ERROR(hooks.table->run_command(hooks.mods, 1, guest, "", &error), "log has the cause");
    REQUIRE_ERROR(hooks.table->run_command(hooks.mods, 1, host, "", &error),
                  "init.lua:3: write hewn.announce with a dot");
    test_game_close(&test);
}

TEST(different_errors_on_one_line_are_each_reported_up_to_a_limit) {
    begin("hewn.before('dig', function() error(cause) end)");
    for (int i = 0; i < 26; i++) {
        char code[32];
        text_format(code, sizeof code, "cause = 'no %c'", 'a' + i);
        LUA_RUNS(&test, code);
        REQUIRE_OK(allows_dig(guest, &error));
    }
    REQUIRE(count_told(host, "2: no a") == 1 && count_told(host, "2: no b") == 1);
    ck_assert_int_eq(count_told(host, "failed"), 9);
    test_game_close(&test);
}

TEST(a_mod_reads_a_players_role) {
    begin("function role(name) return hewn.get_player(name).role, hewn.get_player(name).operator end");
    LUA_GIVES(&test, "return role 'Ada'", "operator true");
    LUA_GIVES(&test, "return role 'Bo'", "player false");
    guest->known->record.account.role = ROLE_MODERATOR;
    LUA_GIVES(&test, "return role 'Bo'", "moderator false");
    test_game_close(&test);
}
