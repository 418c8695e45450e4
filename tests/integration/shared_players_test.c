#include "common/base/clock.h"
#include "support/database.h"

#include <signal.h>

#define OWNER_KEY "0101010101010101010101010101010101010101010101010101010101010101"

static Database database;
static Host north, south;

static Host serve(const char *name, const char *const *more) {
    char setting[64];
    text_format(setting, sizeof setting, "name=%s", name);
    const char *arguments[32] = {
        "--world", name,       "--database", database.url,       "--set", setting, FLAT,
        "--set",   "mobs=off", "--set",      "lease_seconds=120"};
    size_t count = 0;
    while (arguments[count]) count++;
    while (*more) arguments[count++] = *more++;
    return start_server(arguments);
}

static void start(const char *const *for_north, const char *const *for_south) {
    database = database_start();
    north = serve("north", for_north);
    south = serve("south", for_south);
}

static void finish(void) {
    stop(&north.child);
    stop(&south.child);
    database_stop(&database);
}

static Child join_as(const Host *server, const char *name, const char *identity) {
    Child bot = start_bot(server, name, ARGS("--identity", identity));
    REQUIRE_CONTAINS(next_line(&bot), "\"ok\":true");
    return bot;
}

static const char *refusal_of(const Host *server, const char *name, const char *identity) {
    Child bot = start_bot(server, name, ARGS("--identity", identity));
    const char *why = json_text(next_line(&bot), "$.why");
    kill_now(&bot);
    return why;
}

/* Waits until a bot is put out, and returns the reason. */
static const char *await_dismissal(Child *bot) {
    const char *why = json_text(next_line(bot), "$.why");
    ck_assert_int_eq(child_wait(bot), 1);
    return why;
}

static void await_reply(Host *server, const char *command, const char *part) {
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !strstr(console(server, "%s", command), part);
         clock_sleep(0.02))
        ck_assert_msg(clock_seconds() < deadline, "%s never gave \"%s\"", command, part);
}

static void await_no_lease(void) {
    database_await(&database, "SELECT count(world) FROM hewn.player_leases", "0");
}

static int carried(Child *bot, const char *item) { return count_in(ask(bot, "bag"), "", item); }

static void freeze(const Host *server, bool frozen) { kill(server->child.id, frozen ? SIGSTOP : SIGCONT); }

TEST(a_bag_and_health_follow_a_player_through_servers_with_other_mods_and_the_place_stays) {
    test_write("rich/gems/init.lua",
               "hewn.item { name = 'ruby', stack_size = 50 } hewn.item { name = 'opal', stack_size = 50 }\n"
               "hewn.item { name = 'cap', slot = 'head', bonus_armour = 9, durability = 50 }");
    test_write("poor/gems/init.lua",
               "hewn.item { name = 'ruby', stack_size = 5 } hewn.kit { item = 'ruby' }");
    start(ARGS("--mods", "rich"), ARGS("--mods", "poor"));
    Child ada = join(&north, "Ada");
    CONSOLE_OK(&north, "give Ada gems:ruby 50");
    CONSOLE_OK(&north, "give Ada gems:opal 40");
    CONSOLE_OK(&north, "give Ada gems:cap");
    CONSOLE_OK(&north, "hurt Ada 30");
    CONSOLE_OK(&north, "tp Ada 70.5 0 0.5");

    Child visitor = join(&south, "Ada");
    REQUIRE_CONTAINS(await_dismissal(&ada), "you joined the server south");
    REQUIRE_CONTAINS(console(&north, "give Ada gems:ruby"), "Ada is not on the server");
    ck_assert_double_eq(json_value(ask(&visitor, "pos"), "$.x"), 0.5);
    ck_assert_double_eq(json_value(ask(&visitor, "bag"), "$.health"), 70);
    ck_assert_int_eq(count_in(ask(&visitor, "bag"), "hotbar:1", "gems:ruby"), 50);
    MUST(&visitor, "move hotbar:1 bag:5");
    MUST(&visitor, "move hotbar:2 bag:6");
    const char *after = json_text(ask(&visitor, "bag"), "$.slots");
    REQUIRE(count_in(after, "bag:5", "gems:ruby") == 5 && count_in(after, "", "gems:ruby") == 50);
    REQUIRE(count_in(after, "bag:6", "gems:opal") == 40 && count_in(after, "", "base:sword") == 1);

    ada = join(&north, "Ada");
    kill_now(&visitor);
    ck_assert_double_eq(json_value(ask(&ada, "pos"), "$.x"), 70.5);
    after = json_text(ask(&ada, "bag"), "$.slots");
    REQUIRE(count_in(after, "", "gems:ruby") == 50 && count_in(after, "bag:6", "gems:opal") == 40);
    REQUIRE(count_in(after, "", "gems:cap") == 1 && !strstr(after, "missing"));
    leave(&ada);
    finish();
}

