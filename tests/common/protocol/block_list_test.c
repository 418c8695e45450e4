#include "common/protocol/block_list.h"
#include "support/test.h"

static bool send_list(const BlockType *types, size_t count, size_t cut, Registry *registry, Error *error) {
    Buffer bytes = {0};
    block_list_encode(types, count, &bytes);
    bool ok = block_list_decode((Span){bytes.data, bytes.size - cut}, registry, error);
    buffer_free(&bytes);
    return ok;
}

TEST(the_largest_list_of_block_types_comes_back_the_same) {
    BlockType *types = mem_alloc(BLOCK_LIST_TYPES * sizeof *types);
    for (int i = 0; i < BLOCK_LIST_TYPES; i++) {
        BlockType *type = &types[i];
        text_format(type->name, sizeof type->name, "a:%061d", i);
        text_format(type->title, sizeof type->title, "%063d", i);
        text_format(type->variant_name, sizeof type->variant_name, "%031d", i);
        for (int face = 0; face < FACE_COUNT; face++)
            text_format(type->textures[face], BLOCK_NAME_SIZE, "%059d.png", i + face);
        type->draw = (BlockDraw)(i % DRAW_COUNT);
        type->shape = (BlockShape)(i % SHAPE_COUNT);
        type->sound = (BlockSound)(i % SOUND_COUNT);
        type->liquid = i & 1;
        type->missing = i & 2;
        type->hardness_percent = type->first_variant = (Cell)i;
        type->light[i % 3] = type->absorbs[i % 2] = LIGHT_MAX;
        type->variant = (uint8_t)(shape_variant_count(type->shape) - 1);
        type->faces_placer = i & 4;
        type->passable = i & 8;
        type->frame_ms = type->stands_for = (uint16_t)(i * 3);
        text_format(type->sound_dig, BLOCK_NAME_SIZE, "a:%057d.ogg", i);
        text_format(type->sound_place, BLOCK_NAME_SIZE, "%059d.wav", i);
        text_format(type->sound_step, BLOCK_NAME_SIZE, "b:%057d.wav", i);
        for (uint8_t n = 0; type->shape == SHAPE_BOXES && n < SHAPE_BOXES_MAX; n++)
            type->boxes.boxes[type->boxes.count++] = (ShapeBox){{n, 1, 2}, {16, 3, 4}};
    }
    Registry *registry = registry_create();
    REQUIRE_OK(send_list(types, BLOCK_LIST_TYPES, 0, registry, &error));
    ck_assert_uint_eq(registry->blocks.count, 1 + BLOCK_LIST_TYPES);
    ck_assert_mem_eq(registry->blocks.items + 1, types, BLOCK_LIST_TYPES * sizeof *types);
    free(types);
    registry_destroy(registry);
}

TEST(block_types_that_make_no_sense_are_refused) {
    const BlockType *const bad[] = {
        &(BlockType){.textures = {"../secret.png"}},
        &(BlockType){.draw = DRAW_COUNT},
        &(BlockType){.variant = 1},
        &(BlockType){.light = {LIGHT_MAX + 1}},
        &(BlockType){.textures = {"a:b:c.png"}},
        &(BlockType){.textures = {":c.png"}},
        &(BlockType){.textures = {"..:c.png"}},
        &(BlockType){.sound_dig = "a/b.ogg"},
        &(BlockType){.sound_place = "b.png"},
        &(BlockType){.sound_step = ".wav"},
        &(BlockType){.shape = SHAPE_BOXES},
        &(BlockType){.boxes = {1, {{.max = {1, 1, 1}}}}},
        &(BlockType){.shape = SHAPE_BOXES, .boxes = {1, {{.max = {1, 17, 1}}}}},
        &(BlockType){.shape = SHAPE_BOXES, .boxes = {1, {{.max = {1, 1, 0}}}}},
        &(BlockType){.shape = SHAPE_BOXES, .boxes = {1, {{.max = {1, 1, 1}}}}, .variant = 1},
        &(BlockType){.stands_for = CELL_UNLOADED}};
    Registry *registry = registry_create();
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        REQUIRE_ERROR(send_list(bad[i], 1, 0, registry, &error), "malformed");
    REQUIRE_ERROR(send_list(&UNKNOWN_BLOCK, 1, 1, registry, &error), "malformed");
    ck_assert_uint_eq(registry->blocks.count, 1);
    registry_destroy(registry);
}
