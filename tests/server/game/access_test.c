#include "server/game/access.h"
#include "server/game/address_range.h"
#include "support/programs.h"
#include "support/test_commands.h"
#include "support/test_entities.h"
#include "support/test_mod.h"

#define CONSOLE(...) test_type(&test, NULL, __VA_ARGS__)
#define OK(...) ck_assert_str_eq(CONSOLE(__VA_ARGS__), "ok")
#define GETS(player, line, part) REQUIRE_CONTAINS(test_type(&test, player, "%s", line), part)

static uint32_t host_of(const char *address) {
    AddressRange range;
    REQUIRE_OK(address_range_parse(address, &range, &error));
    return range.host;
}

/* Returns "" if the key that first joined as `owner` may join. */
static const char *knock_from(TestGame *test, const char *address, const char *owner, const char *name) {
    static Error why;
    PlayerKey key = test_key_of(owner);
    return game_may_join(test->game, host_of(address), &key, name, &why) ? "" : why.text;
}

static const char *knock(TestGame *test, const char *owner, const char *name) {
    return knock_from(test, "203.0.113.1", owner, name);
}

static Player *join_as(TestGame *test, const char *owner, const char *name) {
    PlayerKey key = test_key_of(owner);
    Player *player;
    REQUIRE_OK(player = game_join(test->game, &key, name, &error));
    return player;
}

static void restart(TestGame *test) {
    GameRules rules = test->game->rules;
    test_game_close(test);
    *test = test_game_open_with("world", rules, NULL);
}

TEST(a_name_is_the_same_in_any_case_or_form_and_with_invisible_characters) {
    static const char *const TWINS[] = {"ZOÉ", "zoe\u0301", "Ｚｏé", "Zoé\u3164", "Zo\ufe0fé", "Zoé\u034f"};
    TestGame test = test_game_open("world");
    test_game_join(&test, "Zoé");
    for (size_t i = 0; i < COUNT_OF(TWINS); i++) {
        REQUIRE_CONTAINS(knock(&test, "other", TWINS[i]), "belongs to another player");
        ACCEPTED(knock(&test, "Zoé", TWINS[i]));
    }
    ck_assert_uint_eq(test.game->refusals[REFUSED_NAME], COUNT_OF(TWINS));
    REQUIRE_CONTAINS(knock(&test, "other", "Zoé\u200b"), "a name must");
    REQUIRE_CONTAINS(knock(&test, "other", "Zoé\u2800"), "a name must");
    REQUIRE_CONTAINS(knock(&test, "other", "(Console)"), "for itself");
    test_game_close(&test);
}

TEST(a_key_keeps_its_old_names_until_they_are_released) {
    TestGame test = test_game_open("world");
    join_as(&test, "Ada", "Ada");
    join_as(&test, "Ada", "Countess");
    REQUIRE_CONTAINS(test_heard(&test, 0), "* Ada left");
    restart(&test);
    REQUIRE_CONTAINS(knock(&test, "other", "ada"), "belongs to another player");
    REQUIRE_CONTAINS(CONSOLE("whois ADA"), "- Countess is a player");
    REQUIRE_CONTAINS(CONSOLE("whois Countess"), "- formerly Ada");
    REQUIRE_CONTAINS(CONSOLE("release ada"), "as Countess");
    restart(&test);
    ACCEPTED(knock(&test, "other", "Ada"));

    char name[16];
    for (int i = 0; i < FORMER_NAMES_MAX; i++) {
        text_format(name, sizeof name, "alias%d", i);
        join_as(&test, "Ada", name);
    }
    REQUIRE_CONTAINS(knock(&test, "Ada", "another"), "you hold 16 names");
    join_as(&test, "Ada", "Countess");
    restart(&test);
    ck_assert_str_eq(world_sql("world", "SELECT count(*) || ' ' || sum(name = 'Countess') FROM former_names"),
                     "15 0");
    test_game_close(&test);
}

TEST(a_released_name_goes_to_a_new_key_and_the_old_key_keeps_its_things) {
    TestGame test = test_items_open(false);
    PlayerId first = test_join_bare(&test, "Ada")->id;
    OK("give Ada base:iron_ingot");
    OK("op Ada");
    REQUIRE_CONTAINS(CONSOLE("release Ada"), "as former_owner_1");
    REQUIRE_CONTAINS(test_heard(&test, first), "released your name");
    Player *heir = join_as(&test, "new", "Ada");
    REQUIRE(player_role(heir) == ROLE_PLAYER && !test_carried(&test, heir, "base:iron_ingot"));
    restart(&test);
    REQUIRE_CONTAINS(knock(&test, "Ada", "Ada"), "belongs to another player");
    ck_assert_int_eq(test_carried(&test, join_as(&test, "Ada", "Lovelace"), "base:iron_ingot"), 1);
    REQUIRE(!accounts_find(&test.game->accounts, "former_owner_1"));
    test_game_close(&test);
}

