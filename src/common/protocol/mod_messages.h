/** @file
 *  The messages with which mods speak to players, with their fields on the wire. messages.h lists them.
 */
#pragma once

#include "common/content/block_type.h"
#include "common/protocol/wire.h"

enum { DIALOG_FIELDS_MAX = 32, FIELD_NAME_SIZE = 32, FIELD_TEXT_SIZE = 256, HUD_TEXTS_MAX = 16 };

typedef enum FieldKind {
    FIELD_LABEL,
    FIELD_TEXT,
    FIELD_NUMBER,
    FIELD_TOGGLE, /**< Its value is "true" or "false". */
    FIELD_CHOICE,
    FIELD_BUTTON,
    FIELD_KIND_COUNT
} FieldKind;

typedef struct DialogField {
    FieldKind kind;
    char name[FIELD_NAME_SIZE];
    char label[FIELD_TEXT_SIZE], value[FIELD_TEXT_SIZE];
    char choices[FIELD_TEXT_SIZE]; /**< With | between them. */
} DialogField;

/** A dialog comes one field at a time, in order, and shows once the last is there. It takes the place of any
 *  that is open. One with no fields closes that. */
typedef struct DialogMessage {
    uint32_t id; /**< Not 0. It stays the same when a mod refreshes the dialog that is open. */
    char title[FIELD_TEXT_SIZE];
    uint32_t field_count, index;
    DialogField field;
} DialogMessage;

/** A field has been given a value, or a button pressed. With no field's name, the player closed the dialog.
 */
typedef struct Answer {
    uint32_t dialog;
    char field[FIELD_NAME_SIZE], value[FIELD_TEXT_SIZE];
} Answer;

typedef enum HudPlace {
    HUD_TOP_LEFT,
    HUD_TOP,
    HUD_TOP_RIGHT,
    HUD_CENTRE,
    HUD_BOTTOM,
    HUD_PLACE_COUNT
} HudPlace;

/** A line on a player's screen. It stays until its slot gets another, or an empty one. */
typedef struct HudText {
    uint32_t slot; /**< Below HUD_TEXTS_MAX. Lines in one place stand in the order of their slots. */
    HudPlace place;
    uint8_t colour[3];
    char text[FIELD_TEXT_SIZE];
} HudText;

typedef struct SoundMessage {
    char name[BLOCK_NAME_SIZE]; /**< An asset. */
    bool has_position;          /**< Otherwise it sounds in the player's head. */
    Vec3 position;
    uint8_t volume_percent;
} SoundMessage;

void wire_dialog(Wire *wire, DialogMessage *dialog);
void wire_answer(Wire *wire, Answer *answer);
void wire_hud_text(Wire *wire, HudText *line);
void wire_sound(Wire *wire, SoundMessage *sound);
