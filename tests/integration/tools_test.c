#include "support/pictures.h"

#include <glob.h>

TEST(every_program_has_help_a_version_and_status_2_for_wrong_usage) {
    static const char *const PROGRAMS[] = {"hewn",       "hewn-server", "hewn-bot", "hewn-world",
                                           "hewn-bench", "hewn-relay",  "hewn-art", "hewn-sound"};
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++) {
        REQUIRE_CONTAINS(expect_exit(0, PROGRAMS[i], ARGS("--help")), "Usage: ");
        REQUIRE_CONTAINS(expect_exit(0, PROGRAMS[i], ARGS("--version")), PROGRAMS[i]);
        REQUIRE_CONTAINS(expect_exit(2, PROGRAMS[i], ARGS("--nonsense")), "there is no option --nonsense");
    }
    REQUIRE_CONTAINS(expect_exit(2, "hewn-server", ARGS("--world=w", "--port=70000")),
                     "--port: 70000 is not between");
    REQUIRE_CONTAINS(expect_exit(2, "hewn-server", ARGS("--world", "w", "--set", "mod=creative")),
                     "did you mean \"mode\"");
    REQUIRE_CONTAINS(expect_exit(2, "hewn-server", ARGS("--world")), "--world needs DIR");
    REQUIRE_CONTAINS(expect_exit(2, "hewn", ARGS("--size", "big")), "--size");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("info", "w")), "there is no world there");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("check", "w", "--json")), "{\"ok\":false,\"why\":");
    REQUIRE(!file_exists("w"));
}

TEST(pregen_stores_a_box_and_keeps_what_was_built) {
    const char *made = expect_exit(
        0, "hewn-world",
        ARGS("pregen", "world", "--box", "63", "31", "63", "-64", "-32", "-1", "--seed", "-7", "--json"));
    REQUIRE(json_value(made, "$.chunks") == 24 && json_value(made, "$.cpu_seconds") > 0);
    const char *info = expect_exit(0, "hewn-world", ARGS("info", "world", "--json"));
    REQUIRE(json_value(info, "$.chunks") == 24 && json_value(info, "$.seed") == -7);

    Host server = start_server(ARGS());
    CONSOLE_OK(&server, "setblock -5 -5 5 base:bricks");
    ck_assert_str_eq(
        json_text(expect_exit(0, "hewn-world", ARGS("get", "world", "-5", "-5", "5", "--json")), "$.block"),
        "base:bricks");
    kill_now(&server.child);
    expect_exit(0, "hewn-world", ARGS("pregen", "world", "--box", "-64", "-32", "-64", "63", "31", "63"));
    ck_assert_str_eq(expect_exit(0, "hewn-world", ARGS("get", "world", "-5", "-5", "5")), "base:bricks\n");
    ck_assert_str_eq(json_text(expect_exit(0, "hewn-world", ARGS("check", "world", "--json")), "$.chunks"),
                     "32");
}

TEST(a_script_file_from_any_editor_gets_one_answer_a_command) {
    Host server = start_server(ARGS(FLAT));
    test_write("script.txt", "\xef\xbb\xbf# A note\r\n\r\n\tGet  0 -1 0 \r\nnonsense\r\nsleep 0");
    const char *output = expect_exit(
        0, "hewn-bot", ARGS("--connect", server.address, "--name", "Ada", "--script", "script.txt"));
    ck_assert_str_eq(strchr(output, '\n'),
                     "\n{\"ok\":true,\"block\":\"base:grass\",\"light\":[0,0,0,0]}\n"
                     "{\"ok\":false,\"why\":\"there is no command \\\"nonsense\\\"\"}\n{\"ok\":true}\n");
    stop(&server.child);
}

TEST(a_script_that_a_signal_cuts_short_is_a_failure_in_both_clients) {
    Host server = start_server(ARGS(FLAT));
    Child bot = join(&server, "Ada"), game = join_with_screen(&server, "Bo");
    REQUIRE(child_send(&bot, "sleep 1000") && child_send(&game, "sleep 1000"));
    ck_assert_int_eq(child_stop(&bot), 1);
    ck_assert_int_eq(child_stop(&game), 1);
    REQUIRE_CONTAINS(test_read("hewn-bot.log"), "before the end of the script");
    REQUIRE_CONTAINS(test_read("hewn.log"), "before the end of the script");
    stop(&server.child);
}

TEST_WITH_DATA(the_benchmarks_count_the_faces_that_the_yardstick_does) {
    static const char *const VOLUMES[][2] = {{"terrain/terrain-a.raw.zst", "331870"},
                                             {"terrain/terrain-b.raw.zst", "613554"}};
    for (size_t i = 0; i < COUNT_OF(VOLUMES); i++) {
        Path path = test_data(VOLUMES[i][0]);
        const char *mesh = expect_exit(0, "hewn-bench", ARGS("mesh", path.text));
        ck_assert_str_eq(json_text(mesh, "$.faces"), VOLUMES[i][1]);
        REQUIRE(json_value(mesh, "$.quads") < json_value(mesh, "$.faces") / 2);
        double shaded_quads = json_value(mesh, "$.shaded_quads");
        REQUIRE(shaded_quads > json_value(mesh, "$.quads") && shaded_quads < json_value(mesh, "$.faces"));
        REQUIRE(json_value(mesh, "$.shaded_us_per_chunk") > 0);
        if (i == 0)
            REQUIRE(json_value(expect_exit(0, "hewn-bench", ARGS("edit", path.text)), "$.edit_ms_p99") > 0);
        REQUIRE(json_value(expect_exit(0, "hewn-bench", ARGS("codec", path.text)), "$.bytes_per_chunk") <
                1400);
    }
}

TEST(the_link_benchmark_downloads_a_view_and_chats) {
    const char *figures = expect_exit(0, "hewn-bench", ARGS("link", "--view-distance", "96"));
    REQUIRE(json_value(figures, "$.chunks") > 200 && json_value(figures, "$.chat_lines") >= 1);
    REQUIRE(json_value(figures, "$.snapshot_share") > 0 && json_value(figures, "$.snapshot_share") <= 1);
}

TEST(the_committed_textures_are_what_the_art_program_paints) {
    expect_exit(0, "hewn-art", ARGS("painted"));
    glob_t committed;
    REQUIRE(glob(path_of_asset("textures/*.png").text, 0, NULL, &committed) == 0);
    REQUIRE(glob(path_of_asset("textures/icon/*.png").text, GLOB_APPEND, NULL, &committed) == 0);
    size_t prefix = strlen(path_of_asset("textures/").text);
    for (size_t i = 0; i < committed.gl_pathc; i++) {
        Image old, fresh;
        REQUIRE_OK(image_load(committed.gl_pathv[i], &old, &error) &&
                   image_load(path_join("painted", committed.gl_pathv[i] + prefix).text, &fresh, &error));
        REQUIRE(old.width == fresh.width && old.height == fresh.height);
        ck_assert_msg(!memcmp(old.pixels, fresh.pixels, sizeof(Rgba) * old.width * old.height),
                      "%s: run make textures", committed.gl_pathv[i]);
        image_free(&old);
        image_free(&fresh);
    }
    globfree(&committed);
}

TEST(the_server_links_nothing_graphical) {
    const char *libraries = expect_exit(0, "/ldd", ARGS(path_of_program("../bin/hewn-server").text));
    REQUIRE(strstr(libraries, "libenet") && !strstr(libraries, "SDL") && !strstr(libraries, "epoxy") &&
            !strstr(libraries, "png"));
}
