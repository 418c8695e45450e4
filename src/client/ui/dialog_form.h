/** @file
 *  What a player has entered into a mod's dialog, on its way to the server. Answers go one at a time, so that
 *  a button is never pressed for a form of which a field has been refused.
 */
#pragma once

#include "client/game/client.h"
#include "client/ui/text_edit.h"

typedef struct FormEntry {
    DialogField field;
    TextEdit edit;                  /**< The value that shows, whatever the field's kind. */
    char accepted[FIELD_TEXT_SIZE]; /**< The value that the server holds. */
    char offered[FIELD_TEXT_SIZE];  /**< The value that was last sent or told. */
    bool has_news;                  /**< The value of `field` waits for the player to finish. */
    bool is_refused;
} FormEntry;

/** All zero is empty. The owner calls dialog_form_free(). */
typedef struct DialogForm {
    uint32_t id, revision;
    char title[FIELD_TEXT_SIZE];
    ARRAY(FormEntry) entries;
    ARRAY(Answer) outbox;
    uint32_t awaited_edit; /**< The sequence of the first in the outbox, once it is sent. */
    Error refusal;
    double refused_at;
    bool is_closing; /**< Set this to close the dialog once all is sent. */
} DialogForm;

void dialog_form_free(DialogForm *form);

/** Follows the client's dialog, and sends what is due. Returns false once no dialog is open. It may move the
 *  entries; if `*followed` points to the `edit` of one, it is kept up to date, or else set to NULL. */
bool dialog_form_update(DialogForm *form, Client *client, TextEdit **followed);

/** Sends an entry's value, unless the server has it already. */
void dialog_form_offer(DialogForm *form, FormEntry *entry);

/** Sends all that has been typed, and then the press of a button. */
void dialog_form_press(DialogForm *form, const FormEntry *button);

/** True if the entry has been changed since it was last sent. */
bool dialog_form_is_edited(const FormEntry *entry);
