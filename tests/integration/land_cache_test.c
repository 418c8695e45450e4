/* What a returning player's client fetches again, and what it does not. */
#include "support/programs.h"

#include <sys/stat.h>

#define STILL "--seed", "1", CREATIVE, "--set", "mobs=off", "--set", "day_minutes=0"

static double bytes_in(Child *client) { return json_value(ask(client, "stats"), "$.bytes_in"); }

/* Returns a bot that has its whole view, and in `*bytes` what it has received for that. */
static Child visit(const Host *server, const char *name, const char *cache_mib, double *bytes) {
    Child bot = start_bot(server, name, ARGS("--view-distance", "192", "--land-cache", cache_mib));
    REQUIRE_CONTAINS(next_line(&bot), "\"ok\":true");
    MUST(&bot, "wait");
    *bytes = bytes_in(&bot);
    return bot;
}

static double bytes_of_a_visit(const Host *server, const char *cache_mib) {
    double bytes;
    Child ada = visit(server, "Ada", cache_mib, &bytes);
    leave(&ada);
    return bytes;
}

static PathList cached_files(void) {
    PathList folders = {0}, files = {0};
    Error error;
    folder_list_folders(path_of_user_cache("land").text, &folders, &error);
    for (size_t i = 0; i < folders.count; i++) folder_list_files(folders.items[i].text, &files, &error);
    ARRAY_FREE(folders);
    return files;
}

static double cached_bytes(void) {
    PathList files = cached_files();
    double bytes = 0;
    struct stat status;
    for (size_t i = 0; i < files.count; i++)
        if (stat(files.items[i].text, &status) == 0) bytes += (double)status.st_size;
    ARRAY_FREE(files);
    return bytes;
}

static double bytes_of_a_trip(Host *server, Child *ada, int x) {
    double before = bytes_in(ada);
    CONSOLE_OK(server, "tp Ada %d 60 0", x);
    MUST(ada, "wait");
    return bytes_in(ada) - before;
}

TEST(coming_back_takes_a_small_part_of_the_bytes_and_shows_what_has_changed_meanwhile) {
    Host server = start_server(ARGS(STILL));
    double first, again;
    Child ada = visit(&server, "Ada", "64", &first);
    const char *place = ask(&ada, "pos");
    int x = (int)json_value(place, "$.x") + 3, y = (int)json_value(place, "$.y") - 3,
        z = (int)json_value(place, "$.z");
    double chunks = json_value(ask(&ada, "stats"), "$.chunks");
    leave(&ada);

    CONSOLE_OK(&server, "setblock %d %d %d base:red_lamp", x, y, z);
    stop(&server.child);
    server = start_server(ARGS(STILL));
    ada = visit(&server, "Ada", "64", &again);
    ck_assert_double_lt(again, first / 4);
    ck_assert_double_ge(json_value(ask(&ada, "stats"), "$.chunks"), chunks * 0.9);
    ck_assert_str_eq(block_seen(&ada, x, y, z), "base:red_lamp");

    MUST(&ada, "fly on");
    first = bytes_of_a_trip(&server, &ada, 3000);
    bytes_of_a_trip(&server, &ada, 6000);
    CONSOLE_OK(&server, "setblock 3000 40 0 base:glass");
    ck_assert_double_lt(bytes_of_a_trip(&server, &ada, 3000), first / 4);
    ck_assert_str_eq(block_seen(&ada, 3000, 40, 0), "base:glass");
    leave(&ada);
    stop(&server.child);
}

static void require_true_column(Host *server, Child *bot) {
    const char *place = ask(bot, "pos");
    int x = (int)json_value(place, "$.x"), y = (int)json_value(place, "$.y"),
        z = (int)json_value(place, "$.z");
    for (int dy = -40; dy <= 20; dy += 4) {
        const char *reply = console(server, "getblock %d %d %d", x + dy / 2, y + dy, z);
        ck_assert_str_eq(json_text(ask(bot, "get %d %d %d", x + dy / 2, y + dy, z), "$.block"), reply + 3);
    }
}

TEST(a_damaged_cache_or_another_world_under_the_same_key_shows_no_wrong_block) {
    Host server = start_server(ARGS(STILL));
    double first = bytes_of_a_visit(&server, "64"), bytes;
    PathList files = cached_files();
    for (size_t i = 0; i < files.count; i++) {
        Buffer file = {0};
        REQUIRE_OK(file_read(files.items[i].text, &file, &error));
        for (size_t at = 50; at < file.size; at += 97) file.data[at] ^= 1;
        REQUIRE_OK(file_write(files.items[i].text, buffer_span(&file), &error));
        buffer_free(&file);
    }
    ARRAY_FREE(files);
    Child ada = visit(&server, "Ada", "64", &bytes);
    ck_assert_double_gt(bytes, first / 2);
    require_true_column(&server, &ada);
    leave(&ada);
    ck_assert_double_lt(bytes_of_a_visit(&server, "64"), first / 4);
    stop(&server.child);

    server = start_server(ARGS("--world", "other", "--seed", "2", CREATIVE));
    stop(&server.child);
    Buffer key = {0};
    REQUIRE_OK(file_read("world/server.key", &key, &error) &&
               file_write("other/server.key", buffer_span(&key), &error));
    buffer_free(&key);
    server = start_server(ARGS("--world", "other", CREATIVE, "--set", "mobs=off"));
    ada = visit(&server, "Ada", "64", &bytes);
    require_true_column(&server, &ada);
    leave(&ada);
    stop(&server.child);
}

TEST(the_cache_stays_within_the_size_that_the_player_gives_it) {
    Host server = start_server(ARGS(STILL));
    bytes_of_a_visit(&server, "0");
    REQUIRE(!file_exists(path_of_user_cache("land").text));
    double bytes;
    Child ada = visit(&server, "Ada", "1", &bytes);
    for (int x = 2000; bytes < 3 << 19; x += 2000) bytes += bytes_of_a_trip(&server, &ada, x);
    leave(&ada);
    ck_assert_double_le(cached_bytes(), 1 << 20);
    ck_assert_double_gt(cached_bytes(), 1 << 19);
    stop(&server.child);
}
