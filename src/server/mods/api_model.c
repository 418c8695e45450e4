#include "server/mods/api_model.h"

#include "common/base/text.h"
#include "server/mods/api.h"

#include <lauxlib.h>
#include <math.h>
#include <string.h>

/* Mods measure in the pixels of a texture. */
enum { UNITS_A_PIXEL = MODEL_UNITS / 16, PIXELS_MAX = MODEL_REACH / UNITS_A_PIXEL };

/* Reads { x, y, z }, times `scale`. Returns false if the field is absent. */
static bool read_triple(const Fields *fields, const char *key, double low, double high, int scale,
                        int32_t out[3]) {
    lua_State *lua = fields->lua;
    if (!fields_has(fields, key)) return false;
    bool ok = lua_istable(lua, -1) && fields_list_length(fields, key, -1) == 3;
    for (int a = 0; ok && a < 3; a++, lua_pop(lua, 1)) {
        double value = lua_rawgeti(lua, -1, a + 1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        ok = value >= low && value <= high;
        if (ok) out[a] = (int32_t)lround(value * scale);
    }
    if (!ok)
        fields_complain(fields, "needs three numbers between %g and %g for \"%s\", as in { 4, 4, 8 }", low,
                        high, key);
    return true;
}

/* Returns its index in the model, to which it is added if it is new. */
static uint8_t read_texture(const Fields *fields, const char *key, const char *fallback,
                            CreatureModel *model) {
    char file[BLOCK_NAME_SIZE];
    api_read_texture(fields, key, fallback, file);
    uint8_t index = 0;
    while (index < model->texture_count && strcmp(model->textures[index], file) != 0) index++;
    if (index == MODEL_TEXTURES_MAX)
        fields_reject(fields, "cannot use \"%s\": a model has at most %d textures", file, MODEL_TEXTURES_MAX);
    if (index == model->texture_count)
        text_copy(model->textures[model->texture_count++], BLOCK_NAME_SIZE, file);
    return index;
}

static void read_box(const Fields *fields, const char *usual_texture, CreatureModel *model, ModelBox *box) {
    box->role = (BoxRole)fields_choice(fields, "role", BOX_ROLE_NAMES, ROLE_BODY);
    if (!read_triple(fields, "size", 1.0 / UNITS_A_PIXEL, PIXELS_MAX, UNITS_A_PIXEL, box->size))
        fields_reject(fields, "needs the field \"size\"");
    if (!read_triple(fields, "at", -PIXELS_MAX, PIXELS_MAX, UNITS_A_PIXEL, box->centre))
        fields_reject(fields, "needs the field \"at\", which is its centre");
    if (!read_triple(fields, "pivot", -PIXELS_MAX, PIXELS_MAX, UNITS_A_PIXEL, box->pivot)) {
        memcpy(box->pivot, box->centre, sizeof box->pivot);
        if (box->role != ROLE_HEAD) box->pivot[1] = MIN(box->pivot[1] + box->size[1] / 2, MODEL_REACH);
    }
    read_triple(fields, "turn", -MODEL_TURN_MAX, MODEL_TURN_MAX, 1, box->turn);
    box->phase = (uint8_t)(lround(fields_number(fields, "phase", 0, 1, 0) * 256) % 256);
    box->texture = read_texture(fields, "texture", usual_texture, model);
    box->front = read_texture(fields, "texture_front", model->textures[box->texture], model);
    api_read_tint(fields, "tint", box->tint);
    box->glows = fields_flag(fields, "glows");
}

static void read_boxes(const Fields *fields, CreatureModel *model) {
    static const char *const KNOWN[] = {"role",          "at",   "size",  "pivot", "turn", "phase", "texture",
                                        "texture_front", "tint", "glows", NULL};
    lua_State *lua = fields->lua;
    const char *usual_texture = fields_has(fields, "texture") ? fields_text(fields, "texture", NULL) : NULL;
    if (!fields_has(fields, "boxes")) fields_reject(fields, "needs the field \"boxes\"");
    int list = lua_gettop(lua), count = fields_list_length(fields, "boxes", list);
    if (count < 1 || count > MODEL_BOXES_MAX)
        fields_reject(fields, "needs 1 to %d \"boxes\", not %d", MODEL_BOXES_MAX, count);
    for (int i = 1; i <= count; i++, lua_settop(lua, list)) {
        char key[32];
        text_format(key, sizeof key, "boxes[%d]", i);
        lua_rawgeti(lua, list, i);
        Fields box = fields_enter(fields, key, KNOWN);
        read_box(&box, usual_texture, model, &model->boxes[model->box_count++]);
    }
}

static void read_model(const Fields *fields, void *out) {
    static const char *const KNOWN[] = {"boxes", "texture", "voice", "voice_pitch", NULL};
    CreatureModel *model = out;
    if (!fields_has(fields, "model")) return;
    Fields given = fields_enter(fields, "model", KNOWN);
    read_boxes(&given, model);
    model->voice = (CreatureVoice)fields_choice(&given, "voice", CREATURE_VOICE_NAMES, VOICE_NONE);
    double pitch = fields_number(&given, "voice_pitch", VOICE_PITCH_PERCENT_MIN / 100.0,
                                 VOICE_PITCH_PERCENT_MAX / 100.0, 1);
    if (model->voice) model->voice_pitch_percent = (uint8_t)lround(pitch * 100);
}

void api_read_model(const Fields *fields, CreatureModel *model) {
    *model = (CreatureModel){0};
    fields_read_part(fields, read_model, model);
}
