#include "common/base/clock.h"
#include "support/database.h"
#include "support/twin_worlds.h"

#include <stdio.h>
#include <sys/stat.h>
#include <utime.h>

#define TOOL(status, ...) expect_exit(status, "hewn-world", ARGS(__VA_ARGS__))
#define URL database.url

static Database database;

static void start_with_full_world(void) {
    database = database_start();
    full_world_make("first");
    TOOL(0, "copy", "first", URL, "--name", "north");
}

static Host serve(void) {
    return start_server(ARGS("--database", URL, "--set", "name=north", "--set", "mobs=off"));
}

static void await_log(const char *part) {
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !strstr(test_read("hewn-server.log"), part);
         clock_sleep(0.01))
        ck_assert_msg(clock_seconds() < deadline, "the log never says \"%s\"", part);
}

TEST(a_backup_of_a_database_is_restored_whole_to_either_back_end) {
    start_with_full_world();
    REQUIRE_CONTAINS(TOOL(0, "backup", URL, "bare"), "--folder");
    TOOL(0, "restore", "bare", "second");
    require_twin_worlds("first", "second");
    ck_assert_str_eq(test_read("second/server.key"), FULL_WORLD_KEY);

    TOOL(0, "backup", URL, "full", "--folder", "first");
    database_sql(&database, "DROP SCHEMA hewn, hewn_world_1 CASCADE");
    TOOL(0, "restore", "full", URL, "--name", "south", "--folder", "home");
    REQUIRE(file_exists("home/mods/keepsake/init.lua") && !file_exists("home/world.sqlite"));
    ck_assert_str_eq(test_read("home/server.ini"), test_read("first/server.ini"));
    TOOL(0, "copy", URL, "third");
    require_twin_worlds("first", "third");
    ck_assert_str_eq(test_read("third/server.key"), FULL_WORLD_KEY);
    database_stop(&database);
}

TEST(the_backup_of_an_older_format_is_restored_to_a_database) {
    database = database_start();
    TOOL(0, "restore", path_join(saved_world_home(4).text, "world.hewn-backup").text, URL);
    require_intact(URL);
    ck_assert_str_eq(stored_block(URL, 0, 0, 3), "keepsake:urn");
    database_stop(&database);
}

TEST(the_console_backs_a_database_up_and_restoring_keeps_the_world_that_was_there) {
    start_with_full_world();
    test_write("world/mods/gems/init.lua", "hewn.block { name = 'ruby' }");
    test_write("world/server.key", "1111111111111111111111111111111111111111111111111111111111111111");
    Host server = serve();
    CONSOLE_OK(&server, "setblock 9 9 9 gems:ruby");
    CONSOLE_OK(&server, "backup saved");
    struct stat status;
    REQUIRE(stat("saved", &status) == 0 && (status.st_mode & 0777) == 0600);
    CONSOLE_OK(&server, "setblock 9 9 9 base:glass");
    REQUIRE_CONTAINS(TOOL(1, "restore", "saved", URL), "it is in use");
    stop(&server.child);

    TOOL(0, "restore", "saved", "alone");
    ck_assert_str_eq(stored_block("alone", 9, 9, 9), "gems:ruby");
    ck_assert_str_eq(test_read("alone/server.key"), FULL_WORLD_KEY);
    REQUIRE(file_exists("alone/mods/gems/init.lua"));

    const char *aside = json_text(TOOL(0, "restore", "saved", URL, "--json"), "$.kept_aside");
    ck_assert_str_eq(TOOL(0, "get", URL, "9", "9", "9", "--name", aside), "base:glass\n");
    ck_assert_str_eq(TOOL(0, "get", URL, "9", "9", "9", "--name", "north"), "gems:ruby\n");
    ck_assert_str_eq(database_sql(&database, "SELECT id FROM hewn.worlds WHERE name = 'north'"), "1");
    server = serve();
    CONSOLE_OK(&server, "setblock 9 9 9 base:log");
    stop(&server.child);
    database_stop(&database);
}

static void serve_until(const char *part) {
    remove("hewn-server.log");
    Host server = serve();
    await_log(part);
    stop(&server.child);
}

static void age_the_backup(void) {
    PathList files = {0};
    REQUIRE_OK(folder_list_files("world/backups", &files, &error));
    REQUIRE(files.count == 1 &&
            rename(files.items[0].text, "world/backups/auto-1970-01-02T00-00-00Z.hewn-backup") == 0);
    ARRAY_FREE(files);
}

TEST(the_schedule_backs_a_database_up_when_the_world_or_its_shared_players_have_changed) {
    start_with_full_world();
    /* The first server would take this mark away, perhaps just after its backup. */
    database_sql(&database, "DELETE FROM hewn_world_1.restless_chunks");
    test_write("world/server.ini", "day_minutes = 0\nhistory_days = 0\nbackup_keep = 1\n");
    test_write("world/world.lock", "");
    REQUIRE(utime("world/world.lock", &(struct utimbuf){1000, 1000}) == 0);
    serve_until("made the backup");
    age_the_backup();
    serve_until("nothing has changed");
    database_sql(&database, "DELETE FROM hewn.bags WHERE creative = 1");
    serve_until("made the backup");
    age_the_backup();
    TOOL(0, "restore", "world/backups/auto-1970-01-02T00-00-00Z.hewn-backup", "second");
    ck_assert_str_eq(world_sql("second", "SELECT count(*) FROM bags"), "3");
    database_stop(&database);
}

TEST(a_backup_during_an_outage_fails_in_words_and_leaves_no_file) {
    start_with_full_world();
    Host server = serve();
    database_stop(&database);
    const char *reply = console(&server, "backup saved");
    REQUIRE_CONTAINS(reply, "error: the backup failed");
    REQUIRE(!strstr(reply, DATABASE_PASSWORD) && !file_exists("saved"));
    kill_now(&server.child);
}