TEST(a_ban_holds_for_key_and_name_and_ends_on_time_across_a_restart) {
    TestGame test = test_game_open("world");
    PlayerId bo = test_game_join(&test, "Bo")->id;
    OK("ban bo 2h lava on the farm");
    REQUIRE_CONTAINS(test_heard(&test, bo), "you are banned from this server for 2 hours: lava on the farm");
    int64_t ends_ms = strtoll(world_sql("world", "SELECT until_ms FROM rulings"), NULL, 10);
    restart(&test);
    test.game->unix_ms_at_zero += ends_ms - 90000 - game_time_ms(test.game);
    ck_assert_str_eq(knock(&test, "Bo", "Someone"),
                     "you are banned from this server for 1 minute 30 seconds: lava on the farm");
    REQUIRE_CONTAINS(knock(&test, "other", "BO"), "that name is banned");
    test.game->unix_ms_at_zero += 89999;
    REQUIRE_CONTAINS(knock(&test, "Bo", "Bo"), "for 1 second:");
    test.game->unix_ms_at_zero += 1;
    ACCEPTED(knock(&test, "Bo", "Bo"));
    ck_assert_uint_eq(test.game->refusals[REFUSED_BANNED], 3);
    OK("bans");
    test_game_run(&test, 60 * TICKS_PER_SECOND);
    ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM rulings"), "0");
    test_game_close(&test);
}

TEST(a_name_can_be_banned_before_it_joins_and_a_slip_bans_nobody_for_ever) {
    TestGame test = test_game_open("world");
    test_game_join(&test, "Bobby");
    REQUIRE_CONTAINS(CONSOLE("ban Bobby 30"), "error: \"30\" is not a time");
    REQUIRE_CONTAINS(CONSOLE("ban Boby"), "did you mean \"Bobby\"");
    OK("ban Éve forever 3 warnings");
    OK("ban ÉVE forever 4 warnings");
    restart(&test);
    ck_assert_str_eq(knock(&test, "any", "éve"), "that name is banned from this server: 4 warnings");
    ACCEPTED(knock(&test, "Bobby", "Bobby"));
    OK("unban éve");
    REQUIRE_CONTAINS(CONSOLE("unban éve"), "error: éve is not banned");
    restart(&test);
    ACCEPTED(knock(&test, "any", "Éve"));
    test_game_close(&test);
}

TEST(an_address_ban_covers_its_range_but_not_the_staff) {
    TestGame test = test_game_open("world");
    Player *mo = test_game_join(&test, "Mo"), *bo = test_game_join(&test, "Bo");
    PlayerId cy = test_game_join(&test, "Cy")->id;
    mo->host = game_player(test.game, cy)->host = host_of("192.0.2.130");
    bo->host = host_of("198.51.100.7");
    OK("role Mo moderator");
    GETS(mo, "/banip 192.0.2.200/25 7d bots", "You banned the address 192.0.2.128/25 for 7 days: bots");
    REQUIRE_CONTAINS(test_heard(&test, cy), "your address is banned from this server for 7 days: bots");
    ck_assert_uint_eq(test.game->players.count, 2);
    GETS(mo, "/ban 192.0.0.0/8", "only an operator");
    GETS(mo, "/ban 192.0.2.256", "is not an address");
    game_leave(test.game, bo);
    GETS(mo, "/banip Bo", "You banned the address 198.51.100.7");
    restart(&test);
    REQUIRE_CONTAINS(knock_from(&test, "192.0.2.128", "x", "x"), "your address is banned");
    REQUIRE_CONTAINS(knock_from(&test, "192.0.2.255", "x", "x"), "your address is banned");
    REQUIRE_CONTAINS(knock_from(&test, "198.51.100.7", "x", "x"), "your address is banned");
    ACCEPTED(knock_from(&test, "192.0.2.127", "x", "x"));
    ACCEPTED(knock_from(&test, "192.0.2.130", "Mo", "Mo"));
    REQUIRE_CONTAINS(CONSOLE("bans"), "- 198.51.100.7 (the address of Bo), banned by Mo\n");
    REQUIRE_CONTAINS(CONSOLE("unban 192.0.2.130"), "the ban is on 192.0.2.128/25");
    REQUIRE_CONTAINS(CONSOLE("banip Cy"), "has not been on since the server started");
    OK("unban 192.0.2.128/25");
    OK("unban Bo");
    OK("bans");
    test_game_close(&test);
}

