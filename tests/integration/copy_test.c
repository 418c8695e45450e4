#include "support/database.h"
#include "support/diggers.h"
#include "support/twin_worlds.h"

#define TOOL(status, ...) tool(status, ARGS(__VA_ARGS__))
#define URL database.url

static Database database;

static const char *tool(int status, const char *const *arguments) {
    const char *output = expect_exit(status, "hewn-world", arguments);
    ck_assert_msg(!strstr(output, DATABASE_PASSWORD), "the password shows in: %s", output);
    return output;
}

static void start_with_full_world(void) {
    database = database_start();
    full_world_make("first");
    TOOL(0, "copy", "first", URL, "--name", "north");
}

static Host serve(const char *name, const char *mode) {
    char setting[64];
    text_format(setting, sizeof setting, "name=%s", name);
    return start_server(
        ARGS("--world", name, "--database", URL, "--set", setting, "--set", mode, "--set", "mobs=off", FLAT));
}

static Host serve_survival(const char *name) { return serve(name, "mode=survival"); }

static int carried_on(const Host *server, const char *name, char digit, const char *item) {
    Child bot = full_world_join(server, name, digit);
    int count = count_in(ask(&bot, "bag"), "", item);
    leave(&bot);
    return count;
}

static const char *count_schemas(void) {
    return database_sql(&database, "SELECT count(*) FROM pg_namespace WHERE nspname LIKE 'hewn_world%%'");
}

TEST(a_world_copied_there_and_back_is_identical) {
    start_with_full_world();
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn_world_1.grave_marks"), "1");
    TOOL(0, "copy", URL, "back");
    require_twin_worlds("first", "back");
    ck_assert_str_eq(test_read("back/server.key"), FULL_WORLD_KEY);
    ck_assert_str_eq(test_read("back/server.ini"), "name = north\nmode = survival\n");

    database_sql(&database, "CREATE DATABASE second OWNER hewn");
    char second[160];
    text_format(second, sizeof second, "%.*s/second", (int)(strrchr(URL, '/') - URL), URL);
    TOOL(0, "copy", URL, second);
    TOOL(0, "copy", second, second, "--name", "NORTH", "--as", "twin");
    TOOL(0, "copy", second, "far", "--name", "twin");
    require_twin_worlds("first", "far");
    ck_assert_str_eq(test_read("far/server.key"), FULL_WORLD_KEY);
    database_stop(&database);
}

TEST(a_copy_into_a_folder_has_the_files_and_overwrites_nothing_unasked) {
    full_world_make("first");
    TOOL(0, "copy", "first", "second");
    require_twin_worlds("first", "second");
    ck_assert_str_eq(test_read("second/mods/keepsake/init.lua"), test_read("first/mods/keepsake/init.lua"));
    ck_assert_str_eq(test_read("second/server.ini"), test_read("first/server.ini"));
    ck_assert_str_eq(test_read("second/server.key"), FULL_WORLD_KEY);

    Host server = start_server(ARGS("--world", "second"));
    CONSOLE_OK(&server, "setblock 1 2 3 base:glass");
    REQUIRE_CONTAINS(TOOL(1, "copy", "first", "second", "--replace"), "it is in use");
    stop(&server.child);
    REQUIRE_CONTAINS(TOOL(1, "copy", "first", "second"), "holds a world already");
    REQUIRE_CONTAINS(TOOL(1, "copy", "first", "./first/", "--replace"), "the same world");
    const char *aside = json_text(TOOL(0, "copy", "first", "second", "--replace", "--json"), "$.kept_aside");
    ck_assert_str_eq(stored_block(aside, 1, 2, 3), "base:glass");
    require_twin_worlds("first", "second");
    REQUIRE_CONTAINS(TOOL(1, "copy", "nowhere", "third"), "there is no world there");
    REQUIRE(!file_exists("third"));
}

TEST(an_older_format_is_copied_as_the_current_one_and_left_as_it_is) {
    saved_world_copy(4, "old");
    TOOL(0, "copy", "old", "new");
    ck_assert_str_eq(world_sql("old", "PRAGMA user_version"), "4");
    require_intact("new");
    ck_assert_str_eq(stored_block("new", 0, 0, 3), "keepsake:urn");
}

TEST(copies_under_editing_bots_hold_all_that_was_confirmed) {
    database = database_start();
    Host server = start_server(ARGS(FLAT, CREATIVE, "--world", "served", "--database", URL));
    Diggers diggers = diggers_start(&server, 1);
    for (int step = 0; step < 4; step++) {
        diggers_step(&diggers);
        ck_assert_str_eq(next_line(&server.child), "ok");
        diggers.confirmed[DIGGER_BOTS]++;
    }
    Ledger ledger = {0};
    diggers_note(&diggers, &ledger);
    TOOL(0, "copy", URL, "world");
    diggers_stop(&diggers);
    stop(&server.child);
    require_intact("world");
    server = start_server(ARGS());
    ledger_require(&ledger, &server);
    stop(&server.child);
    ARRAY_FREE(ledger.dug);
    database_stop(&database);
}

