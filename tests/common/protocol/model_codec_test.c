#include "common/protocol/model_codec.h"

#include "common/base/random.h"
#include "common/content/registry.h"
#include "support/test.h"

/* It takes the most bytes that a model can. */
static CreatureModel largest(void) {
    CreatureModel model = {MODEL_TEXTURES_MAX, MODEL_BOXES_MAX, .voice = VOICE_MOAN,
                           .voice_pitch_percent = 80};
    for (int i = 0; i < MODEL_TEXTURES_MAX; i++)
        text_format(model.textures[i], BLOCK_NAME_SIZE, "%059d.png", i);
    for (int i = 0; i < MODEL_BOXES_MAX; i++)
        model.boxes[i] = (ModelBox){(BoxRole)(i % ROLE_COUNT),
                                    {-MODEL_REACH, 100 + i, MODEL_REACH},
                                    {MODEL_REACH, 99, 98},
                                    {-200, 300, -400},
                                    {-180, 90, 180},
                                    (uint8_t)i,
                                    (uint8_t)(i % MODEL_TEXTURES_MAX),
                                    1,
                                    {1, 2, 3},
                                    i % 2};
    return model;
}

static Buffer encode(CreatureModel model) {
    Buffer bytes = {0};
    wire_creature_model(&(Wire){.out = &bytes}, &model);
    return bytes;
}

static bool decode(Span bytes, CreatureModel *model) {
    Wire wire = {.in = {.rest = bytes}};
    *model = (CreatureModel){0};
    wire_creature_model(&wire, model);
    return !wire.in.failed;
}

TEST(a_model_comes_back_as_it_was_sent_and_no_part_of_it_passes) {
    Buffer bytes = encode(largest());
    CreatureModel model;
    REQUIRE(decode(buffer_span(&bytes), &model));
    const ModelBox *box = &model.boxes[9];
    REQUIRE(model.box_count == MODEL_BOXES_MAX && model.voice == VOICE_MOAN &&
            model.voice_pitch_percent == 80);
    REQUIRE(box->role == ROLE_HEAD && box->centre[1] == 109 && box->size[2] == 98 && box->pivot[2] == -400);
    REQUIRE(box->turn[0] == -180 && box->phase == 9 && box->texture == 1 && box->tint[2] == 3 && box->glows);
    ck_assert_str_eq(model.textures[7], largest().textures[7]);
    for (size_t size = 0; size < bytes.size; size++) REQUIRE(!decode((Span){bytes.data, size}, &model));
    buffer_free(&bytes);
}

TEST(a_model_that_could_not_be_drawn_is_refused) {
    CreatureModel wrong[7], model;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) wrong[i] = largest();
    wrong[0].boxes[3].front = MODEL_TEXTURES_MAX;
    wrong[1].boxes[3].size[1] = 0;
    wrong[2].boxes[3].centre[0] = MODEL_REACH + 1;
    wrong[3].boxes[3].role = ROLE_COUNT;
    wrong[4].voice = VOICE_COUNT;
    wrong[5].voice_pitch_percent = 0;
    text_copy(wrong[6].textures[0], BLOCK_NAME_SIZE, "../secret.png");
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        Buffer bytes = encode(wrong[i]);
        ck_assert_msg(!decode(buffer_span(&bytes), &model), "model %zu passes", i);
        buffer_free(&bytes);
    }
}

TEST(whatever_damaged_model_passes_is_safe_to_draw) {
    Buffer bytes = encode(largest());
    Random random = {1};
    int passed = 0;
    for (int round = 0; round < 3000; round++) {
        uint8_t *byte = &bytes.data[round < 256 ? 0 : random_next(&random) % bytes.size], was = *byte;
        *byte = (uint8_t)(round < 256 ? (uint64_t)round : random_next(&random));
        CreatureModel model;
        bool passes = decode(buffer_span(&bytes), &model);
        *byte = was;
        if (!passes) continue;
        passed++;
        REQUIRE(model.box_count <= MODEL_BOXES_MAX && model.texture_count <= MODEL_TEXTURES_MAX &&
                model.voice < VOICE_COUNT);
        for (uint32_t i = 0; i < model.texture_count; i++)
            REQUIRE(registry_is_texture_name(model.textures[i]));
        for (const ModelBox *box = model.boxes; box < model.boxes + model.box_count; box++)
            REQUIRE(box->role < ROLE_COUNT && MAX(box->texture, box->front) < model.texture_count &&
                    box->size[0] > 0);
    }
    REQUIRE(passed > 300 && passed < 2700);
    buffer_free(&bytes);
}
