/** @file
 *  One line of text that is being edited, apart from how it is drawn. The caret moves by characters as a
 *  reader sees them, so a letter is never parted from its accents.
 */
#pragma once

#include "client/platform/input_event.h"

#include <stddef.h>

enum { TEXT_EDIT_SIZE = 512 };

/** All zero is an empty line. */
typedef struct TextEdit {
    char text[TEXT_EDIT_SIZE];
    size_t size;           /**< The most bytes, with the 0, if that is less than TEXT_EDIT_SIZE. */
    size_t caret, anchor;  /**< The bytes between them are selected. */
    char composition[256]; /**< What an input method shows at the caret, and has not yet entered. */
    size_t composition_caret;
    bool is_concealed; /**< It shows as dots. */

    /* Kept by the field that shows it. */
    float scroll;
    double touched_at;
} TextEdit;

/** Replaces all the text, and puts the caret at its end. */
void text_edit_set(TextEdit *edit, const char *text);

/** Replaces the selection with as much of the text as fits. */
void text_edit_insert(TextEdit *edit, const char *text);

/** Acts on typing, composing and the keys that edit. Returns false for any other event. */
bool text_edit_handle(TextEdit *edit, const InputEvent *event);

void text_edit_select_all(TextEdit *edit);

/** Selects the word that the caret touches. */
void text_edit_select_word(TextEdit *edit);

static inline size_t text_edit_start(const TextEdit *edit) {
    return edit->caret < edit->anchor ? edit->caret : edit->anchor;
}

static inline size_t text_edit_end(const TextEdit *edit) {
    return edit->caret < edit->anchor ? edit->anchor : edit->caret;
}
