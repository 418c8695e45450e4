#include "common/base/clock.h"
#include "common/base/random.h"
#include "server/admin/backup_shelf.h"
#include "server/game/payload_check.h"
#include "server/storage/world_backup.h"
#include "support/diggers.h"
#include "support/saved_worlds.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DAY_SECONDS = 86400 };

static void make_world(const char *block) {
    Host server = start_server(ARGS(FLAT));
    CONSOLE_OK(&server, "setblock 1 2 3 %s", block);
    stop(&server.child);
}

/* Enough that copying it takes many steps. */
static void fatten_world(void) {
    world_sql("world", "INSERT INTO damaged_chunks VALUES (0, 0, 0, 0, 0, zeroblob(40000000))");
}

static const char *world_tool(int status, const char *command, const char *first, const char *second) {
    return expect_exit(status, "hewn-world", ARGS(command, first, second));
}

static void await_log(const char *part) {
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !strstr(test_read("hewn-server.log"), part);
         clock_sleep(0.01))
        ck_assert_msg(clock_seconds() < deadline, "the log never says \"%s\"", part);
}

TEST(backups_under_editing_bots_restore_with_all_that_was_confirmed) {
    test_write("world/mods/gems/init.lua", "hewn.block { name = 'ruby' }");
    test_write("world/server.ini", "generator = flat\nmode = creative\n");
    REQUIRE(symlink("..", "world/mods/gems/loop") == 0);
    Host server = start_server(ARGS());
    CONSOLE_OK(&server, "setblock 9 9 9 gems:ruby");
    Diggers diggers = diggers_start(&server, 1);
    static const char *const FILES[] = {"by the tool", "Мой мир (1).bak"};
    Ledger ledgers[2] = {0};
    for (int i = 0; i < 2; i++) {
        for (int step = 0; step < 4; step++) {
            diggers_step(&diggers);
            ck_assert_str_eq(next_line(&server.child), "ok");
            diggers.confirmed[DIGGER_BOTS]++;
        }
        diggers_note(&diggers, &ledgers[i]);
        if (i) CONSOLE_OK(&server, "backup %s", FILES[i]);
        else
            REQUIRE(json_value(expect_exit(0, "hewn-world", ARGS("backup", "world", FILES[i], "--json")),
                               "$.chunks") > 0);
    }
    diggers_stop(&diggers);
    stop(&server.child);
    char key[128];
    text_copy(key, sizeof key, test_read("world/server.key"));

    for (int i = 0; i < 2; i++) {
        struct stat status;
        REQUIRE(stat(FILES[i], &status) == 0 && (status.st_mode & 0777) == 0600);
        folder_remove("world");
        world_tool(0, "restore", FILES[i], "world");
        require_intact("world");
        ck_assert_str_eq(test_read("world/server.key"), key);
        REQUIRE_CONTAINS(test_read("world/server.ini"), "creative");
        REQUIRE(!file_exists("world/mods/gems/loop") && !count_files("world/before-*"));
        server = start_server(ARGS());
        ledger_require(&ledgers[i], &server);
        CONSOLE_OK(&server, "setblock 9 8 9 gems:ruby");
        stop(&server.child);
        ARRAY_FREE(ledgers[i].dug);
    }
}

typedef struct Meddler {
    Host *server;
    int edits;
} Meddler;

static bool edit_meanwhile(void *user, const char *title, const char *unit, int64_t done, int64_t total) {
    (void)unit, (void)done, (void)total;
    Meddler *meddler = user;
    if (!strcmp(title, "copying"))
        CONSOLE_OK(meddler->server, "setblock %d 2 3 base:glass", ++meddler->edits);
    return true;
}