TEST(a_copied_world_is_served_with_its_key_and_its_players) {
    database = database_start();
    full_world_make("north");
    /* The server refuses to start an empty world there, and what it has begun is not in the way. */
    REQUIRE_CONTAINS(expect_exit(1, "hewn-server",
                                 ARGS("--world", "north", "--database", URL, "--set", "name=north", "--bind",
                                      "127.0.0.1", "--port", "0")),
                     "hewn-world copy");
    ck_assert_str_eq(json_text(TOOL(0, "copy", "north", URL, "--name", "north", "--json"), "$.new_players"),
                     "3");
    ck_assert_str_eq(count_schemas(), "1");
    folder_remove("north");

    Host server = serve_survival("north");
    ck_assert_int_eq(carried_on(&server, "Ada", '1', "base:glass"), 11);
    ck_assert_str_eq(database_sql(&database, "SELECT encode(server_secret, 'hex') || '+' FROM hewn.worlds"),
                     "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff+");
    REQUIRE_CONTAINS(TOOL(1, "copy", URL, URL, "--replace"), "the same world");
    full_world_make("other");
    REQUIRE_CONTAINS(TOOL(1, "copy", "other", URL, "--name", "north"), "--replace");
    REQUIRE_CONTAINS(TOOL(1, "copy", "other", URL, "--name", "north", "--replace"), "it is in use");
    stop(&server.child);

    /* It comes home to a folder that keeps its own settings and mods. */
    test_write("north/server.ini", "motd = home\n");
    test_write("north/mods/own/init.lua", "");
    TOOL(0, "copy", URL, "north");
    ck_assert_str_eq(test_read("north/server.ini"), "motd = home\n");
    ck_assert_str_eq(test_read("north/server.key"), FULL_WORLD_KEY);
    REQUIRE(file_exists("north/mods/own/init.lua"));
    database_stop(&database);
}

/* Ada's key is known there under another name, with another bag, and a stranger holds Bo's name. */
static Host start_lived_in_database(void) {
    database = database_start();
    full_world_make("first");
    Host server = serve_survival("south");
    Child ada = full_world_join(&server, "Adele", '1'), stranger = full_world_join(&server, "BO", '7');
    CONSOLE_OK(&server, "give Adele base:glass 5");
    leave(&ada);
    leave(&stranger);
    database_await(&database, "SELECT count(world) FROM hewn.player_leases", "0");
    return server;
}

static const char *accounts(void) {
    return database_sql(
        &database, "SELECT string_agg(name || role, ' ' ORDER BY name COLLATE \"C\") FROM hewn.accounts");
}

TEST(players_that_clash_are_named_and_nothing_changes) {
    Host server = start_lived_in_database();
    const char *output = TOOL(1, "copy", "first", URL, "--name", "north");
    REQUIRE_CONTAINS(output, "the name Bo is held by another player");
    REQUIRE_CONTAINS(output, "Ada is called Adele in the database");
    REQUIRE_CONTAINS(output, "Ada is a moderator in the source, and a player in the database");
    REQUIRE_CONTAINS(output, "Ada has another survival bag in the database");
    REQUIRE_CONTAINS(output, "in 4 ways");
    REQUIRE_CONTAINS(output, "--players database");
    output = strchr(TOOL(1, "copy", "first", URL, "--name", "north", "--json"), '{');
    ck_assert_str_eq(json_text(output, "$.clashes[1]"), "Ada is called Adele in the database");
    ck_assert_str_eq(accounts(), "Adele1 BO1");
    ck_assert_str_eq(count_schemas(), "1");
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn.rulings"), "0");

    TOOL(0, "copy", "first", URL, "--name", "north", "--players", "database");
    ck_assert_str_eq(accounts(), "Adele1 BO1 Cy1 former_owner_11");
    ck_assert_int_eq(carried_on(&server, "Ada", '1', "base:glass"), 5);
    Child bo = full_world_join(&server, "Bob", '2');
    leave(&bo);
    Child cy = start_bot(&server, "Cy", ARGS());
    REQUIRE_CONTAINS(next_line(&cy), "\"ok\":false");
    kill_now(&cy);
    TOOL(0, "check", URL, "--name", "north");
    stop(&server.child);
    database_stop(&database);
}

