/* The real renderer, offscreen. The player stands at 0.5 0 0.5 in a flat world and looks toward -z. */
#include "common/content/block_type.h"
#include "support/pictures.h"

#include <stdio.h>

#define IS_SKY (c.b > 200 && c.b >= c.g && c.g >= c.r)
#define IS_GRASS (c.g > c.r + 25 && c.g > c.b + 40)
#define IS_BRICK (c.r > c.g + 15 && c.r > c.b + 15)

/* Straight ahead, beside the crosshair. */
#define AHEAD 0.535, 0.46

static void wall(Studio *studio, int z, const char *block) {
    CONSOLE_OK(&studio->server, "fill -9 0 %d 9 9 %d %s", z, z, block);
}

TEST(the_sky_is_above_the_ground_and_fog_hides_the_edge) {
    Studio studio = studio_open();
    Image picture = take_picture(&studio.client);
    REQUIRE(picture.width == 480 && picture.height == 270);
    REQUIRE_COLOUR(colour_at(&picture, 0.7, 0.1), IS_SKY);
    REQUIRE_COLOUR(colour_at(&picture, 0.7, 0.7), IS_GRASS);
    image_free(&picture);

    /* From above, no row of the way from ground to sky is a sudden step. */
    MUST(&studio.client, "set far_distance 0");
    MUST(&studio.client, "fly on");
    CONSOLE_OK(&studio.server, "tp Ada 0 30 0");
    picture = take_picture(&studio.client);
    for (int y = 135; y < 265; y++)
        REQUIRE(colour_distance(*image_at(&picture, 430, y), *image_at(&picture, 430, y + 1)) < 60);
    image_free(&picture);
    MUST(&studio.client, "look 0 -90");
    double down = json_value(ask(&studio.client, "stats"), "$.quads_drawn");
    MUST(&studio.client, "look 0 90");
    REQUIRE(down > 0 && json_value(ask(&studio.client, "stats"), "$.quads_drawn") == 0);
    REQUIRE(json_value(ask(&studio.client, "frames 3"), "$.frame_ms_p50") > 0);
    studio_close(&studio);
}

/* Frees the picture. */
static int take_brick_pixels(Image picture) {
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        Rgba c = picture.pixels[i];
        count += IS_BRICK;
    }
    image_free(&picture);
    return count;
}

TEST(a_placed_block_appears_and_a_dug_one_goes_in_a_burst_of_chips) {
    Studio studio = studio_open();
    MUST(&studio.client, "place 0 0 -2 base:bricks");
    REQUIRE_COLOUR(colour_seen(&studio.client, 0.535, 0.55), IS_BRICK);
    MUST(&studio.client, "dig 0 0 -2");
    MUST(&studio.client, "screenshot chips.png");
    Image picture;
    REQUIRE_OK(image_load("chips.png", &picture, &error));
    REQUIRE(take_brick_pixels(picture) > 100);
    for (int tries = 0; take_brick_pixels(take_picture(&studio.client)); tries++) REQUIRE(tries < 500);
    REQUIRE_COLOUR(colour_seen(&studio.client, 0.535, 0.55), IS_GRASS);
    studio_close(&studio);
}

TEST(every_side_of_a_block_is_drawn_with_its_own_shade) {
    static const char *const VIEWS[FACE_COUNT][2] = {{"-2.5 19 0.5", "90 0"},  {"3.5 19 0.5", "270 0"},
                                                     {"0.5 16 0.5", "0 90"},   {"0.5 22 0.5", "0 -90"},
                                                     {"0.5 19 -2.5", "180 0"}, {"0.5 19 3.5", "0 0"}};
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "time 10:00");
    CONSOLE_OK(&studio.server, "setblock 0 20 0 base:red_clay");
    MUST(&studio.client, "fly on");
    int reds[FACE_COUNT];
    for (int face = 0; face < FACE_COUNT; face++) {
        CONSOLE_OK(&studio.server, "tp Ada %s", VIEWS[face][0]);
        MUST(&studio.client, "look %s", VIEWS[face][1]);
        Rgba side = colour_seen(&studio.client, 0.5, 0.5);
        REQUIRE_COLOUR(side, c.r > c.b + 15);
        reds[face] = side.r;
    }
    REQUIRE(reds[FACE_TOP] > reds[FACE_EAST] + 10 && reds[FACE_EAST] > reds[FACE_WEST] + 10 &&
            reds[FACE_SOUTH] > reds[FACE_NORTH] + 10 && reds[FACE_WEST] > reds[FACE_BOTTOM] + 10);
    studio_close(&studio);
}

TEST(a_buried_player_does_not_see_through_the_world) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "tp Ada 0.5 -9 0.5");
    REQUIRE_COLOUR(colour_seen(&studio.client, 0.7, 0.2), c.r < 60 && c.g < 60 && c.b < 60);
    studio_close(&studio);
}

