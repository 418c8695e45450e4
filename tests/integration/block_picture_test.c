/* Mods' blocks in the real renderer. Those that shine show their textures' own colours, whatever the light.
 */
#include "common/base/random.h"
#include "common/content/block_type.h"
#include "common/world/coords.h"
#include "support/pictures.h"

#include <stdlib.h>

static const Rgba RED = {200, 0, 0, 255}, GREEN = {0, 200, 0, 255}, BLUE = {0, 0, 200, 255},
                  YELLOW = {200, 200, 0, 255}, CYAN = {0, 200, 200, 255}, PURPLE = {200, 0, 200, 255};

/* Paints equal bands from the top down. */
static void write_bands(const char *name, int width, int height, const Rgba *colours, int count) {
    Image image = image_create(width, height);
    for (int i = 0; i < width * height; i++) image.pixels[i] = colours[i / width * count / height];
    REQUIRE_OK(image_save(path_join("mods/t/textures", name).text, &image, &error));
    image_free(&image);
}

static void write_mod(const char *source) {
    test_write("mods/t/init.lua", source);
    REQUIRE_OK(folder_create("mods/t/textures", &error));
}

static void require_near(Rgba seen, Rgba wanted) { REQUIRE_COLOUR(seen, colour_distance(c, wanted) < 40); }

/* Looks at the middle of the block at 0 10 0 from two blocks beyond one of its faces. */
static void face_block(Studio *studio, Face face) {
    static const char *const LOOKS[FACE_COUNT] = {"90 0", "-90 0", "0 90", "0 -90", "180 0", "0 0"};
    Vec3 feet = {{0.5, 10.5 - 1.62, 0.5}};
    feet.axis[face / 2] += face % 2 ? 2.5 : -2.5;
    CONSOLE_OK(&studio->server, "tp Ada %g %g %g", feet.x, feet.y, feet.z);
    MUST(&studio->client, "wait");
    MUST(&studio->client, "look %s", LOOKS[face]);
}

static int count_pixels(Child *client, Rgba colour) {
    Image picture = take_picture(client);
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count += !colour_distance(picture.pixels[i], colour);
    image_free(&picture);
    return count;
}

TEST(a_mods_faces_frames_boxes_and_liquid_show_as_declared) {
    write_mod(
        "hewn.block { name = 'die', light = 1, texture_west = '0.png', texture_east = '1.png',\n"
        "  texture_bottom = '2.png', texture_top = '3.png', texture_north = '4.png', texture_south = '5.png' }\n"
        "hewn.block { name = 'flash', light = 1, frame_seconds = 0.05 }\n"
        "hewn.block { name = 'whole', light = 1, texture = 'flash.png', frame_seconds = 0 }\n"
        "hewn.block { name = 'shelf', light = 1, texture = 'flash.png', frame_seconds = 0, faces_placer = true,\n"
        "  boxes = { { 0, 0, 0, 8, 8, 16 }, { 8, 8, 0, 16, 16, 3 } } }\n"
        "hewn.block { name = 'juice', liquid = true, texture = '0.png' }\n");
    const Rgba colours[FACE_COUNT] = {RED, GREEN, BLUE, YELLOW, CYAN, PURPLE};
    /* The large one has them all packed, and the others lie beside the first. */
    static const int SIZES[FACE_COUNT][2] = {{16, 16}, {1, 1}, {16, 16}, {7, 9}, {512, 512}, {16, 16}};
    for (int face = 0; face < FACE_COUNT; face++)
        write_bands((char[]){(char)('0' + face), '.', 'p', 'n', 'g', 0}, SIZES[face][0], SIZES[face][1],
                    &colours[face], 1);
    write_bands("flash.png", 16, 32, (Rgba[]){GREEN, PURPLE}, 2);
    Studio studio = studio_open_with(ARGS(STUDIO, "--mods", "mods"));
    Child *client = &studio.client;
    MUST(client, "fly on");
    CONSOLE_OK(&studio.server, "setblock 0 10 0 t:die");
    for (Face face = 0; face < FACE_COUNT; face++) {
        face_block(&studio, face);
        require_near(colour_seen(client, 0.5, 0.5), colours[face]);
    }

    CONSOLE_OK(&studio.server, "setblock 0 10 0 t:whole");
    require_near(colour_seen(client, 0.5, 0.4), GREEN);
    require_near(colour_seen(client, 0.5, 0.6), PURPLE);
    CONSOLE_OK(&studio.server, "setblock 0 10 0 t:flash");
    for (int changes = 0, tries = 0; changes < 3; tries++) {
        Image picture = take_picture(client);
        require_near(colour_at(&picture, 0.5, 0.4), colour_at(&picture, 0.5, 0.6));
        changes += colour_distance(colour_at(&picture, 0.5, 0.4), changes % 2 ? GREEN : PURPLE) < 40;
        image_free(&picture);
        REQUIRE(tries < 500);
    }

    CONSOLE_OK(&studio.server, "setblock 0 10 -1 base:stone");
    for (int turned = 0; turned < 2; turned++) {
        CONSOLE_OK(&studio.server, "setblock 0 10 0 t:shelf[%s]", turned ? "south" : "north");
        double side = turned ? -0.04 : 0.04;
        Image picture = take_picture(client);
        require_near(colour_at(&picture, 0.5 - side, 0.57), PURPLE);
        require_near(colour_at(&picture, 0.5 + side, 0.43), GREEN);
        REQUIRE_COLOUR(colour_at(&picture, 0.5 - side, 0.43), abs(c.r - c.g) < 30);
        REQUIRE_COLOUR(colour_at(&picture, 0.5 + side, 0.57), abs(c.r - c.g) < 30);
        image_free(&picture);
    }

    /* At a glancing angle a wall goes through all its mipmaps. Only the haze may colour it. */
    CONSOLE_OK(&studio.server, "fill 1 0 -40 1 30 9 t:die");
    CONSOLE_OK(&studio.server, "tp Ada 0.5 20 0.5");
    Image picture = take_picture(client);
    for (int x = 243; x < picture.width; x++)
        for (int y = 125; y < 145; y++) require_near(*image_at(&picture, x, y), RED);
    image_free(&picture);

    CONSOLE_OK(&studio.server, "fill -9 -3 -9 0 -1 9 t:juice");
    CONSOLE_OK(&studio.server, "tp Ada -4 1 0");
    MUST(client, "look 0 -80");
    REQUIRE_COLOUR(colour_seen(client, 0.5, 0.5), c.r > 2 * c.g && c.r > 2 * c.b);
    CONSOLE_OK(&studio.server, "tp Ada -4 -3 0");
    MUST(client, "look 0 0");
    REQUIRE_COLOUR(colour_seen(client, 0.5, 0.5), c.r > 2 * c.g && c.r > 2 * c.b);

    MUST(client, "set hud on");
    MUST(client, "destroy hotbar:0");
    CONSOLE_OK(&studio.server, "give Ada t:flash");
    for (int i = 0; i < 4; i++) REQUIRE(count_pixels(client, GREEN) > 10);
    studio_close(&studio);
}