TEST(the_allow_list_admits_a_name_once_and_then_its_key) {
    TestGame test = test_game_open("world");
    test_game_join(&test, "Host");
    OK("op Host");
    REQUIRE_CONTAINS(CONSOLE("allow ADA"), "allow_list is off");
    test.game->rules.allow_list = true;
    restart(&test);
    ACCEPTED(knock(&test, "Host", "Host"));
    REQUIRE_CONTAINS(knock(&test, "Bo", "Bo"), "not on this server's allow-list");
    ck_assert_uint_eq(test.game->refusals[REFUSED_NOT_ALLOWED], 1);
    test_game_join(&test, "Ada");
    restart(&test);
    REQUIRE_CONTAINS(knock(&test, "other", "Ada"), "belongs to another player");
    PlayerId ada = join_as(&test, "Ada", "Countess")->id;
    ck_assert_str_eq(CONSOLE("allowed"), "- Countess, allowed by the console\nok");
    OK("disallow Countess");
    REQUIRE_CONTAINS(test_heard(&test, ada), "taken off");
    REQUIRE_CONTAINS(knock(&test, "Ada", "Ada"), "allow-list");
    test_game_close(&test);
}

TEST(a_mute_covers_chat_whispers_and_signs_until_it_ends) {
    TestGame test = test_game_open("world");
    Player *ada = test_game_join(&test, "Ada"), *bo = test_game_join(&test, "Bo");
    test_set_block(&test, AT(2, 0, 0), "base:sign");
    OK("role Bo moderator");
    OK("mute Bo 10m shouting");
    REQUIRE_CONTAINS(test_heard(&test, bo->id), "You are muted for 10 minutes: shouting");
    static const char *const LINES[] = {"hello", "/msg Ada hello", "/say hello"};
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        GETS(bo, LINES[i], "error: you are muted");
        ck_assert_str_eq(test_heard(&test, ada->id), "");
    }
    REQUIRE_CONTAINS(test_edit(&test, bo, (EditMessage){EDIT_WRITE, .block = AT(2, 0, 0), .text = "hello"}),
                     "muted");
    ck_assert_uint_eq(test.game->refusals[REFUSED_MUTED], 4);
    GETS(bo, "/unmute Bo", "only an operator");
    test.game->unix_ms_at_zero += 600000;
    GETS(bo, "hello", "<Bo> hello");
    OK("mute Ada");
    restart(&test);
    ada = test_game_join(&test, "Ada");
    GETS(ada, "hello", "error: you are muted");
    OK("unmute Ada");
    GETS(ada, "hello", "<Ada> hello");
    test_game_close(&test);
}

TEST(no_mod_passes_on_the_words_of_a_muted_player) {
    TestGame test = test_mod_open("hewn.command { name = 'me', run = function() return 'it ran' end }");
    Player *bo = test_game_join(&test, "Bo");
    GETS(bo, "/me shouts", "it ran");
    OK("mute Bo");
    GETS(bo, "/me shouts", "error: you are muted");
    GETS(bo, "/me", "it ran");
    test_game_close(&test);
}