TEST(a_creative_server_feeds_no_survival_bag_in_either_mode) {
    start(ARGS(), ARGS(CREATIVE));
    Child ada = join(&north, "Ada");
    CONSOLE_OK(&north, "give Ada base:coal 3");
    leave(&ada);
    ada = join(&south, "Ada");
    CONSOLE_OK(&south, "give Ada base:iron_ingot 9");
    CONSOLE_OK(&south, "mode Ada survival");
    CONSOLE_OK(&south, "give Ada base:iron_ingot 7");
    REQUIRE(carried(&ada, "base:coal") == 0 && carried(&ada, "base:iron_ingot") == 7);
    leave(&ada);

    ada = join(&north, "Ada");
    CONSOLE_OK(&south, "mode Ada default");
    REQUIRE(carried(&ada, "base:coal") == 3 && carried(&ada, "base:iron_ingot") == 0);
    CONSOLE_OK(&north, "mode Ada creative");
    ck_assert_int_eq(carried(&ada, "base:iron_ingot"), 0);
    leave(&ada);
    ada = join(&south, "Ada");
    ck_assert_int_eq(carried(&ada, "base:iron_ingot"), 9);
    leave(&ada);
    finish();
}

TEST(a_join_that_is_refused_leaves_the_player_where_they_are) {
    start(ARGS(), ARGS("--set", "max_players=1", "--set", "allow_list=on"));
    Child ada = join_as(&north, "Ada", "ada.key");
    REQUIRE_CONTAINS(refusal_of(&south, "Ada", "ada.key"), "not on this server's allow-list");
    CONSOLE_OK(&south, "allow Ada");
    CONSOLE_OK(&south, "allow Bo");
    Child bo = join_as(&south, "Bo", "bo.key");
    REQUIRE_CONTAINS(refusal_of(&south, "Ada", "ada.key"), "the server is full");
    REQUIRE_CONTAINS(refusal_of(&north, "BO", "ada.key"), "belongs to another player");
    REQUIRE_CONTAINS(console(&north, "disallow Bo"), "ok");
    REQUIRE_CONTAINS(await_dismissal(&bo), "taken off this server's allow-list");

    freeze(&north, true);
    REQUIRE_CONTAINS(refusal_of(&south, "Ada", "ada.key"),
                     "you are still on the server north, which does not answer");
    freeze(&north, false);
    CONSOLE_OK(&south, "op Ada");
    await_chat(&ada, "You are now an operator");
    MUST(&ada, "move bag:0 bag:1");
    leave(&ada);
    await_no_lease();
    finish();
}

TEST(rulings_and_roles_take_effect_on_other_servers_also_after_a_gap) {
    start(ARGS(), ARGS());
    Child ada = join_as(&south, "Ada", "ada.key"), bo = join_as(&south, "Bo", "bo.key");
    await_reply(&north, "whois Bo", "not on this server");
    CONSOLE_OK(&north, "mute Ada 1h shouting");
    await_chat(&ada, "You are muted for");
    REQUIRE_CONTAINS(ask(&ada, "say hello"), "shouting");
    CONSOLE_OK(&north, "unmute Ada");
    await_chat(&ada, "You may speak again");
    CONSOLE_OK(&north, "ban Cy");
    REQUIRE_CONTAINS(refusal_of(&south, "CY", "cy.key"), "that name is banned");

    freeze(&south, true);
    database_sql(&database, "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE "
                            "application_name LIKE 'hewn listener%%'");
    CONSOLE_OK(&north, "role Ada moderator");
    CONSOLE_OK(&north, "ban Bo griefing");
    freeze(&south, false);
    REQUIRE_CONTAINS(await_dismissal(&bo), "you are banned from this server: griefing");
    await_chat(&ada, "You are now a moderator");
    MUST(&ada, "press forward 0.2");
    MUST(&ada, "say /unban Bo");
    await_reply(&north, "bans", "- Cy (has not joined), banned by the console\nok");

    bo = join_as(&south, "Bo", "bo.key");
    CONSOLE_OK(&north, "banip 127.0.0.1");
    REQUIRE_CONTAINS(await_dismissal(&bo), "your address is banned");
    leave(&ada);
    await_no_lease();
    ck_assert_str_eq(database_sql(&database, "SELECT role FROM hewn.accounts WHERE name = 'Ada'"), "2");
    finish();
}

