#include "support/programs.h"

static const char *refusal_of(const Host *server, const char *name, const char *identity) {
    Child bot =
        identity ? start_bot(server, name, ARGS("--identity", identity)) : start_bot(server, name, ARGS());
    const char *why = json_text(next_line(&bot), "$.why");
    kill_now(&bot);
    return why;
}

TEST(a_strangers_edit_in_a_claim_is_refused_also_after_a_kill) {
    Host server = start_server(ARGS(FLAT, CREATIVE));
    Child ada = join(&server, "Ada"), bo = join(&server, "Bo");
    CONSOLE_OK(&server, "tp Ada 100 0 0");
    MUST(&ada, "say /claim");
    MUST(&ada, "place 102 0 0 base:planks");
    CONSOLE_OK(&server, "tp Bo 104 0 0");
    await_chat(&bo, "You are on the land of Ada");
    REQUIRE_CONTAINS(ask(&bo, "dig 102 0 0"), "the land of Ada");
    ck_assert_str_eq(block_seen(&bo, 102, 0, 0), "base:planks");
    kill_now(&server.child);
    kill_now(&ada);
    kill_now(&bo);

    server = start_server(ARGS(CREATIVE));
    ada = join(&server, "Ada");
    bo = join(&server, "Bo");
    REQUIRE_CONTAINS(ask(&bo, "place 102 1 0 base:stone"), "the land of Ada");
    ck_assert_str_eq(console(&server, "getblock 102 1 0"), "ok air");
    MUST(&ada, "say /share Bo");
    MUST(&bo, "dig 102 0 0");
    leave(&ada);
    leave(&bo);
    stop(&server.child);
}

TEST(a_ban_outlasts_a_kill_and_its_reason_stays_text) {
#define CLEAN "100%s %n\"'; DROP TABLE rulings; \ufffd\ufffd[2J ok"
    Host server = start_server(ARGS(FLAT));
    Child bo = join(&server, "Bo");
    CONSOLE_OK(&server, "ban Bo 7d %s", "100%s %n\"'; DROP TABLE rulings; \xff\x1b[2J\xe2\x80\xa8ok");
    kill_now(&server.child);
    kill_now(&bo);

    server = start_server(ARGS());
    REQUIRE_CONTAINS(refusal_of(&server, "Bo", NULL), "you are banned from this server for 7 days: " CLEAN);
    ck_assert_str_eq(console(&server, "bans"), "- Bo, banned by the console for 7 days: " CLEAN "\nok");
    ck_assert_str_eq(world_sql("world", "SELECT reason FROM rulings"), CLEAN);
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "the console banned Bo for 7 days: " CLEAN "\n");
    CONSOLE_OK(&server, "unban Bo");
    REQUIRE_CONTAINS(refusal_of(&server, "BO", "other.key"), "belongs to another player");
    CONSOLE_OK(&server, "ban 127.0.0.0/8");
    REQUIRE_CONTAINS(refusal_of(&server, "Bo", NULL), "your address is banned");
    CONSOLE_OK(&server, "unban 127.0.0.0/8");
    bo = join(&server, "Bo");
    REQUIRE_CONTAINS(console(&server, "whois Bo"), "- address 127.0.0.1\n");
    MUST(&bo, "wait");
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "Bo is at the address 127.0.0.1\n");
    leave(&bo);
    stop(&server.child);
}

TEST(an_operator_can_kick_but_not_ban_themselves) {
    Host server = start_server(ARGS(FLAT));
    Child bo = join(&server, "Bo");
    CONSOLE_OK(&server, "op Bo");
    REQUIRE_CONTAINS(ask(&bo, "say /ban bo"), "you cannot ban yourself");
    REQUIRE_CONTAINS(ask(&bo, "say /banip Bo 2h"), "you cannot ban yourself");
    ck_assert_str_eq(console(&server, "bans"), "ok");
    REQUIRE_CONTAINS(ask(&bo, "say /kick Bo"), "you were kicked");
    kill_now(&bo);
    stop(&server.child);
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "Bo kicked Bo");
}

TEST(the_settings_make_guests_of_newcomers_and_welcome_them) {
    Host server = start_server(ARGS(FLAT, CREATIVE, "--set", "default_role=guest", "--set", "allow_list=on",
                                    "--set", "welcome=Mind the lava", "--set", "spawn=50 0 50"));
    REQUIRE_CONTAINS(refusal_of(&server, "Gus", NULL), "allow-list");
    CONSOLE_OK(&server, "allow Gus");
    Child gus = join(&server, "Gus");
    await_chat(&gus, "Mind the lava");
    REQUIRE_CONTAINS(ask(&gus, "dig 51 -1 51"), "A guest can only");
    CONSOLE_OK(&server, "role Gus player");
    MUST(&gus, "dig 51 -1 51");
    leave(&gus);
    stop(&server.child);
}