TEST(a_moderator_acts_only_on_lower_roles) {
    static const char *const ACTS[][2] = {
        {"kick", ""},  {"mute", ""},     {"unmute", ""},    {"ban", ""},     {"banip", ""},
        {"unban", ""}, {"disallow", ""}, {"role", "guest"}, {"tp", "0 9 0"}, {"rollback", "5"}};
    static const char *const NOT_THEIRS[] = {"/op Bo",
                                             "/deop Op",
                                             "/role Bo moderator",
                                             "/release Bo",
                                             "/setspawn",
                                             "/give Mo base:iron_ingot",
                                             "/setblock 0 0 0 air",
                                             "/stop"};
    TestGame test = test_game_open("world");
    Player *mo = test_game_join(&test, "Mo"), *bo = test_game_join(&test, "Bo");
    test_game_join(&test, "Peer");
    test_game_join(&test, "Op");
    GETS(mo, "/kick Bo", "only a moderator");
    OK("role Mo moderator");
    OK("role Peer MODERATOR");
    OK("op Op");
    for (size_t i = 0; i < 2 * COUNT_OF(ACTS); i++)
        REQUIRE_CONTAINS(
            test_type(&test, mo, "/%s %s %s", ACTS[i / 2][0], i % 2 ? "Op" : "Peer", ACTS[i / 2][1]),
            "so only an operator may");
    for (size_t i = 0; i < COUNT_OF(NOT_THEIRS); i++) GETS(mo, NOT_THEIRS[i], "error: only an operator");
    ck_assert_uint_eq(test.game->refusals[REFUSED_ROLE], 1 + 2 * COUNT_OF(ACTS) + COUNT_OF(NOT_THEIRS));
    GETS(mo, "/role Bo guest", "You made Bo a guest");
    OK("deop Bo");
    ck_assert_str_eq(CONSOLE("role Bo"), "ok guest");
    PlayerId id = bo->id;
    GETS(mo, "/kick Bo mind your words", "You kicked Bo: mind your words");
    REQUIRE_CONTAINS(test_heard(&test, id), "you were kicked from this server: mind your words");
    restart(&test);
    ck_assert_str_eq(CONSOLE("role Mo"), "ok moderator");
    test_game_close(&test);
}

TEST(a_moderator_cannot_loosen_what_they_could_not_impose_or_undo_their_own_digging) {
    TestGame test = test_game_open("world");
    Player *mo = test_game_join(&test, "Mo");
    OK("role Mo moderator");
    OK("ban 10.0.0.0/8");
    OK("ban Gus");
    GETS(mo, "/unban 10.0.0.0/8", "only an operator may");
    GETS(mo, "/ban Gus 1s", "already has a longer ban");
    GETS(mo, "/ban Vic 1h", "You banned");
    GETS(mo, "/ban Vic 2h", "You banned");
    GETS(mo, "/ban Vic 1h", "already has a longer ban");
    GETS(mo, "/rollback Mo 5", "only an operator may");
    test_game_close(&test);
}

TEST(no_name_can_be_taken_for_an_address) {
    TestGame test = test_game_open("world");
    REQUIRE_CONTAINS(knock(&test, "Gus", "203.0.113.1"), "must not look like an IP address");
    ACCEPTED(knock(&test, "Gus", "3.14"));
    test_game_close(&test);
}

TEST(a_guest_changes_nothing_until_made_a_player) {
    TestGame test = test_zoo_open(true);
    Player *ada = test_join_bare(&test, "Ada");
    test.game->rules.pvp = true;
    test.game->accounts.first_role = ROLE_GUEST;
    Player *guest = test_join_bare(&test, "Gus");
    test_set_block(&test, AT(2, 0, 0), "base:chest");
    test_set_block(&test, AT(2, 0, 1), "base:sign");
    test_put(&test, guest, PLACE_HOTBAR, "base:dirt", 5);
    EntityId post = test_summon(&test, "zoo:post", POINT(0.5, 0, 2))->entity.id;
    const EditMessage EDITS[] = {{.block = AT(-2, -1, 0)},
                                 {.block = AT(-2, 0, 1), .cell = test_block(&test, "base:dirt")},
                                 {EDIT_WRITE, .block = AT(2, 0, 1), .text = "hi"},
                                 {EDIT_ATTACK, .attack.target = post},
                                 {EDIT_ATTACK, .attack.target = ada->id},
                                 {.block = AT(2, 0, 0), .uses = true}};
    for (size_t i = 0; i < COUNT_OF(EDITS); i++)
        REQUIRE_CONTAINS(test_edit(&test, guest, EDITS[i]), "A guest can only");
    REQUIRE_CONTAINS(test_request(&test, guest, (BagRequest){BAG_DROP, PLACE_HOTBAR, .count = 1}), "A guest");
    REQUIRE_CONTAINS(test_edit(&test, ada, (EditMessage){EDIT_ATTACK, .attack.target = guest->id}),
                     "can't be hurt");
    ck_assert_uint_eq(test.game->refusals[REFUSED_ROLE], COUNT_OF(EDITS) + 1);
    ck_assert_uint_eq(test.game->refusals[REFUSED_RULES], 1);
    game_leave(test.game, ada);
    drops_put(test.game, guest->body.position, test_stack(&test, "base:iron_ingot", 1));
    test_game_run(&test, 20);
    ck_assert_int_eq(test_carried(&test, guest, "base:iron_ingot"), 0);
    GETS(guest, "hello", "<Gus> hello");
    GETS(guest, "/claim", "only a player");

    OK("role Gus player");
    for (size_t i = 0; i < COUNT_OF(EDITS); i++)
        if (EDITS[i].kind != EDIT_ATTACK) ACCEPTED(test_edit(&test, guest, EDITS[i]));
    ck_assert_int_eq(guest->character.bag.open, USE_CHEST);
    OK("role Gus guest");
    ck_assert_int_eq(guest->character.bag.open, USE_NONE);
    test_game_close(&test);
}

