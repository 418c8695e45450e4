/* Every build must open the worlds that earlier ones saved, whole. What a later format adds is asked only of
 * the worlds from that format on. */
#include "common/base/clock.h"
#include "server/storage/postgres_schema.h"
#include "server/storage/row_rules.h"
#include "server/storage/store.h"
#include "support/database.h"
#include "support/saved_worlds.h"

#include <glob.h>
#include <stdio.h>

enum { FIRST_SAVED_FORMAT = 4 };

static const char KEEPSAKE_MOD[] =
    "hewn.block { name = 'urn' }\n"
    "hewn.command { name = 'keep', run = function()\n"
    "  hewn.set_data('motto', { 'semper', n = 7, pi = 3.5, yes = true })\n"
    "  hewn.set_player_data('Ada', 'score', 42)\n"
    "  hewn.set_block_data(0, 0, 3, 'ashes', 'прах')\n"
    "end }\n"
    "hewn.command { name = 'recall', run = function()\n"
    "  local m = hewn.get_data('motto')\n"
    "  return table.concat({ m[1], m.n, m.pi, tostring(m.yes), hewn.get_player_data('Ada', 'score'),\n"
    "    hewn.get_block_data(0, 0, 3, 'ashes') }, ' ')\n"
    "end }\n";

/* Each has the same key in every saved world. */
static Child start_as(const Host *server, const char *name, char digit) {
    char secret[65] = "";
    memset(secret, digit, 64);
    test_write("player.key", secret);
    return start_bot(server, name, ARGS("--identity", "player.key"));
}

static Child join_as(const Host *server, const char *name, char digit) {
    Child bot = start_as(server, name, digit);
    REQUIRE_CONTAINS(next_line(&bot), "\"ok\":true");
    return bot;
}

#define ORDER(server, ...) require_ok(console(server, __VA_ARGS__))

static void require_ok(const char *reply) { ck_assert_msg(text_starts_with(reply, "ok"), "%s", reply); }

static const char *place_of(Child *bot, const char *item) {
    static char place[32];
    char entry[96];
    text_format(entry, sizeof entry, "\":{\"item\":\"%s\"", item);
    const char *end = strstr(ask(bot, "bag"), entry), *start = end;
    REQUIRE(end);
    while (start[-1] != '"') start--;
    text_format(place, sizeof place, "%.*s", (int)(end - start), start);
    return place;
}

static void play_the_distant_past(void) {
    test_write("world/server.ini",
               "generator = flat\nseed = 1234\nday_minutes = 0\nhistory_days = 0\nbackup_minutes = 0\n");
    test_write("world/mods/keepsake/init.lua", KEEPSAKE_MOD);
    Host server = start_server(ARGS());
    CONSOLE_OK(&server, "fill -34 0 -20 -30 1 -20 base:bricks");
    CONSOLE_OK(&server, "setblock -32 1 -20 base:glass");
    CONSOLE_OK(&server, "setblock 0 0 3 keepsake:urn");
    stop(&server.child);
    Store *store;
    REQUIRE_OK((store = sqlite_store_open("world", STORE_WRITE, &error)) &&
               store->compact(store, clock_unix_ms() + 1000, &error));
    store->close(store);
}

static void play_bo_and_cy(Host *server) {
    Child bot = join_as(server, "Bob", '2');
    leave(&bot);
    bot = join_as(server, "Bo", '2');
    CONSOLE_OK(server, "tp Bo 40.5 0 40.5");
    CONSOLE_OK(server, "give Bo base:iron_ingot 9");
    MUST(&bot, "wait");
    ORDER(server, "hurt Bo 1000");
    MUST(&bot, "respawn");
    CONSOLE_OK(server, "tp Bo 42.5 0 40.5");
    ORDER(server, "mode Bo creative");
    leave(&bot);
    bot = join_as(server, "Cy", '3');
    leave(&bot);
}

