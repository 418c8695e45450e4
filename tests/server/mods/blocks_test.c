#include "client/platform/image.h"
#include "support/test_mods.h"

TEST(boxes_and_sides_turn_together) {
    REQUIRE_OK(test_mods_load(
        "hewn.block { name = 'desk', faces_placer = true, boxes = { { 16, 8, 4, 2, 0, 0 } },\n"
        "  texture = 'stone.png', texture_front = 'dirt.png', texture_east = 'sand.png' }\n"
        "hewn.block { name = 'oven', faces_placer = true, texture = 'stone.png', texture_north = 'sand.png',\n"
        "  solid = false, frame_seconds = 1.5 }",
        &error));
    const BlockType *north = test_mods_block("gems:desk"), *east = test_mods_block("gems:desk[east]"),
                    *oven = test_mods_block("gems:oven[west]");
    ck_assert_mem_eq(north->boxes.boxes, (&(ShapeBox){{2, 0, 0}, {16, 8, 4}}), sizeof(ShapeBox));
    ck_assert_mem_eq(east->boxes.boxes, (&(ShapeBox){{12, 0, 2}, {16, 8, 16}}), sizeof(ShapeBox));
    ck_assert_str_eq(north->textures[FACE_SOUTH], "dirt.png");
    ck_assert_str_eq(east->textures[FACE_WEST], "dirt.png");
    ck_assert_str_eq(east->textures[FACE_SOUTH], "sand.png");
    ck_assert_str_eq(oven->textures[FACE_WEST], "sand.png");
    REQUIRE(oven->passable && oven->frame_ms == 1500 && !east->passable && east->frame_ms == 250);
}

TEST(wrong_boxes_sides_and_frames_are_explained) {
    static const char *const CASES[][2] = {
        {"boxes = {}", "needs 1 to 16 \"boxes\", not 0"},
        {"boxes = 'slab'", "needs a list for \"boxes\""},
        {"boxes = { 0, 0, 0, 16, 8, 16 }", "six numbers for \"boxes[1]\", as in boxes = { {"},
        {"boxes = { { 0, 0, 0, 1, 1, 1 }, { 0, 0, 0, 17, 1, 1 } }", "from 0 to 16 in \"boxes[2]\", not 17"},
        {"boxes = { { 0, 0, 0, 1, 0.5, 1 } }", "whole sixteenths"},
        {"boxes = { { 0, 0, 0, 1, '1', 1 } }", "not string"},
        {"boxes = { { 0, 0, 3, 1, 1, 3 } }", "no thickness along z in \"boxes[1]\""},
        {"boxes = { { 0, 0, 0, 1, 1, 1 } }, shape = 'slab'", "no other \"shape\""},
        {"boxes = { { 0, 0, 0, 1, 1, 1 } }, liquid = true", "to be a solid"},
        {"faces_placer = true, shape = 'fence'", "to have \"boxes\""},
        {"solid = true, shape = 'plant'", "cannot be \"solid\""},
        {"texture_east = 'dirt.png', shape = 'door'", "whose sides can differ"},
        {"frame_seconds = 0.001", "0.02 or more"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char source[256];
        text_format(source, sizeof source, "hewn.block { name = 'b', texture = 'stone.png', %s }",
                    CASES[i][0]);
        REQUIRE_ERROR(test_mods_load(source, &error), CASES[i][1]);
    }
}

static void write_png(const char *path, int pixels, uint8_t alpha) {
    Image image = image_create(16, 16);
    for (int i = 0; i < 16 * 16; i++) image.pixels[i] = (Rgba){9, 9, 9, i < pixels ? alpha : 255};
    test_write(path, "");
    REQUIRE_OK(image_save(path, &image, &error));
    image_free(&image);
}

TEST(the_pixels_of_a_block_decide_how_it_is_drawn) {
    write_png("mods/gems/blocks/full.png", 0, 0);
    write_png("mods/gems/blocks/grate.png", 0, 0);
    write_png("mods/gems/blocks/grate_top.png", 1, 0);
    write_png("mods/gems/blocks/jelly.png", 100, 128);
    REQUIRE_OK(
        test_mods_load("hewn.block { name = 'told', texture = 'glass.png', draw = 'opaque' }", &error));
    REQUIRE(test_mods_block("gems:full")->draw == DRAW_OPAQUE &&
            test_mods_block("gems:grate")->draw == DRAW_CUTOUT);
    REQUIRE(test_mods_block("gems:jelly")->draw == DRAW_TRANSLUCENT &&
            test_mods_block("gems:told")->draw == DRAW_OPAQUE);
}

TEST(a_block_has_sounds_of_its_own) {
    Buffer sound = {0};
    PathList files = {0};
    REQUIRE_OK(folder_list_files(path_of_asset("sounds").text, &files, &error) &&
               folder_create("mods/gems/sounds", &error));
    REQUIRE_OK(file_read(files.items[0].text, &sound, &error));
    REQUIRE_OK(file_write("mods/gems/sounds/boing.wav", buffer_span(&sound), &error));
    REQUIRE_OK(
        test_mods_load("hewn.block { name = 'b', texture = 'stone.png', sound_step = 'boing.wav' }", &error));
    ck_assert_str_eq(test_mods_block("gems:b")->sound_step, "gems:boing.wav");
    REQUIRE(!*test_mods_block("gems:b")->sound_dig && !*test_mods_block("gems:b")->sound_place);
    REQUIRE_ERROR(
        test_mods_load("hewn.block { name = 'b', texture = 'stone.png', sound_dig = 'bong.wav' }", &error),
        "bong.wav");
    ARRAY_FREE(files);
    buffer_free(&sound);
}