TEST(the_source_overwrites_players_only_when_asked_and_not_while_they_play) {
    Host server = start_lived_in_database();
    Child ada = full_world_join(&server, "Adele", '1');
    REQUIRE_CONTAINS(TOOL(1, "copy", "first", URL, "--name", "north", "--players", "source"),
                     "Adele is on a server");
    ck_assert_str_eq(accounts(), "Adele1 BO1");
    leave(&ada);
    database_await(&database, "SELECT count(world) FROM hewn.player_leases", "0");
    TOOL(0, "copy", "first", URL, "--name", "north", "--players", "source");
    ck_assert_str_eq(accounts(), "Ada2 BO1 Cy1 former_owner_11");
    ck_assert_int_eq(carried_on(&server, "Ada", '1', "base:glass"), 11);
    TOOL(0, "check", URL, "--name", "north");
    stop(&server.child);
    database_stop(&database);
}

TEST(a_second_copy_doubles_no_bag_and_does_not_bring_a_lifted_ban_back_unasked) {
    start_with_full_world();
    ck_assert_str_eq(json_text(TOOL(0, "copy", "first", URL, "--name", "again", "--json"), "$.new_players"),
                     "0");
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn.bags"), "4");
    database_sql(&database, "DELETE FROM hewn.rulings WHERE reason = 'lava'");
    REQUIRE_CONTAINS(TOOL(1, "copy", "first", URL, "--name", "third"),
                     "the ban of Cy was lifted in the database");
    TOOL(0, "copy", "first", URL, "--name", "third", "--players", "database");
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn.rulings"), "3");
    TOOL(0, "copy", "first", URL, "--name", "fourth", "--players", "source");
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn.rulings"), "4");
    database_stop(&database);
}

TEST(the_bags_of_a_creative_world_stay_apart) {
    start_with_full_world();
    Host server = start_server(ARGS("--world", "studio", FLAT, CREATIVE));
    Child ada = full_world_join(&server, "Ada", '1');
    CONSOLE_OK(&server, "give Ada base:iron_ingot 9");
    leave(&ada);
    stop(&server.child);
    const char *output = TOOL(0, "copy", "studio", URL, "--name", "art", "--players", "database");
    REQUIRE_CONTAINS(output, "its bags are kept apart");
    REQUIRE_CONTAINS(output, "judged by its bags");
    TOOL(0, "copy", "first", URL, "--name", "museum", CREATIVE);
    TOOL(0, "copy", URL, "north-back", "--name", "north");
    require_twin_worlds("first", "north-back");
    TOOL(0, "copy", URL, "museum-back", "--name", "museum");
    require_twin_worlds("first", "museum-back");
    REQUIRE_CONTAINS(test_read("museum-back/server.ini"), "mode = creative");

    server = serve("art", "mode=creative");
    ck_assert_int_eq(carried_on(&server, "Ada", '1', "base:iron_ingot"), 9);
    stop(&server.child);
    server = serve_survival("art");
    ck_assert_int_eq(carried_on(&server, "Ada", '1', "base:iron_ingot"), 0);
    ck_assert_str_eq(json_text(TOOL(0, "list", URL, "--json"), "$.worlds[0].mode"), "survival");
    stop(&server.child);
    database_stop(&database);
}

TEST(a_copy_that_fails_on_the_way_leaves_nothing) {
    database = database_start();
    full_world_make("first");
    world_sql("first", "UPDATE spawn_point SET x = 'far'");
    REQUIRE_CONTAINS(TOOL(1, "copy", "first", URL), "run hewn-world repair first");
    REQUIRE_CONTAINS(TOOL(1, "copy", "first", URL, "--anyway"), "too damaged");
    ck_assert_str_eq(count_schemas(), "0");
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn.worlds"), "0");
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn.accounts"), "0");
    database_stop(&database);
}

TEST(a_large_copy_that_is_killed_at_its_last_step_leaves_the_old_world_and_then_lands_whole) {
    start_with_full_world();
    full_world_make("large");
    world_sql(
        "large",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) "
        "INSERT INTO damaged_chunks SELECT i, 0, 0, 0, 0, CAST(printf('%.999c', 'x') || i AS BLOB) FROM n");
    database_sql(&database,
                 "CREATE FUNCTION public.stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
                 "PERFORM pg_sleep(600); RETURN NULL; END $$; CREATE TRIGGER stall AFTER UPDATE OF name "
                 "ON hewn.worlds EXECUTE FUNCTION public.stall()");
    Child copy = start_program("hewn-world", ARGS("copy", "large", URL, "--name", "north", "--replace"));
    database_await(&database, "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'", "1");
    kill_now(&copy);
    database_sql(&database,
                 "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep';"
                 "DROP TRIGGER stall ON hewn.worlds");
    ck_assert_str_eq(count_schemas(), "1");
    TOOL(0, "copy", URL, "old");
    require_twin_worlds("first", "old");

    TOOL(0, "copy", "large", URL, "--name", "north", "--replace");
    TOOL(0, "copy", URL, "new", "--name", "north");
    require_twin_worlds("large", "new");
    database_stop(&database);
}

