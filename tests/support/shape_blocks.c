#include "support/shape_blocks.h"

#include "support/test.h"

static const Registry *defined_in;

void shape_blocks_define(Registry *registry) {
    static const BlockType TYPES[] = {
        {.name = "test:red_lamp", .light = {15, 0, 0}},
        {.name = "test:blue_lamp", .light = {0, 0, 15}},
        {.name = "test:blue_glass", .draw = DRAW_TRANSLUCENT, .absorbs = {15, 4, 0}},
        {.name = "test:blue_pane", .draw = DRAW_TRANSLUCENT, .shape = SHAPE_PANE, .absorbs = {15, 4, 0}},
        {.name = "test:soil", .soil = true},
        {.name = "test:crop", .draw = DRAW_CUTOUT, .shape = SHAPE_PLANT, .needs_soil = true},
        {.name = "test:bush", .draw = DRAW_FOLIAGE, .decays = true},
        {.name = "test:lava", .liquid = true, .flow.reach = 3, .light = {15, 9, 3}},
        {.name = "test:chair",
         .shape = SHAPE_BOXES,
         .faces_placer = true,
         .boxes = {2, {{{0, 0, 0}, {16, 6, 16}}, {{2, 6, 0}, {14, 16, 3}}}}},
        {.name = "test:mist", .draw = DRAW_TRANSLUCENT, .passable = true},
        {.name = "test:torch", .draw = DRAW_CUTOUT, .shape = SHAPE_TORCH, .light = {14, 11, 7}}};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) REQUIRE_OK(registry_define(registry, &TYPES[i], &error));
    for (BlockShape shape = 0; shape < SHAPE_BOXES; shape++) {
        BlockType type = {.shape = shape, .draw = shape <= SHAPE_FENCE ? DRAW_OPAQUE : DRAW_CUTOUT};
        text_format(type.name, sizeof type.name, "test:%s", SHAPE_NAMES[shape]);
        if (shape != SHAPE_TORCH) REQUIRE_OK(registry_define(registry, &type, &error));
    }
    defined_in = registry;
}

const WorldView *shape_world_start(int32_t ground) {
    const WorldView *view = box_world_start(ground);
    shape_blocks_define((Registry *)view->registry);
    return view;
}

Cell cell_named(const char *name) {
    char full[CELL_NAME_SIZE];
    Cell cell = CELL_AIR;
    text_format(full, sizeof full, "test:%s", name);
    if (strcmp(name, "air") != 0) REQUIRE_OK(registry_find(defined_in, full, &cell, &error));
    return cell;
}