TEST(a_backup_shows_one_moment_and_holds_up_no_commit) {
    make_world("base:log");
    fatten_world();
    Host server = start_server(ARGS());
    Meddler meddler = {.server = &server};
    BackupResult result;
    REQUIRE_OK(world_backup(&(BackupOrder){"world", "copy", .check_payload = payload_check,
                                           .observer = {edit_meanwhile, NULL, &meddler}},
                            &result, &error));
    stop(&server.child);
    REQUIRE(meddler.edits > 5 && !result.check.faults);
    world_tool(0, "restore", "copy", "restored");
    ck_assert_str_eq(world_sql("restored", "SELECT count(*) FROM journal"), "1");
    ck_assert_str_eq(stored_block("restored", 1, 2, 3), "base:log");
}

TEST(a_backup_overwrites_nothing_and_from_chat_stays_in_the_backup_folder) {
    Host server = start_server(ARGS(FLAT));
    test_write("taken", "mine");
    REQUIRE_CONTAINS(console(&server, "backup taken"), "taken is there already");
    REQUIRE_CONTAINS(world_tool(1, "backup", "world", "taken"), "taken is there already");
    ck_assert_str_eq(test_read("taken"), "mine");
    REQUIRE_CONTAINS(console(&server, "backup nowhere/file"), "No such file or directory");
    REQUIRE_CONTAINS(console(&server, "backup world/world.sqlite-journal"),
                     "would be taken for a part of a world");
    REQUIRE_CONTAINS(world_tool(1, "backup", "elsewhere", "file"), "there is no world there");

    REQUIRE(child_send(&server.child, "setblock 1 2 3 base:log"));
    ck_assert_str_eq(console(&server, "backup \"in order\""), "ok");
    ck_assert_str_eq(next_line(&server.child), "ok");
    world_tool(0, "restore", "in order", "restored");
    ck_assert_str_eq(stored_block("restored", 1, 2, 3), "base:log");

    Child ada = join(&server, "Ada");
    REQUIRE_CONTAINS(ask(&ada, "say /backup mine"), "only an operator");
    console(&server, "op Ada");
    REQUIRE_CONTAINS(ask(&ada, "say /backup ../mine"), "only a plain name");
    REQUIRE_CONTAINS(ask(&ada, "say /backup auto-mine"), "kept for scheduled backups");
    MUST(&ada, "say /backup mine");
    REQUIRE(file_exists("world/backups/mine") && !file_exists("world/mine") && !file_exists("mine"));
    leave(&ada);
    stop(&server.child);
}

static bool has_open_below(int process, const char *folder) {
    Path wanted = path_join(path_resolve(folder).text, "");
    for (int descriptor = 0; descriptor < 64; descriptor++) {
        char link[64], target[4096] = "";
        text_format(link, sizeof link, "/proc/%d/fd/%d", process, descriptor);
        if (readlink(link, target, sizeof target - 1) > 0 && text_starts_with(target, wanted.text))
            return true;
    }
    return false;
}

TEST(a_backup_that_is_stopped_or_killed_or_finds_no_room_leaves_nothing) {
    make_world("base:log");
    fatten_world();
    REQUIRE_OK(folder_create("out", &error));
    for (int killed = 0; killed < 2; killed++) {
        Host server = start_server(ARGS());
        REQUIRE(child_send(&server.child, "backup out/file"));
        while (!has_open_below(server.child.id, "out") && !file_exists("out/file")) clock_sleep(0.0005);
        if (killed) kill(server.child.id, SIGKILL);
        else expect_exit(0, "hewn-server", ARGS("--console", "world", "stop"));
        /* On a fast disk the backup may win the race, and then it must be whole. */
        const char *reply = killed ? "" : next_line(&server.child);
        bool won = file_exists("out/file");
        if (!killed) REQUIRE_CONTAINS(reply, won ? "ok" : "because the server is stopping");
        ck_assert_int_eq(child_wait(&server.child), killed ? 128 + SIGKILL : 0);
        if (file_exists("out/file")) world_tool(0, "restore", "out/file", "restored");
        remove("out/file");
        ck_assert_int_eq(count_files("out/.??*") + count_files("out/*"), 0);
    }

    Host server = start_server(ARGS());
    struct rlimit limit;
    REQUIRE(prlimit(server.child.id, RLIMIT_FSIZE, NULL, &limit) == 0);
    limit.rlim_cur = 10 << 20;
    REQUIRE(prlimit(server.child.id, RLIMIT_FSIZE, &limit, NULL) == 0);
    REQUIRE_CONTAINS(console(&server, "backup out/file"), "cannot write out/file: File too large");
    CONSOLE_OK(&server, "setblock 1 2 3 base:glass");
    kill_now(&server.child);
    ck_assert_int_eq(count_files("out/.??*") + count_files("out/*"), 0);
}

