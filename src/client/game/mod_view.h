/** @file
 *  What the server's mods show this player: a dialog, and lines on the screen.
 */
#pragma once

#include "common/protocol/messages.h"

typedef struct Client Client;

typedef struct Dialog {
    uint32_t id; /**< 0 for none. */
    char title[FIELD_TEXT_SIZE];
    uint32_t field_count;
    DialogField fields[DIALOG_FIELDS_MAX];
} Dialog;

/** The choices of one field. The titles point into `text`, so this is not to be copied. */
typedef struct Choices {
    char text[FIELD_TEXT_SIZE];
    const char *titles[FIELD_TEXT_SIZE + 1]; /**< At least one, and then NULL. */
    int count;
    int chosen; /**< -1 if the value is none of them. */
} Choices;

/** All zero shows nothing. */
typedef struct ModView {
    HudText lines[HUD_TEXTS_MAX];
    Dialog shown, arriving;
    uint32_t fields_arrived;
    uint32_t revision; /**< Rises each time that a dialog has come whole. */

    /* A refresh that was on its way when the player closed the dialog must not open it again. */
    uint32_t closed_id, closed_by_edit;
    double closed_at;
} ModView;

/** Returns false for a message that is out of order. */
bool mod_view_receive_dialog(ModView *view, const DialogMessage *message, Error *error);

/** Returns the dialog that is open, or NULL. */
const Dialog *mod_view_dialog(Client *client);

/** Gives a field of a dialog a value, or presses a button. It counts as an edit, so take a turn first. Its
 *  answer has the sequence `edits_sent`. */
void mod_view_answer(Client *client, const Answer *answer);

/** Closes the open dialog at once, and tells the server, as mod_view_answer() does. */
void mod_view_close(Client *client);

/** Splits a field's choices, and finds `value` among them. */
void choices_read(Choices *choices, const DialogField *field, const char *value);
