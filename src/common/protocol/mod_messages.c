#include "common/protocol/mod_messages.h"

void wire_dialog(Wire *wire, DialogMessage *dialog) {
    DialogField *field = &dialog->field;
    wire_varint(wire, &dialog->id);
    wire_count(wire, &dialog->field_count, DIALOG_FIELDS_MAX);
    if (!dialog->field_count) return;
    wire_count(wire, &dialog->index, dialog->field_count - 1);
    wire_text(wire, dialog->title, sizeof dialog->title);
    FieldKind kind = wire_choice(wire, field->kind, FIELD_KIND_COUNT);
    if (!wire->out) field->kind = kind;
    wire_text(wire, field->name, sizeof field->name);
    wire_text(wire, field->label, sizeof field->label);
    wire_text(wire, field->value, sizeof field->value);
    wire_text(wire, field->choices, sizeof field->choices);
}

void wire_answer(Wire *wire, Answer *answer) {
    wire_varint(wire, &answer->dialog);
    wire_text(wire, answer->field, sizeof answer->field);
    wire_text(wire, answer->value, sizeof answer->value);
}

void wire_hud_text(Wire *wire, HudText *line) {
    wire_count(wire, &line->slot, HUD_TEXTS_MAX - 1);
    HudPlace place = wire_choice(wire, line->place, HUD_PLACE_COUNT);
    if (!wire->out) line->place = place;
    wire_bytes(wire, line->colour, sizeof line->colour);
    wire_text(wire, line->text, sizeof line->text);
}

void wire_sound(Wire *wire, SoundMessage *sound) {
    wire_text(wire, sound->name, sizeof sound->name);
    wire_bool(wire, &sound->has_position);
    if (sound->has_position) wire_vec3(wire, &sound->position, WORLD_LIMIT + 16.0);
    wire_u8(wire, &sound->volume_percent);
    wire_require(wire, sound->volume_percent <= 100);
}