TEST(another_player_appears_with_a_name) {
    Studio studio = studio_open();
    MUST(&studio.client, "set hud on");
    wall(&studio, -9, "base:snow");
    Image empty = take_picture(&studio.client);
    Child bo = join(&studio.server, "Bo");
    CONSOLE_OK(&studio.server, "tp Bo 0.5 0 -2.5");
    Image with_bo = take_picture(&studio.client);
    REQUIRE(colour_distance(colour_at(&empty, 0.5, 0.65), colour_at(&with_bo, 0.5, 0.65)) > 60);
    /* Trousers, of a darker green than the grass. */
    REQUIRE_COLOUR(colour_at(&with_bo, 0.48, 0.8), c.g > c.r + 10 && c.g > c.b + 10 && c.g < 110);
    REQUIRE(colour_distance(colour_at(&empty, 0.5, 0.385), colour_at(&with_bo, 0.5, 0.385)) > 30);
    REQUIRE(colour_distance(colour_at(&empty, 0.7, 0.6), colour_at(&with_bo, 0.7, 0.6)) == 0);
    image_free(&empty);
    image_free(&with_bo);
    leave(&bo);
    studio_close(&studio);
}

TEST(water_behind_glass_and_glass_behind_water_both_show) {
    static const char *const PAIRS[][2] = {{"base:glass", "base:water"},
                                           {"base:water", "base:glass"},
                                           {"base:red_glass", "base:water"},
                                           {"base:water", "base:red_glass"},
                                           {"base:leaves", "base:water"}};
    /* What cannot be seen keeps the water from flowing. */
    test_write("mods/tank/init.lua", "hewn.block { name = 'clear', draw = 'cutout' }");
    Studio studio = studio_open_with(ARGS(STUDIO, "--mods", "mods"));
    CONSOLE_OK(&studio.server, "fill -10 0 -5 10 9 -2 tank:clear");
    wall(&studio, -6, "base:sand");
    Rgba blends[COUNT_OF(PAIRS)];
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        Image pictures[3];
        for (int left_out = 0; left_out < 3; left_out++) {
            for (int layer = 0; layer < 2; layer++)
                wall(&studio, -3 - layer, layer == left_out ? "tank:clear" : PAIRS[i][layer]);
            pictures[left_out] = take_picture(&studio.client);
        }
        REQUIRE(pictures_differ(&pictures[2], &pictures[0]) > 0.03 &&
                pictures_differ(&pictures[2], &pictures[1]) > 0.03);
        blends[i] = colour_at(&pictures[2], AHEAD);
        for (int j = 0; j < 3; j++) image_free(&pictures[j]);
    }
    /* Of two tints, the nearer is the stronger. */
    ck_assert_int_gt(blends[2].r - blends[2].b, blends[3].r - blends[3].b + 25);
    studio_close(&studio);
}

TEST(under_water_all_is_blue_and_leaves_show_as_they_do_in_air) {
    /* Leaves that hold still. */
    test_write("mods/still/init.lua",
               "hewn.block { name = 'leaves', texture = 'maple_leaves.png', draw = 'cutout' }");
    Studio studio = studio_open_with(ARGS(STUDIO, "--mods", "mods"));
    wall(&studio, -8, "base:snow");
    wall(&studio, -7, "still:leaves");
    MUST(&studio.client, "look 20 10");
    Image dry = take_picture(&studio.client);
    CONSOLE_OK(&studio.server, "fill -9 0 -6 9 9 9 base:water");
    Image wet = take_picture(&studio.client);
    /* Leaves that fought with the water's face would be tinted in some pixels and not in others. */
    int leaf_pixels = 0;
    for (int y = 20; y < 120; y++)
        for (int x = 150; x < 330; x++) {
            Rgba in_air = *image_at(&dry, x, y);
            if (in_air.b > 60) continue;
            leaf_pixels++;
            REQUIRE_COLOUR(*image_at(&wet, x, y), c.b > in_air.b + 20 && c.r > in_air.r / 2);
        }
    ck_assert_int_gt(leaf_pixels, 5000);
    Rgba grass_in_air = colour_at(&dry, 0.9, 0.9);
    REQUIRE_COLOUR(colour_at(&wet, 0.9, 0.9), c.b - c.r > grass_in_air.b - grass_in_air.r + 25);
    image_free(&dry);
    image_free(&wet);
    studio_close(&studio);
}

static int black_pixels_seen(Child *client) {
    Image picture = take_picture(client);
    int count = 0;
    for (int i = 0; i < picture.width * picture.height * 2 / 3; i++)
        count += picture.pixels[i].r < 25 && picture.pixels[i].g < 25;
    image_free(&picture);
    return count;
}

TEST(only_a_block_within_reach_is_outlined) {
    Studio studio = studio_open();
    MUST(&studio.client, "set hud on");
    wall(&studio, -7, "base:snow");
    ck_assert_int_eq(black_pixels_seen(&studio.client), 0);
    wall(&studio, -5, "base:snow");
    REQUIRE(black_pixels_seen(&studio.client) > 30);
    studio_close(&studio);
}