TEST(every_command_takes_a_url) {
    database = database_start();
    REQUIRE_CONTAINS(TOOL(1, "info", URL), "no world yet");
    full_world_make("first");
    TOOL(0, "copy", "first", URL, "--name", "north");
    REQUIRE_CONTAINS(TOOL(0, "info", "first"), TOOL(0, "info", URL));
    ck_assert_str_eq(TOOL(0, "check", URL, "--json"), TOOL(0, "check", "first", "--json"));
    ck_assert_str_eq(stored_block(URL, 0, 0, 3), "keepsake:urn");
    TOOL(0, "map", URL, "there.png", "--folder", "first");
    TOOL(0, "map", "first", "here.png");
    expect_exit(0, "/cmp", ARGS("here.png", "there.png"));

    TOOL(0, "pregen", URL, "--name", "south", FLAT, "--box", "4000", "-1", "0", "4063", "-1", "31");
    REQUIRE_CONTAINS(TOOL(1, "info", URL, "--json"), "pick one with --name: north, south");
    REQUIRE_CONTAINS(TOOL(1, "trim", URL, "--name", "west"),
                     "no world named west; pick one with --name: north, south");
    ck_assert_str_eq(json_text(TOOL(0, "trim", URL, "--name", "south", "--json"), "$.dropped"), "2");

    Host server = serve_survival("south");
    ck_assert_str_eq(TOOL(0, "list", URL), "survival  free    north\nsurvival  in use  south\n");
    TOOL(0, "check", URL, "--name", "south");
    REQUIRE_CONTAINS(TOOL(1, "trim", URL, "--name", "south"), "in use");
    REQUIRE_CONTAINS(TOOL(1, "pregen", URL, "--name", "south", "--box", "0", "0", "0", "1", "1", "1"),
                     "in use");
    REQUIRE_CONTAINS(TOOL(1, "drop", URL, "--name", "south"), "in use");
    stop(&server.child);
    REQUIRE_CONTAINS(TOOL(2, "drop", URL), "needs --name");
    TOOL(0, "drop", URL, "--name", "south");
    ck_assert_str_eq(count_schemas(), "1");
    REQUIRE_CONTAINS(TOOL(0, "info", "first"), TOOL(0, "info", URL));
    database_stop(&database);
}

TEST(damage_in_a_database_is_named_and_mended_by_way_of_a_folder) {
    start_with_full_world();
    database_sql(
        &database,
        "UPDATE hewn.bags SET checksum = 1 WHERE key = (SELECT key FROM hewn.accounts WHERE name = 'Ada');"
        "UPDATE hewn_world_1.sky SET data = 'x' WHERE x = 0 AND z = 0");
    const char *output = TOOL(1, "check", URL);
    REQUIRE_CONTAINS(output, "a bag of Ada is damaged");
    REQUIRE_CONTAINS(output, "the sky over the chunks at x 0, z 0 is damaged");
    REQUIRE_CONTAINS(TOOL(1, "repair", URL), "copy URL FOLDER --anyway");
    database_sql(&database, "DELETE FROM hewn.bags WHERE checksum = 1");
    REQUIRE_CONTAINS(TOOL(1, "copy", URL, "mend"), "--anyway");
    TOOL(0, "copy", URL, "mend", "--anyway");
    TOOL(0, "repair", "mend");
    const char *aside = json_text(TOOL(0, "copy", "mend", URL, "--replace", "--json"), "$.kept_aside");
    TOOL(0, "check", URL, "--name", "north");
    TOOL(1, "check", URL, "--name", aside);
    database_stop(&database);
}

TEST(no_mistake_shows_the_password) {
    database = database_start();
    database_stop(&database);
    static const char MALFORMED[] = "postgresql://hewn:" DATABASE_PASSWORD "@x@127.0.0.1:1/hewn";
    full_world_make("first");
    REQUIRE_CONTAINS(TOOL(1, "info", URL, "--json"), "cannot reach the database postgresql://hewn@127.0.0.1");
    REQUIRE_CONTAINS(TOOL(1, "copy", "first", URL, "--json"), "cannot reach");
    REQUIRE_CONTAINS(TOOL(1, "copy", MALFORMED, "second"), "malformed");
    TOOL(2, URL);
    TOOL(2, "restore", URL, "first");
    TOOL(2, "backup", "first", URL);
    TOOL(2, "get", "first", URL, "0", "0");
    TOOL(2, "info", "first", "--mods", URL);
    TOOL(2, "list", "first");
    REQUIRE(!file_exists("postgresql:") && !file_exists("second"));
}
