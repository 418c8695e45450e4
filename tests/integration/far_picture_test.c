/* The far view in the real client, whose chunks reach 64 blocks. */
#include "support/pictures.h"
#include "support/test_assets.h"

#define IS_RED (c.r > c.g + 15)
#define IS_GREEN (c.g > c.r + 15 && c.g > c.b + 15)
#define IS_SKY (c.b > 200 && c.b >= c.g && c.g >= c.r)

/* Frees the picture. */
static int take_red_pixels(Image picture) {
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        Rgba c = picture.pixels[i];
        count += IS_RED;
    }
    image_free(&picture);
    return count;
}

static void watch_a_tower_come_and_go(int x) {
    Studio studio = studio_open();
    MUST(&studio.client, "set field_of_view 30");
    CONSOLE_OK(&studio.server, "tp Ada %d 0 0", x);
    REQUIRE(take_red_pixels(take_picture(&studio.client)) == 0);
    CONSOLE_OK(&studio.server, "fill %d 0 -2031 %d 199 -2000 base:red_lamp", x - 20, x + 19);
    /* At 2,000 blocks a pixel is 4 blocks wide, so it covers 10 x 50. */
    int pixels = take_red_pixels(take_picture(&studio.client));
    ck_assert_msg(pixels > 400 && pixels < 600, "the tower has %d pixels", pixels);
    CONSOLE_OK(&studio.server, "time 00:00");
    REQUIRE_COLOUR(colour_seen(&studio.client, 0.5, 0.4), IS_RED && c.r > 90);
    CONSOLE_OK(&studio.server, "time 12:00");
    CONSOLE_OK(&studio.server, "fill %d 0 -2031 %d 199 -2000 air", x - 20, x + 19);
    REQUIRE(take_red_pixels(take_picture(&studio.client)) == 0);
    studio_close(&studio);
}

TEST(a_tower_2000_blocks_away_shows_by_day_and_night_until_it_is_removed) { watch_a_tower_come_and_go(0); }

TEST(a_far_tower_is_the_same_a_billion_blocks_out) { watch_a_tower_come_and_go(-1000000000); }

TEST(far_land_goes_on_in_the_colour_of_the_near_follows_a_texture_pack_and_can_be_turned_off) {
    Studio studio = studio_open();
    MUST(&studio.client, "fly on");
    CONSOLE_OK(&studio.server, "tp Ada 0 30 0");
    Image picture = take_picture(&studio.client);
    /* The chunks end near the 200th row. */
    for (int y = 150; y < 240; y++)
        REQUIRE(colour_distance(colour_at(&picture, 0.5, y / 270.0),
                                colour_at(&picture, 0.5, (y + 9) / 270.0)) < 40);
    REQUIRE_COLOUR(colour_at(&picture, 0.5, 0.6), IS_GREEN);
    image_free(&picture);

    /* From here no chunk of the ground is in view. */
    CONSOLE_OK(&studio.server, "tp Ada 0 300 0");
    MUST(&studio.client, "look 0 -90");
    REQUIRE_COLOUR(colour_seen(&studio.client, 0.5, 0.5), IS_GREEN);
    REQUIRE(json_value(ask(&studio.client, "stats"), "$.quads_drawn") > 0);
    test_write_png(path_of_user_data("packs/red/grass_top.png").text, (Rgba){255, 0, 0, 255});
    MUST(&studio.client, "set texture_pack red");
    REQUIRE_COLOUR(colour_seen(&studio.client, 0.5, 0.5), IS_RED);
    MUST(&studio.client, "set far_distance 0");
    REQUIRE_COLOUR(colour_seen(&studio.client, 0.5, 0.5), IS_SKY);
    REQUIRE(json_value(ask(&studio.client, "stats"), "$.quads_drawn") == 0);
    studio_close(&studio);
}

TEST(the_end_of_a_tunnel_longer_than_the_view_is_dark) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "fill -4 -60 -200 4 -53 4 air");
    CONSOLE_OK(&studio.server, "tp Ada 0 -60 0");
    MUST(&studio.client, "look 0 2");
    for (int tries = 0;; tries++) {
        Rgba end = colour_seen(&studio.client, 0.5, 0.5);
        if (end.r + end.g + end.b < 40) break;
        /* The eyes take a moment to get used to the dark. */
        REQUIRE(tries < 100);
    }
    studio_close(&studio);
}

TEST(a_tower_that_rises_out_of_the_chunks_is_whole) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "fill -6 0 -51 5 299 -40 base:red_lamp");
    MUST(&studio.client, "look 0 45");
    Image picture = take_picture(&studio.client);
    for (int y = 10; y < picture.height; y++) REQUIRE_COLOUR(*image_at(&picture, 240, y), IS_RED);
    image_free(&picture);
    studio_close(&studio);
}

/* Counts the pixels that have the colour of the empty sky in their place, from the row `horizon` down. */
static int count_holes(const Image *picture, const Image *sky, int horizon) {
    int holes = 0;
    for (int i = horizon * picture->width; i < picture->width * picture->height; i++)
        holes += colour_distance(picture->pixels[i], sky->pixels[i]) <= 6;
    return holes;
}

TEST(no_sky_shows_through_the_land_in_a_full_turn) {
    enum { TURNS = 4, HORIZON_ROW = 60 };
    static const char *const PLACES[] = {"-24 90 -144", "-24 250 -144"};
    Studio studio =
        studio_open_with(ARGS(CREATIVE, "--seed", "9", "--set", "day_minutes=0", "--set", "mobs=off"));
    MUST(&studio.client, "fly on");
    /* From high up there is only sky, to compare with. */
    Image skies[TURNS];
    MUST(&studio.client, "set far_distance 0");
    CONSOLE_OK(&studio.server, "tp Ada 0 5000 0");
    for (int turn = 0; turn < TURNS; turn++) {
        MUST(&studio.client, "look %d -30", 20 + turn * 360 / TURNS);
        skies[turn] = take_picture(&studio.client);
    }
    MUST(&studio.client, "set far_distance 4096");
    for (size_t place = 0; place < COUNT_OF(PLACES); place++) {
        CONSOLE_OK(&studio.server, "tp Ada %s", PLACES[place]);
        for (int turn = 0; turn < TURNS; turn++) {
            MUST(&studio.client, "look %d -30", 20 + turn * 360 / TURNS);
            Image picture = take_picture(&studio.client);
            ck_assert_int_eq(count_holes(&picture, &skies[turn], HORIZON_ROW), 0);
            image_free(&picture);
        }
    }
    MUST(&studio.client, "set far_distance 0");
    Image bare = take_picture(&studio.client);
    REQUIRE(count_holes(&bare, &skies[TURNS - 1], HORIZON_ROW) > 1000);
    image_free(&bare);
    for (int turn = 0; turn < TURNS; turn++) image_free(&skies[turn]);
    studio_close(&studio);
}