static void play_ada(Host *server) {
    Child ada = join_as(server, "Ada", '1');
    CONSOLE_OK(server, "setblock 2 0 0 base:chest");
    CONSOLE_OK(server, "setblock -2 0 0 base:furnace");
    CONSOLE_OK(server, "setblock 0 0 2 base:sign");
    CONSOLE_OK(server, "sign 0 0 2 Добро|пожаловать");
    CONSOLE_OK(server, "give Ada base:glass 12");
    CONSOLE_OK(server, "give Ada base:iron_ore 3");
    CONSOLE_OK(server, "give Ada base:sand 5");
    CONSOLE_OK(server, "give Ada base:red_lamp 2");
    MUST(&ada, "wait");
    MUST(&ada, "place 1 0 -2 base:glass");
    MUST(&ada, "interact 2 0 0");
    MUST(&ada, "move %s chest:4", place_of(&ada, "base:sand"));
    MUST(&ada, "interact -2 0 0");
    MUST(&ada, "move %s furnace:in", place_of(&ada, "base:iron_ore"));
    MUST(&ada, "close");
    MUST(&ada, "say /keep");
    ORDER(server, "setspawn 90 0 -7");
    MUST(&ada, "say /claim 8");
    MUST(&ada, "say /share Bo");
    CONSOLE_OK(server, "tp Ada 10.5 0 0.5");
    MUST(&ada, "wait");
    MUST(&ada, "drop %s", place_of(&ada, "base:red_lamp"));
    CONSOLE_OK(server, "tp Ada 0.5 0 -0.5");
    CONSOLE_OK(server, "fill -6 0 6 -4 2 8 base:planks");
    CONSOLE_OK(server, "fill -5 0 7 -5 1 7 air");
    ORDER(server, "summon base:sheep -5 0 7");
    leave(&ada);
}

static void play(void) {
    play_the_distant_past();
    Host server = start_server(ARGS());
    play_bo_and_cy(&server);
    play_ada(&server);
    static const char *const ORDERS[] = {"role Ada moderator", "ban Cy lava", "banip 192.0.2.0/24",
                                         "mute Bo shouting",   "allow Di",    "time 13:45"};
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++) ORDER(&server, "%s", ORDERS[i]);
    stop(&server.child);
}

static void require_land(Host *server) {
    static const char *const ANSWERS[][2] = {{"getblock -34 0 -20", "ok base:bricks"},
                                             {"getblock -30 1 -20", "ok base:bricks"},
                                             {"getblock -32 1 -20", "ok base:glass"},
                                             {"getblock 1 0 -2", "ok base:glass"},
                                             {"getblock 0 0 3", "ok keepsake:urn"},
                                             {"getblock -5 2 7", "ok base:planks"},
                                             {"getblock -5 1 7", "ok air"},
                                             {"getblock 40 0 40", "ok base:grave"},
                                             {"getblock 900 -1 900", "ok base:grass"},
                                             {"history 1 0 -2", " Ada air -> base:glass\n"},
                                             {"history -5 1 7", "base:planks -> air\n"},
                                             {"sign 0 0 2", "ok Добро|пожаловать"},
                                             {"time", "ok 13:45"}};
    for (size_t i = 0; i < COUNT_OF(ANSWERS); i++)
        REQUIRE_CONTAINS(console(server, "%s", ANSWERS[i][0]), ANSWERS[i][1]);
}

static void require_access(Host *server) {
    static const char *const ANSWERS[][2] = {{"role Ada", "moderator"}, {"whois Bo", "formerly Bob"},
                                             {"bans", "192.0.2.0/24"},  {"bans", "shouting"},
                                             {"allowed", "Di"},         {"claims Ada", "shared with Bo"},
                                             {"land 8 -8", "Ada"}};
    for (size_t i = 0; i < COUNT_OF(ANSWERS); i++)
        REQUIRE_CONTAINS(console(server, "%s", ANSWERS[i][0]), ANSWERS[i][1]);
    static const struct {
        const char *name, *why;
        char digit;
    } REFUSED[] = {{"Cy", "lava", '3'}, {"Ada", "\"ok\":false", '9'}};
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++) {
        Child bot = start_as(server, REFUSED[i].name, REFUSED[i].digit);
        REQUIRE_CONTAINS(next_line(&bot), REFUSED[i].why);
        ck_assert_int_eq(child_wait(&bot), 1);
    }
    Child newcomer = join_as(server, "Di", '4');
    MUST(&newcomer, "wait");
    REQUIRE(json_value(ask(&newcomer, "pos"), "$.x") == 90.5);
    leave(&newcomer);
}

static void await_entity(Child *bot, const char *kind) {
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !strstr(ask(bot, "entities"), kind);
         ask(bot, "players"))
        ck_assert_msg(clock_seconds() < deadline, "there is no %s", kind);
}