TEST(the_picture_is_the_same_a_billion_blocks_out) {
    Studio studio = studio_open();
    Image pictures[2];
    for (int i = 0; i < 2; i++) {
        int x = i * 1000000000;
        CONSOLE_OK(&studio.server, "fill %d 0 %d %d 2 %d base:bricks", x - 2, -x - 7, x, -x - 8);
        CONSOLE_OK(&studio.server, "tp Ada %d.25 0 %d", x, -x);
        MUST(&studio.client, "look 20 -38");
        pictures[i] = take_picture(&studio.client);
    }
    REQUIRE_COLOUR(colour_at(&pictures[0], 0.3, 0.08), IS_BRICK);
    ck_assert_double_eq(pictures_differ(&pictures[0], &pictures[1]), 0);
    image_free(&pictures[0]);
    image_free(&pictures[1]);
    studio_close(&studio);
}

static const char *play_alone(int status, const char *script) {
    test_write("script", script);
    return expect_exit(status, "hewn",
                       ARGS("--offscreen", "--world", "Мой мир (1)", FLAT, CREATIVE, "--size", "64x64",
                            "--view-distance", "64", "--script", "script"));
}

TEST(a_world_of_ones_own_is_saved_and_its_player_is_an_operator) {
    REQUIRE(!strstr(play_alone(0, "say /setblock 3 3 3 base:log\nplace 1 0 1 base:sand"), "false"));
    const char *output = play_alone(0, "get 3 3 3\nget 1 0 1");
    REQUIRE_CONTAINS(output, "base:log");
    REQUIRE_CONTAINS(output, "base:sand");
    REQUIRE(!file_exists("Мой мир (1)/world.sqlite-wal"));
}

TEST(a_missing_file_or_a_shader_error_is_named) {
    REQUIRE_OK(folder_create("assets", &error));
    expect_exit(0, "/cp",
                ARGS("-r", path_of_asset("mods").text, path_of_asset("shaders").text,
                     path_of_asset("textures").text, "assets"));
    setenv("HEWN_ASSETS", "assets", true);
    remove("assets/textures/stone.png");
    REQUIRE_CONTAINS(play_alone(1, "wait"), "there is no texture \"stone.png\"");
    expect_exit(0, "/cp", ARGS("assets/textures/dirt.png", "assets/textures/stone.png"));
    test_write("assets/shaders/sky.frag",
               "#version 330 core\n#include \"atmosphere.glsl\"\nvoid main() { oops; }\n");
    const char *output = play_alone(1, "wait");
    REQUIRE_CONTAINS(output, "assets/shaders/sky.frag does not compile");
    REQUIRE_CONTAINS(output, "oops");
    remove("assets/shaders/atmosphere.glsl");
    REQUIRE_CONTAINS(play_alone(1, "wait"), "cannot read assets/shaders/atmosphere.glsl");
}

TEST_WITH_DATA(a_texture_of_any_kind_or_size_shows_its_own_pixels_among_the_rest) {
    /* 16-bit and interlaced, indexed, and grey; all of 32 x 32 among tiles of 16 x 16. */
    static const char *const NAMES[] = {"basi2c16", "basn3p04", "basn0g08"};
    REQUIRE_OK(folder_create("assets", &error));
    expect_exit(0, "/cp",
                ARGS("-r", path_of_asset("mods").text, path_of_asset("shaders").text,
                     path_of_asset("textures").text, "assets"));
    setenv("HEWN_ASSETS", "assets", true);
    Buffer mod = {0};
    Path files[COUNT_OF(NAMES)];
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        text_format(files[i].text, sizeof files[i].text, "%s/%s.png", test_data("pngsuite").text, NAMES[i]);
        expect_exit(0, "/cp", ARGS(files[i].text, "assets/textures"));
        /* A block that shines is drawn without shade. */
        buffer_printf(&mod, "hewn.block { name = '%s', light = 1 }\n", NAMES[i]);
    }
    test_write("mods/odd/init.lua", buffer_text(&mod));
    buffer_free(&mod);
    Studio studio = studio_open_with(ARGS(STUDIO, "--mods", "mods"));
    MUST(&studio.client, "set field_of_view 90");
    MUST(&studio.client, "fly on");
    /* From half a block away, the face is as high as the picture. */
    CONSOLE_OK(&studio.server, "tp Ada 0.5 8.88 0.5");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        CONSOLE_OK(&studio.server, "setblock 0 10 -1 odd:%s", NAMES[i]);
        Image picture = take_picture(&studio.client), texture;
        REQUIRE_OK(image_load(files[i].text, &texture, &error));
        for (int y = 0; y < 32; y++)
            for (int x = 0; x < 32; x++) {
                Rgba shown = *image_at(&picture, 105 + (2 * x + 1) * 270 / 64, (2 * y + 1) * 270 / 64);
                REQUIRE(colour_distance(shown, *image_at(&texture, x, y)) < 40);
            }
        image_free(&picture);
        image_free(&texture);
    }
    studio_close(&studio);
}

TEST(no_display_and_no_opengl_are_explained) {
    REQUIRE_CONTAINS(expect_exit(1, "hewn", ARGS("--world", "world")), "there is no display");
    setenv("MESA_GL_VERSION_OVERRIDE", "2.1", true);
    REQUIRE_CONTAINS(play_alone(1, "wait"), "Hewn needs OpenGL 3.3");
    REQUIRE(!file_exists("world"));
}