static void pretend_first_start_was_days_ago(int days) {
    struct timespec then = {.tv_sec = clock_unix_ms() / 1000 - (int64_t)days * DAY_SECONDS};
    REQUIRE(utimensat(AT_FDCWD, "world/world.lock", (struct timespec[]){then, then}, 0) == 0);
}

/* Gives each backup the name of one that is older, as if days had passed. */
static void age_backups(const char *folder) {
    static int64_t round;
    Shelf shelf = shelf_read("world", folder);
    round++;
    for (int damaged = 0; damaged < 2; damaged++) {
        const PathList *list = damaged ? &shelf.damaged : &shelf.good;
        if (list->count)
            REQUIRE(rename(list->items[list->count - 1].text,
                           shelf_name(&shelf, round * DAY_SECONDS * 1000, damaged).text) == 0);
    }
    shelf_free(&shelf);
}

static void serve_until(const char *logged, const char *const *arguments) {
    remove("hewn-server.log");
    Host server = start_server(arguments);
    await_log(logged);
    stop(&server.child);
}

static void edit_without_backups(int x) {
    Host server = start_server(ARGS("--set", "backup_minutes=0"));
    CONSOLE_OK(&server, "setblock %d 2 3 base:glass", x);
    stop(&server.child);
}

#define GOOD "world/backups/auto-*Z.hewn-backup"
#define DAMAGED "world/backups/auto-*-damaged.hewn-backup"

TEST(the_schedule_outlasts_restarts_and_keeps_the_newest_good_backups) {
    test_write("world/server.ini", "backup_keep = 2\n");
    make_world("base:log");
    REQUIRE(!file_exists("world/backups"));
    pretend_first_start_was_days_ago(2);
    serve_until("made the backup", ARGS());
    remove("hewn-server.log");
    make_world("base:planks");
    REQUIRE(!strstr(test_read("hewn-server.log"), "backup"));

    static const char *const OTHERS[] = {"world/backups/mine.hewn-backup",
                                         "world/backups/auto-1969.hewn-backup"};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) test_write(OTHERS[i], "");
    for (int day = 0; day < 2; day++) {
        age_backups("world/backups");
        edit_without_backups(10 + day);
        serve_until("made the backup", ARGS());
        ck_assert_int_eq(count_files(GOOD), 2);
    }
    age_backups("world/backups");
    serve_until("nothing has changed", ARGS());
    REQUIRE(file_exists(OTHERS[0]) && file_exists(OTHERS[1]) && count_files(GOOD) == 2);
    REQUIRE(!file_exists("world/backups/auto-1970-01-02T00-00-00Z.hewn-backup"));

    for (int day = 0; day < 3; day++) {
        edit_without_backups(20 + day);
        world_sql("world", "UPDATE journal SET old_cell = 1 WHERE id = 1");
        serve_until("the world is damaged", ARGS());
        REQUIRE(count_files(GOOD) == 2 && count_files(DAMAGED) == 1);
        age_backups("world/backups");
    }
    world_tool(0, "restore", "world/backups/auto-1970-01-07T00-00-00Z.hewn-backup", "world");
    ck_assert_str_eq(stored_block("world", 11, 2, 3), "base:glass");
    ck_assert_int_eq(count_files(GOOD), 2);
}

