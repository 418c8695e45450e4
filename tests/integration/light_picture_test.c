/* Light, sky and water, as the real renderer draws them. */
#include "support/pictures.h"

#define MIDDLE 0.5, 0.5

static int brightness(Rgba c) { return c.r + c.g + c.b; }

/* A closed room of snow, from -7 to 7 across and from 0 to 4 high. */
static void build_room(Studio *studio) {
    CONSOLE_OK(&studio->server, "fill -8 -1 -8 8 5 8 base:snow");
    CONSOLE_OK(&studio->server, "fill -7 0 -7 7 4 7 air");
}

TEST(a_cave_is_dark_and_a_red_and_a_blue_lamp_make_it_purple) {
    Studio studio = studio_open();
    build_room(&studio);
    REQUIRE_COLOUR(colour_seen(&studio.client, MIDDLE), brightness(c) < 45);
    CONSOLE_OK(&studio.server, "setblock -4 1 -6 base:red_lamp");
    REQUIRE_COLOUR(colour_seen(&studio.client, MIDDLE), c.r > 90 && c.g < c.r / 4 && c.b < c.r / 4);
    CONSOLE_OK(&studio.server, "setblock 4 1 -6 base:blue_lamp");
    REQUIRE_COLOUR(colour_seen(&studio.client, MIDDLE),
                   c.r > 90 && c.b > 90 && abs(c.r - c.b) < 30 && c.g < c.r / 4);
    ck_assert_str_eq(json_text(ask(&studio.client, "get 0 1 -7"), "$.light"), "[0,10,0,10]");

    /* Blue glass keeps the red from the wall. */
    CONSOLE_OK(&studio.server, "fill -2 0 -7 -2 4 7 base:blue_glass");
    REQUIRE_COLOUR(colour_seen(&studio.client, MIDDLE), c.b > 90 && c.r < c.b / 3);
    studio_close(&studio);
}

TEST(an_inner_corner_is_darker_unless_smooth_lighting_is_off) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "fill -9 -1 -9 9 -1 9 base:snow");
    CONSOLE_OK(&studio.server, "fill -9 0 -1 9 0 -1 base:snow");
    CONSOLE_OK(&studio.server, "fill -1 0 -9 -1 0 9 base:snow");
    MUST(&studio.client, "look 0 -90");
    /* The floor of the player's own cell is 0.42 of the height across. Its top left is in the corner. */
    for (int smooth = 1; smooth >= 0; smooth--) {
        MUST(&studio.client, "set smooth_lighting %s", smooth ? "on" : "off");
        Image picture = take_picture(&studio.client);
        int corner = brightness(colour_at(&picture, 0.405, 0.33)),
            open = brightness(colour_at(&picture, 0.7, 0.8));
        int by_one_wall = brightness(colour_at(&picture, 0.75, 0.33)),
            by_the_other = brightness(colour_at(&picture, 0.405, 0.95));
        if (smooth)
            REQUIRE(corner < by_one_wall - 25 && by_one_wall < open - 60 &&
                    abs(by_one_wall - by_the_other) < 25);
        else REQUIRE(abs(corner - open) < 25);
        image_free(&picture);
    }
    studio_close(&studio);
}

TEST(shade_around_a_block_is_the_same_on_all_four_diagonals) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "fill -9 -1 -9 9 -1 9 base:snow");
    MUST(&studio.client, "fly on");
    CONSOLE_OK(&studio.server, "tp Ada 0.5 2 0.5");
    MUST(&studio.client, "look 0 -90");
    Image bare = take_picture(&studio.client);
    CONSOLE_OK(&studio.server, "setblock 0 0 0 base:snow");
    Image shaded = take_picture(&studio.client);
    /* The middles of the four diagonal cells, which lie on one diagonal of their quads or the other. */
    int least = 999, most = 0;
    for (int i = 0; i < 4; i++) {
        double across = 0.5 + (i % 2 ? 0.095 : -0.095), down = 0.5 + (i / 2 ? 0.169 : -0.169);
        int darker =
            brightness(colour_at(&bare, across, down)) - brightness(colour_at(&shaded, across, down));
        least = MIN(least, darker), most = MAX(most, darker);
    }
    ck_assert_int_gt(least, 10);
    ck_assert_int_lt(most - least, 9);
    image_free(&bare);
    image_free(&shaded);
    studio_close(&studio);
}

static int count_pixels_brighter_than(const Image *picture, int level) {
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++)
        count += brightness(picture->pixels[i]) > level;
    return count;
}