TEST(names_are_held_released_and_handed_to_an_owner_across_servers) {
    start(ARGS(), ARGS());
    Child ada = join_as(&north, "Zo\u00e9", "ada.key");
    CONSOLE_OK(&north, "give Zo\u00e9 base:coal 3");
    leave(&ada);
    ada = join_as(&south, "Ada", "ada.key");
    REQUIRE_CONTAINS(refusal_of(&north, "ZOE\u0301", "bo.key"), "belongs to another player");
    await_reply(&north, "whois Ada", "formerly Zo\u00e9");
    REQUIRE_CONTAINS(console(&north, "release Ada"), "as former_owner_1");
    REQUIRE_CONTAINS(await_dismissal(&ada), "has released your name");
    Child bo = join_as(&south, "Ada", "bo.key");
    ck_assert_int_eq(carried(&bo, "base:coal"), 0);
    CONSOLE_OK(&south, "give Ada base:iron_ingot 5");
    CONSOLE_OK(&south, "op Ada");

    await_reply(&north, "role Ada", "operator");
    REQUIRE_CONTAINS(console(&north, "owner Ada " OWNER_KEY),
                     "is on the server south; they must leave first");
    leave(&bo);
    await_no_lease();
    CONSOLE_OK(&north, "owner Ada " OWNER_KEY);
    await_reply(&south, "whois Ada", "is an operator, and is not on this server\n- key " OWNER_KEY);
    ck_assert_str_eq(database_sql(&database, "SELECT string_agg(name, ' ') FROM hewn.bags JOIN hewn.accounts "
                                             "USING (key) WHERE position('iron_ingot' IN data) > 0"),
                     "Ada");
    bo = join_as(&south, "Bo", "bo.key");
    ck_assert_str_eq(console(&south, "role Bo"), "ok player");
    ada = join_as(&north, "Zo\u00e9", "ada.key");
    ck_assert_int_eq(carried(&ada, "base:coal"), 3);
    leave(&ada);
    leave(&bo);
    await_no_lease();
    ck_assert_str_eq(database_sql(&database, "SELECT string_agg(name, ' ' ORDER BY folded) FROM hewn.names"),
                     "Ada Bo Zo\u00e9");
    finish();
}

static void slow_down_leases_when(const char *condition) {
    database_sql(&database,
                 "CREATE OR REPLACE FUNCTION hewn.slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
                 "PERFORM pg_sleep(1); RETURN NEW; END $$; CREATE OR REPLACE TRIGGER slow AFTER UPDATE ON "
                 "hewn.player_leases FOR EACH ROW WHEN (%s) EXECUTE FUNCTION hewn.slow()",
                 condition);
}

TEST(a_lease_comes_out_right_after_a_quick_rejoin_a_join_given_up_and_a_lost_answer) {
    start(ARGS(), ARGS());
    Child ada = join(&north, "Ada");
    CONSOLE_OK(&north, "give Ada base:coal 3");
    slow_down_leases_when("NEW.world IS NULL");
    leave(&ada);
    ada = join(&north, "Ada");
    CONSOLE_OK(&north, "give Ada base:coal 2");
    Child again = join(&north, "Ada");
    REQUIRE_CONTAINS(await_dismissal(&ada), "you joined again");
    CONSOLE_OK(&north, "give Ada base:coal 1");
    leave(&again);
    await_no_lease();

    /* The second login puts the first out while that is being taken. */
    slow_down_leases_when("NEW.world IS NOT NULL");
    ada = start_bot(&south, "Ada", ARGS());
    database_await(&database, "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'", "1");
    again = join(&south, "Ada");
    kill_now(&ada);
    CONSOLE_OK(&south, "give Ada base:coal 1");
    leave(&again);
    await_no_lease();

    database_sql(&database, "DROP TRIGGER slow ON hewn.player_leases; SELECT hewn.take_player(key, 2, "
                            "(SELECT fence FROM hewn.worlds WHERE id = 2)) FROM hewn.accounts");
    ada = join(&north, "Ada");
    ck_assert_int_eq(carried(&ada, "base:coal"), 7);
    leave(&ada);
    REQUIRE(!strstr(test_read("hewn-server.log"), "lost its lease"));
    finish();
}

TEST(a_frozen_holder_loses_its_player_once_its_lease_has_run_out_and_writes_nothing_later) {
    start(ARGS(), ARGS());
    Child ada = join(&north, "Ada");
    CONSOLE_OK(&north, "give Ada base:coal 3");
    freeze(&north, true);
    kill_now(&ada);
    REQUIRE(child_send(&north.child, "give Ada base:coal 50"));
    database_sql(&database, "UPDATE hewn.worlds SET lease_length = '0' WHERE id = 1");
    ada = join(&south, "Ada");
    CONSOLE_OK(&south, "give Ada base:coal 1");
    leave(&ada);
    await_no_lease();

    freeze(&north, false);
    for (const char *line; !strstr(line = next_line(&north.child), "listening on");)
        ck_assert_str_ne(line, "ok");
    ada = join(&south, "Ada");
    ck_assert_int_eq(carried(&ada, "base:coal"), 4);
    leave(&ada);
    finish();
}

TEST(while_the_database_is_away_joins_are_refused_in_words) {
    start(ARGS(), ARGS());
    Child ada = join_as(&north, "Ada", "ada.key");
    CONSOLE_OK(&north, "give Ada base:coal 3");
    database_kill(&database);
    REQUIRE_CONTAINS(refusal_of(&north, "Bo", "bo.key"), "cannot reach its database");
    REQUIRE_CONTAINS(refusal_of(&south, "Ada", "ada.key"), "cannot reach its database");
    MUST(&ada, "say still here");
    leave(&ada);

    database_restart(&database);
    await_no_lease();
    await_reply(&south, "allow Ada", "ok The setting");
    ada = join_as(&south, "Ada", "ada.key");
    ck_assert_int_eq(carried(&ada, "base:coal"), 3);
    leave(&ada);
    finish();
}