TEST(worlds_that_share_a_backup_folder_leave_each_others_files_alone) {
    REQUIRE_OK(folder_create("a", &error) && folder_create("b", &error) && folder_create("shared", &error));
    for (int day = 1; day <= 3; day++)
        for (int which = 0; which < 2; which++) {
            Shelf shelf = shelf_read(which ? "a" : "b", "shared");
            ck_assert_int_eq(shelf_newest(&shelf, INT64_MAX, NULL), INT64_C(1000) * (day - 1) * DAY_SECONDS);
            test_write(shelf_name(&shelf, INT64_C(1000) * day * DAY_SECONDS, false).text, "");
            shelf_prune(&shelf, which ? 1 : 3, false);
            shelf_free(&shelf);
        }
    ck_assert_int_eq(count_files("shared/*"), 4);
}

TEST(operators_hear_of_a_scheduled_backup_that_failed) {
    make_world("base:log");
    pretend_first_start_was_days_ago(2);
    test_write("world/backups", "in the way");
    Host server = start_server(ARGS());
    await_log("the backup failed: cannot make the folder");
    Child ada = join(&server, "Ada");
    MUST(&ada, "wait");
    REQUIRE(!strstr(ask(&ada, "heard"), "backup"));
    console(&server, "op Ada");
    await_chat(&ada, "the backup failed");
    leave(&ada);
    stop(&server.child);
}

TEST(restore_keeps_the_world_that_was_there_and_refuses_one_in_use) {
    make_world("base:log");
    world_tool(0, "backup", "world", "copy");
    test_write("world/mods/later/init.lua", "");
    Host server = start_server(ARGS());
    CONSOLE_OK(&server, "setblock 1 2 3 base:glass");
    REQUIRE_CONTAINS(world_tool(1, "restore", "copy", "world"), "it is in use");
    kill_now(&server.child);

    const char *aside =
        json_text(expect_exit(0, "hewn-world", ARGS("restore", "copy", "world", "--json")), "$.kept_aside");
    REQUIRE(file_exists(path_join(aside, "mods/later/init.lua").text) && !file_exists("world/mods/later"));
    ck_assert_str_eq(stored_block(aside, 1, 2, 3), "base:glass");
    ck_assert_str_eq(stored_block("world", 1, 2, 3), "base:log");
    require_intact("world");
}

TEST(restore_refuses_a_damaged_backup_and_touches_nothing) {
    make_world("base:log");
    world_tool(0, "backup", "world", "copy");
    Buffer good = {0};
    REQUIRE_OK(file_read("copy", &good, &error));
    Random random = {5};
    for (int round = 0; round < 12; round++) {
        size_t at = round < 2 ? (size_t)round * (good.size - 1) : random_next(&random) % good.size;
        bool is_cut = round % 3 == 0;
        REQUIRE_OK(file_write("bad", (Span){good.data, is_cut ? at : good.size}, &error));
        if (!is_cut) overwrite("bad", (long)at, &(uint8_t){good.data[at] ^ 4}, 1);
        REQUIRE_CONTAINS(world_tool(1, "restore", "bad", round % 2 ? "world" : "new"),
                         round ? "try an older backup" : "not a backup");
    }
    test_write("notes",
               "Some notes of mine, which are no backup at all, and longer than a backup's trailer is.");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("restore", "notes", "world", "--anyway")),
                     "not a backup");
    REQUIRE(!file_exists("new") && !count_files("world/before-*"));

    REQUIRE_OK(file_write("bad", buffer_span(&good), &error));
    buffer_free(&good);
    overwrite("bad", 0, "Not a header", 12);
    expect_exit(0, "hewn-world", ARGS("restore", "bad", "new", "--anyway"));
    expect_exit(0, "hewn-world", ARGS("repair", "new"));
    ck_assert_str_eq(stored_block("new", 1, 2, 3), "base:log");
}

