#include "support/pictures.h"
#include "support/test_assets.h"

#define MAP(status, ...) expect_exit(status, "hewn-world", ARGS("map", "world", __VA_ARGS__))

static Image load_map(void) {
    Image map;
    REQUIRE_OK(image_load("map.png", &map, &error));
    return map;
}

static int brightness(const Image *map, int x, int y) {
    const Rgba *pixel = image_at(map, x, y);
    return pixel->r + pixel->g + pixel->b;
}

TEST(a_map_shows_textures_edits_depth_and_shadows_beside_a_running_server) {
    test_write_png("world/mods/gems/blocks/ruby.png", (Rgba){200, 20, 30, 255});
    Host server = start_server(ARGS(FLAT));
    CONSOLE_OK(&server, "fill -32 -1 -32 -1 -1 -1 gems:ruby");
    CONSOLE_OK(&server, "fill 2 -21 2 25 -2 11 base:sand");
    CONSOLE_OK(&server, "fill 2 -1 2 11 -1 11 base:water");
    CONSOLE_OK(&server, "fill 16 -20 2 25 -1 11 base:water");
    CONSOLE_OK(&server, "fill 4 0 16 7 12 19 base:stone");
    CONSOLE_OK(&server, "setblock -10 5000 -10 base:snow");
    ck_assert_str_eq(MAP(0, "map.png", "--box", "-32", "-99", "-32", "299", "9999", "31"),
                     "map.png: 332 x 64 pixels, 1 block to a pixel, north up\n"
                     "x -32 to 299, from pixel 0 from the left\n"
                     "z -32 to 31, from pixel 0 from the top\n");
    Image map = load_map();
    REQUIRE_COLOUR(*image_at(&map, 5, 5), colour_distance(c, (Rgba){200, 20, 30, 255}) < 12 && c.a == 255);
    REQUIRE_COLOUR(*image_at(&map, 22, 22), c.r > 180 && c.g > 180 && c.b > 180);
    REQUIRE_COLOUR(*image_at(&map, 60, 60), c.g > c.r && c.g > c.b);
    REQUIRE_COLOUR(*image_at(&map, 53, 39), c.b > c.g && c.g > c.r);
    REQUIRE(image_at(&map, 300, 10)->a == 0);
    REQUIRE(brightness(&map, 53, 39) < brightness(&map, 39, 39) - 20);
    REQUIRE(brightness(&map, 43, 55) < brightness(&map, 58, 55) - 40);
    image_free(&map);

    /* The top of the box is a ceiling. */
    MAP(0, "map.png", "--box", "-13", "-9", "-12", "-7", "40", "-8");
    map = load_map();
    REQUIRE(map.width == 7 && map.height == 5);
    REQUIRE_COLOUR(*image_at(&map, 3, 2), c.r > 180 && c.g < 40);
    image_free(&map);
    stop(&server.child);
}

TEST(a_map_of_land_far_apart_leaves_out_the_void_or_is_scaled) {
    expect_exit(0, "hewn-world", ARGS("pregen", "world", FLAT, "--box", "0", "0", "0", "0", "0", "0"));
    expect_exit(
        0, "hewn-world",
        ARGS("pregen", "world", "--box", "1000000", "-500", "-2000000000", "1000000", "-500", "-2000000000"));
    const char *result = MAP(0, "map.png", "--json");
    REQUIRE(json_value(result, "$.scale") == 1 && json_value(result, "$.width") == 128);
    ck_assert_str_eq(json_text(result, "$.x[1]"), "{\"from\":1000000,\"to\":1000031,\"pixel\":96}");
    Image map = load_map();
    REQUIRE_COLOUR(*image_at(&map, 10, 110), c.g > c.r && c.a == 255);
    REQUIRE_COLOUR(*image_at(&map, 110, 10), c.g > c.r && c.a == 255);
    REQUIRE(image_at(&map, 64, 64)->a == 0 && image_at(&map, 10, 10)->a == 0);
    image_free(&map);

    REQUIRE_CONTAINS(MAP(1, "map.png", "--scale", "1"), "give a --scale of 61036 or more");
    REQUIRE_CONTAINS(MAP(0, "map.png", "--scale", "500000"), "3 x 4001 pixels, 500000 blocks to a pixel");
    map = load_map();
    REQUIRE(image_at(&map, 2, 0)->a == 255 && image_at(&map, 0, 4000)->a == 255 &&
            image_at(&map, 1, 2000)->a == 0);
    image_free(&map);
}

TEST(a_map_that_cannot_be_made_says_why_and_harms_no_file) {
    Host server = start_server(ARGS(FLAT));
    CONSOLE_OK(&server, "setblock 0 0 0 base:log");
    stop(&server.child);
    test_write("map.png", "old");
    REQUIRE_CONTAINS(MAP(1, "map.png", "--box", "900", "0", "900", "999", "9", "999"),
                     "nothing in that box is explored");
    REQUIRE_CONTAINS(MAP(1, "nowhere/map.png"), "cannot write nowhere/map.png");
    REQUIRE_CONTAINS(MAP(2, "world/world.sqlite"), "must end in .png");
    ck_assert_str_eq(test_read("map.png"), "old");
}
