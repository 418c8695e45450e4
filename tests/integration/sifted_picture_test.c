/* A software renderer is given only the quads that show, and a graphics card all of them. */
#include "support/pictures.h"

static Child join_forest(const Host *server) {
    Child client = start_program("hewn", ARGS("--offscreen", "--connect", server->address, "--name", "Ada",
                                              "--size", "401x225", "--view-distance", "96", "--far-distance",
                                              "0", "--script", "-"));
    REQUIRE_CONTAINS(next_line(&client), "\"ok\":true");
    static const char *const STEPS[] = {"set hand off", "set hud off", "fly on"};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) MUST(&client, "%s", STEPS[i]);
    return client;
}

TEST(sifting_leaves_out_most_quads_of_a_forest_and_none_of_its_picture) {
    Host server = start_server(ARGS("--seed", "1", CREATIVE, "--set", "day_minutes=0", "--set", "mobs=off"));
    CONSOLE_OK(&server, "time 12:00");
    /* Above the leaves that sway and out of sight of the clouds that drift, so that the picture stands still.
     */
    Image pictures[2];
    double quads[2];
    for (int sifts = 0; sifts < 2; sifts++) {
        setenv("HEWN_SIFT", sifts ? "on" : "off", 1);
        Child client = join_forest(&server);
        CONSOLE_OK(&server, "tp Ada -700 66 420");
        MUST(&client, "look 45 -40");
        pictures[sifts] = take_picture(&client);
        quads[sifts] = json_value(ask(&client, "stats"), "$.quads_drawn");
        leave(&client);
    }
    REQUIRE(quads[1] > 1000 && quads[1] < quads[0] / 2);
    double differing = pictures_differ(&pictures[0], &pictures[1]);
    ck_assert_msg(differing < 0.002, "%f of the pixels differ", differing);
    image_free(&pictures[0]);
    image_free(&pictures[1]);
    stop(&server.child);
}

TEST(record_times_the_frames_of_other_commands) {
    Studio studio = studio_open();
    REQUIRE_CONTAINS(ask(&studio.client, "record off"), "begin with record on");
    for (int round = 0; round < 2; round++) {
        MUST(&studio.client, "record on");
        MUST(&studio.client, "press forward 0.2");
        const char *reply = ask(&studio.client, "record off");
        REQUIRE(json_value(reply, "$.frames") >= 1 && json_value(reply, "$.work_ms_p50") > 0);
        REQUIRE(json_value(reply, "$.work_ms_p99") < json_value(reply, "$.frame_ms_p99"));
    }
    studio_close(&studio);
}