TEST(a_restore_that_fails_by_a_roundabout_path_leaves_the_world) {
    make_world("base:log");
    world_sql("world", "UPDATE chunks SET checksum = 1");
    world_tool(1, "backup", "world", "copy");
    world_tool(1, "restore", "copy", "absent/../world");
    REQUIRE(file_exists("world/server.key"));
    ck_assert_str_eq(stored_block("world", 1, 2, 3), "base:log");
}

TEST(a_database_that_is_emptied_or_gone_is_not_replaced_by_a_new_world) {
    const char *const *serve = ARGS("--world", "world", "--bind", "127.0.0.1", "--port", "0");
    make_world("base:log");
    world_tool(0, "backup", "world", "copy");
    test_write("world/world.sqlite", "");
    for (int i = 0; i < 2; i++)
        REQUIRE_CONTAINS(expect_exit(1, "hewn-server", serve), "its database is empty");
    ck_assert_int_eq(remove("world/world.sqlite"), 0);
    test_write("world/backups/auto-2020-01-31T12-00-00Z.hewn-backup", "");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-server", serve), "its database is gone");
    world_tool(0, "restore", "copy", "world");
    ck_assert_str_eq(stored_block("world", 1, 2, 3), "base:log");
}

TEST(no_name_in_a_backup_leads_out_of_the_world) {
    make_world("base:log");
    Path absolute = path_join(path_resolve(".").text, "escaped");
    const char *const NAMES[] = {"../../escaped", "mods/../../../escaped", absolute.text, "mods//escaped",
                                 "mods/",         "world.sqlite-wal"};
    Buffer database = {0};
    REQUIRE_OK(file_read("world/world.sqlite", &database, &error));
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Buffer files = {0};
        buffer_put_varint(&files, strlen(NAMES[i]));
        buffer_printf(&files, "%s\1x", NAMES[i]);
        DiskFile file;
        REQUIRE_OK(file_write("odd", buffer_span(&database), &error) &&
                   disk_file_open(&file, "odd", true, &error) &&
                   backup_file_seal(&file, buffer_span(&files), &(BackupInfo){0}, &(Observer){0}, &error));
        disk_file_close(&file);
        buffer_free(&files);
        REQUIRE_CONTAINS(world_tool(1, "restore", "odd", "new"), "has no place in a world");
        REQUIRE(!file_exists("escaped") && !file_exists("new"));
    }
    buffer_free(&database);
}

TEST(a_restore_that_is_killed_leaves_the_old_world_or_the_new) {
    make_world("base:log");
    world_tool(0, "backup", "world", "copy");
    Host server = start_server(ARGS());
    CONSOLE_OK(&server, "setblock 1 2 3 base:glass");
    kill_now(&server.child);
    Random random = {6};
    for (int round = 0; round < 12; round++) {
        folder_remove("trial");
        expect_exit(0, "/cp", ARGS("-R", "world", "trial"));
        Child restore = start_program("hewn-world", ARGS("restore", "copy", "trial"));
        /* The old world is first touched once its folder aside is there. */
        while (!count_files(round % 4 ? "trial/before-*" : "trial/.incoming") &&
               !count_files("trial/before-*"))
            clock_sleep(0.0002);
        clock_sleep(random_unit(&random) * random_unit(&random) * 0.03);
        kill_now(&restore);
        require_intact("trial");
        if (!strcmp(stored_block("trial", 1, 2, 3), "base:glass")) continue;
        ck_assert_str_eq(stored_block("trial", 1, 2, 3), "base:log");
        PathList folders = {0};
        REQUIRE_OK(folder_list_folders("trial", &folders, &error));
        ck_assert_str_eq(stored_block(folders.items[0].text, 1, 2, 3), "base:glass");
        ARRAY_FREE(folders);
    }
    world_tool(0, "restore", "copy", "trial");
    REQUIRE(!file_exists("trial/.incoming"));
}