static void require_belongings(Host *server) {
    Child bot = join_as(server, "Ada", '1');
    MUST(&bot, "wait");
    REQUIRE(json_value(ask(&bot, "pos"), "$.z") == -0.5);
    ck_assert_int_eq(count_in(ask(&bot, "bag"), "", "base:glass"), 11);
    MUST(&bot, "interact 2 0 0");
    ck_assert_int_eq(count_in(ask(&bot, "bag"), "chest:4", "base:sand"), 5);
    MUST(&bot, "interact -2 0 0");
    ck_assert_int_eq(count_in(ask(&bot, "bag"), "furnace:in", "base:iron_ore"), 3);
    await_entity(&bot, "base:sheep");
    await_entity(&bot, "base:red_lamp");
    REQUIRE_CONTAINS(console(server, "recall"), "semper 7 3.5 true 42 прах");
    leave(&bot);

    bot = join_as(server, "Bo", '2');
    MUST(&bot, "fly on");
    ORDER(server, "mode Bo survival");
    MUST(&bot, "wait");
    MUST(&bot, "interact 40 0 40");
    ck_assert_int_eq(count_in(ask(&bot, "bag"), "", "base:iron_ingot"), 9);
    leave(&bot);
}

static void require_whole_and_remove(void) {
    Host server = start_server(ARGS());
    require_land(&server);
    require_access(&server);
    require_belongings(&server);
    stop(&server.child);
    require_intact("world");
    REQUIRE(json_value(expect_exit(0, "hewn-world", ARGS("info", "world", "--json")), "$.seed") == 1234);
    /* With no record of the land, only the folded history has these. */
    world_sql("world", "DELETE FROM chunks");
    ck_assert_str_eq(stored_block("world", -34, 0, -20), "base:bricks");
    ck_assert_str_eq(stored_block("world", -32, 1, -20), "base:glass");
    folder_remove("world");
}

TEST(the_saved_world_of_every_format_opens_whole) {
    for (int format = FIRST_SAVED_FORMAT; format <= WORLD_FORMAT_VERSION; format++) {
        ck_assert_msg(file_exists(saved_world_home(format).text),
                      "format %d has no saved world; run tools/save-world-fixture.sh", format);
        saved_world_copy(format, "world");
        require_whole_and_remove();
    }
}

TEST(the_saved_backup_of_every_format_restores_whole) {
    for (int format = FIRST_SAVED_FORMAT; format <= WORLD_FORMAT_VERSION; format++) {
        expect_exit(
            0, "hewn-world",
            ARGS("restore", path_join(saved_world_home(format).text, "world.hewn-backup").text, "world"));
        require_whole_and_remove();
    }
}

TEST(the_backup_of_a_world_of_any_format_says_what_it_holds) {
    for (int format = FIRST_SAVED_FORMAT; format <= WORLD_FORMAT_VERSION; format++) {
        saved_world_copy(format, "world");
        char held[64];
        text_format(held, sizeof held, "holds %s in",
                    world_sql("world",
                              "SELECT (SELECT count(*) FROM chunks) || ' chunks and ' || count(*) || "
                              "' players' FROM accounts"));
        REQUIRE_CONTAINS(expect_exit(0, "hewn-world", ARGS("backup", "world", "world/new.hewn-backup")),
                         held);
        folder_remove("world");
    }
}

#define SCHEMA \
    "SELECT group_concat(name || ' ' || (SELECT ifnull(group_concat(name), '') FROM pragma_table_info(s.name))) FROM (SELECT name FROM sqlite_schema ORDER BY name) AS s"

TEST(the_tables_do_not_change_without_a_new_format) {
    saved_world_copy(WORLD_FORMAT_VERSION, "saved");
    Host server = start_server(ARGS(FLAT));
    stop(&server.child);
    ck_assert_str_eq(world_sql("world", SCHEMA), world_sql("saved", SCHEMA));
}

static Database load_dump(const char *path) {
    Database database = database_start();
    expect_exit(0, "/psql", ARGS("-Xq1", "-v", "ON_ERROR_STOP=1", "-f", path, database.url));
    return database;
}

/* It leaves out the comments, and psql's own commands, which differ with each run and each version. */
static void dump(const Database *database, const char *option, const char *path) {
    expect_exit(0, "/pg_dump", ARGS("--no-owner", option, "-f", path, database->url));
    expect_exit(0, "/sed", ARGS("-i", "-E", "/^(--|$|\\\\(un)?restrict |SET transaction_timeout)/d", path));
}