TEST(night_is_darker_than_noon_and_has_a_moon_and_stars) {
    Studio studio = studio_open();
    Image noon = take_picture(&studio.client);
    CONSOLE_OK(&studio.server, "time 00:00");
    Image night = take_picture(&studio.client);
    int ground = brightness(colour_at(&night, 0.5, 0.8));
    REQUIRE(ground < brightness(colour_at(&noon, 0.5, 0.8)) / 2 && ground > 30);
    REQUIRE(brightness(colour_at(&night, 0.5, 0.45)) < brightness(colour_at(&noon, 0.5, 0.45)) / 4);
    ck_assert_str_eq(json_text(ask(&studio.client, "pos"), "$.time"), "00:00");

    /* No moon or cloud is as bright as a star, toward the north. */
    night.height /= 2;
    int stars = count_pixels_brighter_than(&night, 300);
    REQUIRE(stars > 10 && stars < 1500);
    MUST(&studio.client, "look 0 64");
    Image overhead = take_picture(&studio.client);
    REQUIRE(count_pixels_brighter_than(&overhead, 560) > 100);
    image_free(&noon);
    image_free(&night);
    image_free(&overhead);
    studio_close(&studio);
}

TEST(the_sun_rises_in_the_east_and_sets_in_the_west_and_the_fog_takes_its_colour) {
    static const char *const TIMES[] = {"05:50", "18:10"};
    Studio studio = studio_open();
    MUST(&studio.client, "set far_distance 0");
    MUST(&studio.client, "fly on");
    CONSOLE_OK(&studio.server, "tp Ada 0 30 0");
    for (int i = 0; i < 2; i++) {
        CONSOLE_OK(&studio.server, "time %s", TIMES[i]);
        MUST(&studio.client, "look %d 0", i ? 270 : 90);
        Image sunward = take_picture(&studio.client);
        REQUIRE_COLOUR(colour_at(&sunward, 0.5, 0.46), brightness(c) > 600);
        REQUIRE_COLOUR(colour_at(&sunward, 0.62, 0.48), c.r > 220 && c.b < 150);
        REQUIRE(colour_distance(colour_at(&sunward, 0.7, 0.49), colour_at(&sunward, 0.7, 0.56)) < 30);
        image_free(&sunward);
        MUST(&studio.client, "look %d 0", i ? 90 : 270);
        REQUIRE_COLOUR(colour_seen(&studio.client, 0.62, 0.48), c.r < 210 && c.b > 130);
    }
    studio_close(&studio);
}

TEST(water_moves_and_is_darker_where_it_is_deep) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "fill -20 -21 -20 20 -1 20 base:sand");
    CONSOLE_OK(&studio.server, "fill -19 -1 -19 0 -1 19 base:water");
    CONSOLE_OK(&studio.server, "fill 1 -20 -19 19 -1 19 base:water");
    MUST(&studio.client, "fly on");
    CONSOLE_OK(&studio.server, "tp Ada 1 5 0");
    MUST(&studio.client, "look 0 -80");
    Image first = take_picture(&studio.client);
    Rgba shallow = colour_at(&first, 0.25, 0.5), deep = colour_at(&first, 0.8, 0.5);
    REQUIRE(brightness(deep) < brightness(shallow) - 120 && deep.b > deep.r + 40);
    MUST(&studio.client, "look 0 -12");
    require_change(&studio.client, 0.01);
    image_free(&first);
    studio_close(&studio);
}

TEST(leaves_and_plants_sway) {
    static const char *const FILLS[] = {"fill -4 0 -3 4 5 -3 base:leaves",
                                        "fill -4 0 -3 4 0 -1 base:tall_grass"};
    Studio studio = studio_open();
    /* Snow hides the clouds, which move too. */
    CONSOLE_OK(&studio.server, "fill -9 -1 -4 9 9 -4 base:snow");
    MUST(&studio.client, "look 0 -20");
    Image before = take_picture(&studio.client), after = take_picture(&studio.client);
    ck_assert_double_eq(pictures_differ(&before, &after), 0);
    for (size_t i = 0; i < COUNT_OF(FILLS); i++) {
        CONSOLE_OK(&studio.server, "fill -4 0 -3 4 5 -1 air");
        CONSOLE_OK(&studio.server, "%s", FILLS[i]);
        require_change(&studio.client, 0.005);
    }
    image_free(&before);
    image_free(&after);
    studio_close(&studio);
}

TEST(shadows_fall_away_from_the_sun_and_only_when_they_are_on) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "time 09:00");
    CONSOLE_OK(&studio.server, "fill -12 -1 -12 12 -1 12 base:snow");
    CONSOLE_OK(&studio.server, "fill 0 0 -9 0 3 9 base:snow");
    MUST(&studio.client, "fly on");
    CONSOLE_OK(&studio.server, "tp Ada 0.5 9 0.5");
    MUST(&studio.client, "look 0 -90");
    /* Mesa's software renderer starts without them. */
    for (int on = 0; on < 2; on++) {
        Image picture = take_picture(&studio.client);
        int darker = brightness(colour_at(&picture, 0.59, 0.5)) - brightness(colour_at(&picture, 0.41, 0.5));
        REQUIRE(on ? darker > 100 : abs(darker) < 20);
        image_free(&picture);
        MUST(&studio.client, "set shadows on");
    }
    studio_close(&studio);
}