enum { WALL_WIDTH = 100, WALL_HEIGHT = 50, TYPES = WALL_WIDTH * WALL_HEIGHT, WALL_DISTANCE = 42 };

static Rgba colour_of(int type) {
    uint64_t bits = random_mix((uint64_t)type + 1);
    return (Rgba){(uint8_t)(bits % 200), (uint8_t)((bits >> 16) % 200), (uint8_t)((bits >> 32) % 200), 255};
}

TEST(five_thousand_blocks_and_icons_show_their_own_textures_with_256_layers) {
    write_mod("for i = 0, 4999 do\n"
              "  hewn.block { name = 'b' .. i, light = 1, no_item = true }\n"
              "  hewn.item { name = 'i' .. i, icon = 'b' .. i .. '.png' }\n"
              "end\n"
              "local first = 0\n"
              "hewn.on('chat', function()\n"
              "  for i = first, first + 499 do hewn.set_block(i % 100 - 50, i // 100, -43, 't:b' .. i) end\n"
              "  first = first + 500\n"
              "end)\n");
    for (int type = 0; type < TYPES; type++) {
        char name[32];
        text_format(name, sizeof name, "b%d.png", type);
        write_bands(name, 4, 4, (Rgba[]){colour_of(type)}, 1);
    }
    setenv("HEWN_TEXTURE_LAYERS", "256", 1);
    Host server = start_server(ARGS(STUDIO, "--mods", "mods"));
    Child client =
        start_program("hewn", ARGS("--offscreen", "--connect", server.address, "--name", "Ada", "--size",
                                   "480x270", "--view-distance", "112", "--script", "-"));
    REQUIRE_CONTAINS(next_line(&client), "\"ok\":true");
    static const char *const STEPS[] = {"set hand off", "set hud off", "set field_of_view 70", "fly on"};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) MUST(&client, "%s", STEPS[i]);
    /* In parts, each well within a callback's time even under a sanitizer. */
    for (int part = 0; part < 10; part++) MUST(&client, "say build");
    CONSOLE_OK(&server, "tp Ada 0.0 23.38 0.0");
    for (int tries = 0; strcmp(block_seen(&client, 0, 49, -43), "t:b4950") != 0; tries++)
        REQUIRE(tries < 500);

    Image picture = take_picture(&client);
    double scale = picture.height / (2 * tan(35 * DEGREES) * WALL_DISTANCE);
    for (int type = 0; type < TYPES; type++) {
        int column = type % WALL_WIDTH - WALL_WIDTH / 2, row = type / WALL_WIDTH - WALL_HEIGHT / 2;
        require_near(
            *image_at(&picture, (int)(240 + (column + 0.5) * scale), (int)(135 - (row + 0.5) * scale)),
            colour_of(type));
    }
    image_free(&picture);

    MUST(&client, "set hud on");
    MUST(&client, "look 0 90");
    static const int HELD[] = {0, 300, 4999};
    for (size_t i = 0; i < COUNT_OF(HELD); i++) {
        MUST(&client, "destroy hotbar:%zu", i);
        CONSOLE_OK(&server, "give Ada t:i%d", HELD[i]);
    }
    for (size_t i = 0; i < COUNT_OF(HELD); i++)
        ck_assert_int_ge(count_pixels(&client, colour_of(HELD[i])), 50);
    leave(&client);
    stop(&server.child);
}