TEST(of_setspawn_and_the_setting_the_later_change_holds) {
    GameRules rules = {.has_spawn = true, .spawn = AT(100, 0, -50), .welcome = "Hello %s | | Be kind"};
    TestGame test = test_game_open_with("world", rules, NULL);
    Player *ada = test_game_join(&test, "Ada");
    REQUIRE(block_equal(block_at(ada->body.position), rules.spawn));
    REQUIRE_CONTAINS(test_heard(&test, ada->id), "Hello %s\nBe kind");
    REQUIRE_CONTAINS(CONSOLE("setspawn"), "error: say where");
    REQUIRE_CONTAINS(CONSOLE("setspawn 1 2"), "error:");
    OK("setspawn -7 0 9");
    restart(&test);
    REQUIRE(block_equal(block_at(test_game_join(&test, "Bo")->body.position), AT(-7, 0, 9)));
    for (int x = 101; x >= 100; x--) {
        test.game->rules.spawn.x = x;
        restart(&test);
        REQUIRE(block_equal(test.game->spawn, AT(x, 0, -50)));
    }
    test_game_close(&test);
}

TEST(damaged_access_rows_are_counted_and_a_lost_account_finds_its_bag_again) {
    TestGame test = test_items_open(false);
    Player *ada = test_join_bare(&test, "Ada");
    OK("give Ada base:iron_ingot");
    OK("op Ada");
    GETS(ada, "/claim", "You claimed");
    join_as(&test, "Ada", "Countess");
    OK("ban Eve 1h");
    OK("setspawn 50 0 5");
    test_game_close(&test);
    world_sql("world",
              "UPDATE accounts SET role = 2; UPDATE former_names SET name = 'Adb'; UPDATE rulings SET "
              "until_ms = 0; UPDATE claims SET max_x = 99; UPDATE spawn_point SET y = 7");
    test = test_items_open(false);
    REQUIRE(test.folder->summary.access.damaged == 4 && test.folder->summary.damaged_players == 1);
    ada = test_game_join(&test, "Ada");
    REQUIRE(player_role(ada) == ROLE_PLAYER && test_carried(&test, ada, "base:iron_ingot") == 1);
    test_game_close(&test);

    world_sql("world", "UPDATE bags SET data = x'abcd'");
    test = test_items_open(false);
    test_game_join(&test, "Ada");
    test_game_close(&test);
    ck_assert_str_eq(world_sql("world", "SELECT group_concat(hex(data)) FROM damaged_records"), "ABCD");
}

TEST(operators_and_bans_of_format_3_are_carried_over) {
    TestGame test = test_game_open("world");
    test_game_join(&test, "Ada");
    test_game_join(&test, "Bo");
    test_game_close(&test);
    world_sql("world",
              "DROP TABLE former_names; DROP TABLE rulings; DROP TABLE claims; DROP TABLE spawn_point;"
              "ALTER TABLE accounts DROP checksum; ALTER TABLE accounts RENAME role TO operator;"
              "ALTER TABLE accounts ADD banned INTEGER NOT NULL DEFAULT 0;"
              "UPDATE accounts SET operator = name = 'Ada', banned = name = 'Bo';"
              "DROP INDEX journal_by_actor; ALTER TABLE journal DROP actor_key; DROP INDEX world_spare;"
              "DROP TABLE old_changes; DROP TABLE damaged_records; DROP TABLE land_shapes;"
              "PRAGMA user_version = 3");
    test = test_game_open("world");
    ck_assert_str_eq(CONSOLE("role Ada"), "ok operator");
    ck_assert_str_eq(CONSOLE("role Bo"), "ok player");
    ck_assert_str_eq(knock(&test, "Bo", "Bo"), "you are banned from this server");
    OK("unban Bo");
    restart(&test);
    ACCEPTED(knock(&test, "Bo", "Bo"));
    test_game_close(&test);
}