TEST(distant_ground_does_not_shimmer_and_msaa_softens_edges) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "fill -60 -1 -60 60 -1 0 base:bricks");
    Image still = take_picture(&studio.client);
    MUST(&studio.client, "look 0.1 0");
    Image turned = take_picture(&studio.client);
    for (int x = 100; x < 380; x++)
        REQUIRE(colour_distance(*image_at(&still, x, 143), *image_at(&turned, x, 143)) < 16);

    CONSOLE_OK(&studio.server, "fill -9 0 -9 9 9 -9 base:snow");
    CONSOLE_OK(&studio.server, "fill -2 0 -5 2 2 -5 base:black_wool");
    MUST(&studio.client, "look 15 10");
    int greys[2] = {0};
    for (int on = 0; on < 2; on++) {
        MUST(&studio.client, "set msaa %s", on ? "4" : "off");
        Image picture = take_picture(&studio.client);
        picture.height /= 2;
        greys[on] = count_pixels_brighter_than(&picture, 230) - count_pixels_brighter_than(&picture, 400);
        image_free(&picture);
    }
    ck_assert_int_gt(greys[1], greys[0] + 30);
    image_free(&still);
    image_free(&turned);
    studio_close(&studio);
}

TEST(a_long_tunnel_is_black_from_outside_and_shows_no_sky) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "fill -40 0 -260 40 40 -6 base:stone");
    CONSOLE_OK(&studio.server, "fill -5 0 -250 5 8 -6 air");
    MUST(&studio.client, "set view_distance 192");
    REQUIRE_COLOUR(colour_seen(&studio.client, 0.5, 0.48), brightness(c) < 130);
    studio_close(&studio);
}

TEST(ones_own_hand_and_figure_show_as_the_camera_is_set) {
    Studio studio = studio_open();
    build_room(&studio);
    CONSOLE_OK(&studio.server, "fill -7 5 -7 7 5 7 air");
    Image empty = take_picture(&studio.client);
    MUST(&studio.client, "set hand on");
    MUST(&studio.client, "place 5 0 0 base:red_wool");
    MUST(&studio.client, "look 0 0");
    for (int tries = 0; colour_seen(&studio.client, 0.73, 0.76).g > 90; tries++) REQUIRE(tries < 500);
    REQUIRE_COLOUR(colour_seen(&studio.client, 0.73, 0.76), c.r > c.g + 30);

    MUST(&studio.client, "set camera behind");
    Image behind = take_picture(&studio.client);
    MUST(&studio.client, "set camera front");
    Image front = take_picture(&studio.client);
    REQUIRE(colour_distance(colour_at(&empty, 0.5, 0.6), colour_at(&behind, 0.5, 0.6)) > 100);
    REQUIRE(colour_distance(colour_at(&behind, MIDDLE), colour_at(&front, MIDDLE)) > 30);

    /* The camera stays on this side of a wall. */
    CONSOLE_OK(&studio.server, "fill -7 0 -2 7 4 -2 base:black_wool");
    REQUIRE_COLOUR(colour_seen(&studio.client, 0.85, 0.4), brightness(c) > 280);
    image_free(&empty);
    image_free(&behind);
    image_free(&front);
    studio_close(&studio);
}

TEST(a_sign_shows_what_is_written_on_it) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "fill -9 0 -2 9 9 -2 base:snow");
    MUST(&studio.client, "place 0 1 -1 base:sign");
    MUST(&studio.client, "write 0 1 -1 .");
    Image blank = take_picture(&studio.client);
    MUST(&studio.client, "write 0 1 -1 Hewn|Привет");
    Image written = take_picture(&studio.client);
    REQUIRE(pictures_differ(&blank, &written) > 0.01);
    const char *answer = ask(&studio.client, "get 0 1 -1");
    ck_assert_str_eq(json_text(answer, "$.text"), "Hewn|Привет");
    ck_assert_str_eq(json_text(answer, "$.variant"), "north,wall");
    image_free(&blank);
    image_free(&written);
    studio_close(&studio);
}

TEST(another_players_digging_shows_cracks) {
    test_write("mods/hard/init.lua", "hewn.block { name = 'rock', texture = 'snow.png', hardness = 600 }");
    Studio studio =
        studio_open_with(ARGS(FLAT, "--set", "day_minutes=0", "--set", "mobs=off", "--mods", "mods"));
    CONSOLE_OK(&studio.server, "setblock 0 1 -2 hard:rock");
    Child bo = join(&studio.server, "Bo");
    CONSOLE_OK(&studio.server, "tp Bo 0.5 0 2.5");
    int whole = brightness(colour_seen(&studio.client, MIDDLE));
    child_send(&bo, "dig 0 1 -2");
    for (int tries = 0; brightness(colour_seen(&studio.client, 0.5, 0.53)) > whole - 150; tries++)
        REQUIRE(tries < 500);
    kill_now(&bo);
    studio_close(&studio);
}
