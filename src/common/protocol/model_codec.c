#include "common/protocol/model_codec.h"

#include "common/content/registry.h"

static void wire_box(Wire *wire, ModelBox *box, uint32_t texture_count) {
    box->role = (BoxRole)wire_choice(wire, box->role, ROLE_COUNT);
    wire_triple(wire, box->centre, MODEL_REACH);
    wire_triple(wire, box->size, MODEL_REACH);
    wire_triple(wire, box->pivot, MODEL_REACH);
    wire_triple(wire, box->turn, MODEL_TURN_MAX);
    wire_u8(wire, &box->phase);
    wire_u8(wire, &box->texture);
    wire_u8(wire, &box->front);
    wire_bytes(wire, box->tint, sizeof box->tint);
    wire_bool(wire, &box->glows);
    wire_require(wire, box->texture < texture_count && box->front < texture_count);
    for (int a = 0; a < 3; a++) wire_require(wire, box->size[a] > 0);
}

void wire_creature_model(Wire *wire, CreatureModel *model) {
    wire_count(wire, &model->texture_count, MODEL_TEXTURES_MAX);
    for (uint32_t i = 0; i < model->texture_count; i++) {
        wire_text(wire, model->textures[i], sizeof model->textures[i]);
        wire_require(wire, registry_is_texture_name(model->textures[i]));
    }
    wire_count(wire, &model->box_count, MODEL_BOXES_MAX);
    for (uint32_t i = 0; i < model->box_count; i++) wire_box(wire, &model->boxes[i], model->texture_count);
    model->voice = (CreatureVoice)wire_choice(wire, model->voice, VOICE_COUNT);
    if (model->voice == VOICE_NONE) return;
    wire_u8(wire, &model->voice_pitch_percent);
    wire_require(wire, model->voice_pitch_percent >= VOICE_PITCH_PERCENT_MIN &&
                           model->voice_pitch_percent <= VOICE_PITCH_PERCENT_MAX);
}
