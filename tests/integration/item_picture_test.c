/* Items and creatures in the real renderer. A mod gives them colours that nothing else in the studio has. */
#include "support/pictures.h"

typedef bool (*Hue)(Rgba c);

static bool is_red(Rgba c) { return c.r > 110 && c.r > 4 * c.g && c.r > 4 * c.b; }

static bool is_blue(Rgba c) { return c.b > 110 && c.b > 4 * c.r && c.b > 4 * c.g; }

static bool is_orange(Rgba c) { return c.r > 150 && c.g < c.r / 2 && c.b < 40; }

static Studio open_studio(void) {
    test_write(
        "mods/dye/init.lua",
        "hewn.item { name = 'red', icon = 'snow.png', icon_tint = '#ff0000' }\n"
        "hewn.item { name = 'blue', icon = 'snow.png', icon_tint = '#0000ff', slot = 'head' }\n"
        "hewn.item { name = 'covered', icon = 'snow.png', icon_tint = '#ff0000', icon_overlay = 'stone.png' }\n"
        "hewn.creature { name = 'cube', model = { texture = 'snow.png', boxes = {\n"
        "  { at = { 0, 8, 0 }, size = { 16, 16, 16 }, tint = '#0000ff', glows = true } } } }\n");
    Studio studio = studio_open_with(ARGS(FLAT, "--set", "day_minutes=0", "--mods", "mods"));
    /* No animal comes where there is no turf. */
    CONSOLE_OK(&studio.server, "fill -64 -1 -64 64 -1 64 base:stone");
    return studio;
}

static int count_pixels(Child *client, Hue hue) {
    Image picture = take_picture(client);
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++) count += hue(picture.pixels[i]);
    image_free(&picture);
    return count;
}

/* Hands and creatures take a moment to show. */
static void await_pixels(Child *client, Hue hue, int least) {
    for (int tries = 0; count_pixels(client, hue) < least; tries++) REQUIRE(tries < 300);
}

static void await_none(Child *client, Hue hue) {
    for (int tries = 0; count_pixels(client, hue); tries++) REQUIRE(tries < 300);
}

TEST(what_another_player_holds_wears_and_drops_shows_and_an_empty_hand_is_empty) {
    Studio studio = open_studio();
    Child bo = join(&studio.server, "Bo");
    CONSOLE_OK(&studio.server, "tp Bo 0.5 0 -2.5");
    CONSOLE_OK(&studio.server, "give Bo dye:red");
    CONSOLE_OK(&studio.server, "give Bo dye:blue");
    MUST(&bo, "look 120 0");
    REQUIRE(!count_pixels(&studio.client, is_red) && !count_pixels(&studio.client, is_blue));
    MUST(&bo, "select 1");
    await_pixels(&studio.client, is_red, 30);
    MUST(&bo, "select 8");
    await_none(&studio.client, is_red);

    MUST(&bo, "use hotbar:2");
    await_pixels(&studio.client, is_blue, 100);
    MUST(&bo, "look 20 0");
    MUST(&bo, "drop hotbar:1");
    leave(&bo);
    await_none(&studio.client, is_blue);
    await_pixels(&studio.client, is_red, 30);
    studio_close(&studio);
}

TEST(an_icon_takes_its_tint_and_its_overlay_does_not) {
    Studio studio = open_studio();
    MUST(&studio.client, "set hand on");
    CONSOLE_OK(&studio.server, "give Ada dye:red");
    CONSOLE_OK(&studio.server, "give Ada dye:blue");
    CONSOLE_OK(&studio.server, "give Ada dye:covered");
    MUST(&studio.client, "select 1");
    await_pixels(&studio.client, is_red, 2000);
    MUST(&studio.client, "select 2");
    await_pixels(&studio.client, is_blue, 2000);
    MUST(&studio.client, "select 3");
    for (int tries = 0;
         colour_distance(colour_seen(&studio.client, 0.75, 0.72), (Rgba){110, 110, 115, 255}) > 75; tries++)
        REQUIRE(tries < 300);
    REQUIRE(!count_pixels(&studio.client, is_red));
    studio_close(&studio);
}

TEST(a_creature_is_drawn_from_its_model_and_glows_in_the_dark) {
    Studio studio = open_studio();
    CONSOLE_OK(&studio.server, "fill -8 0 -8 8 4 8 base:stone");
    CONSOLE_OK(&studio.server, "fill -1 0 -7 1 2 1 air");
    CONSOLE_OK(&studio.server, "tp Ada 0.5 0 0.5");
    REQUIRE(!count_pixels(&studio.client, is_blue));
    CONSOLE_OK(&studio.server, "summon dye:cube 0 0 -5");
    await_pixels(&studio.client, is_blue, 500);
    studio_close(&studio);
}

TEST(inside_lava_all_is_orange) {
    Studio studio = studio_open();
    CONSOLE_OK(&studio.server, "fill -3 -4 -3 3 -1 3 base:lava");
    CONSOLE_OK(&studio.server, "tp Ada 0.5 -4 0.5");
    await_pixels(&studio.client, is_orange, 480 * 270 * 9 / 10);
    studio_close(&studio);
}