TEST(the_saved_database_of_every_format_opens_whole) {
    glob_t dumps;
    REQUIRE(glob(path_of_asset("tests/data/databases/*.sql").text, 0, NULL, &dumps) == 0);
    for (size_t i = 0; i < dumps.gl_pathc; i++) {
        Database database = load_dump(dumps.gl_pathv[i]);
        /* A host checks and copies a world before a newer server touches it. */
        require_intact(database.url);
        expect_exit(0, "hewn-world", ARGS("copy", database.url, "copy"));
        require_intact("copy");
        folder_remove("copy");
        saved_world_copy(WORLD_FORMAT_VERSION, "world");
        REQUIRE(remove("world/world.sqlite") == 0);
        Host server = start_server(ARGS("--database", database.url, "--set", "name=saved"));
        require_land(&server);
        require_access(&server);
        require_belongings(&server);
        stop(&server.child);
        require_intact(database.url);
        database_stop(&database);
        folder_remove("world");
    }
    globfree(&dumps);
}

TEST(the_schemas_of_a_database_do_not_change_without_a_new_format) {
    char name[96];
    text_format(name, sizeof name, "tests/data/databases/shared-%d-world-%d.sql", SHARED_FORMAT_VERSION,
                WORLD_FORMAT_VERSION);
    Path path = path_of_asset(name);
    Database fresh = database_start();
    saved_world_copy(WORLD_FORMAT_VERSION, "world");
    expect_exit(0, "hewn-world", ARGS("copy", "world", fresh.url, "--as", "saved", "--set", "mode=survival"));
    if (getenv("HEWN_SAVE_FIXTURE") && !file_exists(path.text)) dump(&fresh, "--inserts", path.text);
    ck_assert_msg(file_exists(path.text), "%s is missing; run tools/save-world-fixture.sh build postgresql",
                  name);
    Database saved = load_dump(path.text);
    dump(&fresh, "--schema-only", "fresh.sql");
    dump(&saved, "--schema-only", "saved.sql");
    const char *changes;
    int status = run_program("/diff", ARGS("saved.sql", "fresh.sql"), &changes);
    ck_assert_msg(status == 0, "these changes need a new format and a migration:\n%.2000s", changes);
    database_stop(&fresh);
    database_stop(&saved);
}

/* Only damage, or a stop in the middle of a flow, puts rows into the tables that are let off. */
static void require_rows_in_every_table(void) {
    SqlLink link = {0};
    Tables tables = {0};
    REQUIRE_OK(sqlite_link_open(&link, "world/world.sqlite", SQLITE_OPEN_READWRITE, &error));
    tables_read(&link, &tables);
    REQUIRE_OK(sql_end(&link, &error));
    sql_close(&link);
    for (const Table *table = tables.items; table < tables.items + tables.count; table++) {
        const char *name = table->layout.name;
        ck_assert_msg(row_rule_strength(table), "the table %s needs a rule in row_rules.c", name);
        char query[128];
        text_format(query, sizeof query, "SELECT 1 FROM %s", name);
        ck_assert_msg(*world_sql("world", query) || text_starts_with(name, "damaged_") ||
                          !strcmp(name, "restless_chunks"),
                      "nothing here is stored in %s", name);
    }
    tables_free(&tables);
}

TEST(a_world_made_today_holds_what_the_saved_ones_do) {
    play();
    require_rows_in_every_table();
    /* A secret key has no place among the sources. */
    REQUIRE(remove("world/server.key") == 0 && remove("world/world.lock") == 0);
    REQUIRE_OK(folder_create("fixture", &error));
    expect_exit(0, "hewn-world", ARGS("backup", "world", "fixture/world.hewn-backup"));
    expect_exit(0, "/cp", ARGS("-R", "world", "fixture"));
    require_whole_and_remove();
    if (!getenv("HEWN_SAVE_FIXTURE")) return;
    Path home = saved_world_home(WORLD_FORMAT_VERSION);
    ck_assert_msg(!file_exists(home.text), "%s is there already", home.text);
    REQUIRE_OK(folder_create(path_parent(home.text).text, &error));
    expect_exit(0, "/cp", ARGS("-R", "fixture", home.text));
}
