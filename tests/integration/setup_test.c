/* The scripts behind the Makefile. Set-up runs with a PATH of stand-ins, so it installs nothing. */
#include "support/pictures.h"

#include <sys/stat.h>

static void stand_in(const char *name, const char *body) {
    char script[256];
    text_format(script, sizeof script, "#!/bin/sh\n%s\n", body);
    test_write(path_join("bin", name).text, script);
    REQUIRE(chmod(path_join("bin", name).text, 0755) == 0);
}

static const char *set_up(int status, const char *group) {
    stand_in("cc", "exit 0");
    stand_in("pkg-config", "[ \"$2\" != libenet ] && [ \"$2\" != sdl2 ]");
    return expect_exit(status, "/env", ARGS("PATH=bin", path_of_asset("tools/setup.sh").text, group));
}

TEST(setup_lists_what_is_missing_on_another_distribution) {
    ck_assert_str_eq(set_up(1, "server"), "Install these, with their development files, and run make again:\n"
                                          "  ENet (Debian calls it libenet-dev)\n");
}

TEST(setup_installs_only_what_is_missing_and_says_so) {
    stand_in("apt-get", "exit 1");
    stand_in("dpkg-query", "exit 1");
    stand_in("id", "echo 1000");
    REQUIRE_CONTAINS(set_up(1, "server"),
                     "Run this as root, and then make again: apt-get install libenet-dev\n");
    stand_in("sudo", "echo \"sudo $*\"");
    const char *output = set_up(0, "server");
    REQUIRE_CONTAINS(output, "Installing with sudo: libenet-dev\n");
    REQUIRE_CONTAINS(output, "apt-get install -y -qq --no-install-recommends libenet-dev\n");
}

TEST(with_no_display_play_tours_offscreen_and_names_its_screenshot) {
    REQUIRE_OK(folder_create("build", &error));
    expect_exit(0, "/ln", ARGS("-s", path_of_program("../bin").text, "build/bin"));
    const char *output = expect_exit(0, "/sh", ARGS(path_of_asset("tools/play.sh").text, "build"));
    REQUIRE_CONTAINS(output, "There is no display");
    REQUIRE_CONTAINS(output, "The tour's screenshot is build/tour.png");
    Image tour;
    REQUIRE_OK(image_load("build/tour.png", &tour, &error));
    REQUIRE_COLOUR(colour_at(&tour, 0.5, 0.03), c.b > 200);
    image_free(&tour);
}

TEST(the_include_check_finds_a_layer_that_reaches_up) {
    Path check = path_of_asset("tools/check-includes.sh");
    test_write("src/server/game/a.c",
               "#include \"server/storage/store.h\"\n#include \"common/net/host.h\"\n");
    expect_exit(0, "/sh", ARGS(check.text));
    static const char *const WRONG[][2] = {{"src/server/game/b.c", "#include \"server/admin/console.h\"\n"},
                                           {"src/common/base/b.c", "#include \"client/game/client.h\"\n"},
                                           {"src/client/mesh/b.c", "#include <epoxy/gl.h>\n"},
                                           {"src/server/game/c.c", "#include <unistd.h>\n"},
                                           {"src/common/sim/b.c", "#include <lua.h>\n"}};
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        test_write(WRONG[i][0], WRONG[i][1]);
        REQUIRE_CONTAINS(expect_exit(1, "/sh", ARGS(check.text)), WRONG[i][0]);
    }
}
