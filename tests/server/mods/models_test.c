#include "support/test_mods.h"

#define CUBE "{ at = { 0, 4, 0 }, size = { 8, 8, 8 }, "

static bool load_model(const char *model, Error *error) {
    char source[1024];
    text_format(source, sizeof source,
                "local function many(count, own_textures) local boxes = {} for i = 1, count do\n"
                "  boxes[i] = " CUBE "texture = own_textures and i .. '.png' } end return boxes end\n"
                "hewn.creature { name = 'newt', model = %s }",
                model);
    for (const char *stem = "ab123456789"; *stem; stem++)
        test_mods_picture(path_join("mods/gems/textures", (char[]){*stem, '.', 'p', 'n', 'g', 0}).text);
    return test_mods_load(source, error);
}

TEST(a_model_is_measured_in_pixels_and_fills_in_what_is_left_out) {
    REQUIRE_OK(load_model("{ texture = 'a.png', voice = 'grunt', voice_pitch = 1.5, boxes = { " CUBE
                          "role = 'leg', phase = 0.5 }," CUBE
                          "role = 'head', texture_front = 'b.png', tint = '#ff8000', glows = true } } }",
                          &error));
    const CreatureModel *model =
        &declared.registry->creatures.items[declared.registry->creatures.count - 1].model;
    const ModelBox *leg = &model->boxes[0], *head = &model->boxes[1];
    REQUIRE(model->box_count == 2 && model->texture_count == 2 && model->voice_pitch_percent == 150);
    REQUIRE(leg->size[0] == MODEL_UNITS / 2 && leg->pivot[1] == MODEL_UNITS / 2 && leg->phase == 128);
    REQUIRE(leg->front == leg->texture && leg->tint[2] == 255 && !leg->glows);
    REQUIRE(head->pivot[1] == MODEL_UNITS / 4 && head->tint[1] == 0x80 && head->glows);
    ck_assert_str_eq(model->textures[head->front], "gems:b.png");
}

TEST(a_wrong_model_is_named_with_its_line_its_box_and_the_cause) {
    static const char *const CASES[][2] = {
        {"'newt.obj'", "init.lua:3: creature \"newt\" needs a table in \"model\", not a string"},
        {"{}", "needs the field \"boxes\""},
        {"{ boxes = {} }", "needs 1 to 64 \"boxes\", not 0"},
        {"{ texture = 'a.png', boxes = many(65) }", "needs 1 to 64 \"boxes\", not 65"},
        {"{ boxes = many(9, true) }",
         "in \"boxes[9]\", cannot use \"gems:9.png\": a model has at most 8 textures"},
        {"{ boxes = many(1) }", "in \"boxes[1]\", needs the field \"texture\""},
        {"{ boxes = { " CUBE "pivto = 1 } } }", "has no field \"pivto\"; did you mean \"pivot\"?"},
        {"{ boxes = { " CUBE "role = 'fin' } } }", "has a wrong \"role\""},
        {"{ boxes = { " CUBE "texture = '../a.png' } } }", "is not a short file name"},
        {"{ boxes = { " CUBE "turn = { 0, 0/0, 0 } } } }", "three numbers between -180 and 180 for \"turn\""},
        {"{ boxes = { { size = { 1, 1, 1 } } } }", "needs the field \"at\""},
        {"{ boxes = { { size = { 1, 1 } } } }", "for \"size\", as in"},
        {"{ boxes = { { size = { 1, 0, 1 } } } }", "for \"size\", as in"},
        {"{ boxes = many(1, true), voice = 'roar' }", "has a wrong \"voice\""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) REQUIRE_ERROR(load_model(CASES[i][0], &error), CASES[i][1]);
}

TEST(each_base_creature_has_a_voice_its_textures_and_its_feet_on_the_ground) {
    REQUIRE_OK(load_model("nil", &error));
    REQUIRE(declared.registry->creatures.count > 5);
    for (size_t kind = 0; kind + 1 < declared.registry->creatures.count; kind++) {
        const CreatureModel *model = &declared.registry->creatures.items[kind].model;
        int lowest = MODEL_REACH;
        for (const ModelBox *box = model->boxes; box < model->boxes + model->box_count; box++)
            lowest = MIN(lowest, box->centre[1] - box->size[1] / 2);
        REQUIRE(model->voice != VOICE_NONE && abs(lowest) < MODEL_UNITS / 32);
        for (uint32_t i = 0; i < model->texture_count; i++)
            REQUIRE(file_exists(path_join(path_of_asset("textures").text, model->textures[i]).text));
    }
}
