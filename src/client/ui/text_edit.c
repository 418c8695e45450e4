#include "client/ui/text_edit.h"

#include "client/platform/input.h"
#include "common/base/text.h"

#include <string.h>

void text_edit_insert(TextEdit *edit, const char *text) {
    size_t start = text_edit_start(edit), end = text_edit_end(edit), tail = strlen(edit->text + end);
    size_t room = (edit->size ? edit->size : sizeof edit->text) - 1 - start - tail, length = 0;
    for (size_t next; text[length] && (next = text_grapheme_end(text, length)) <= room;) length = next;
    memmove(edit->text + start + length, edit->text + end, tail + 1);
    memcpy(edit->text + start, text, length);
    edit->caret = edit->anchor = start + length;
}

void text_edit_select_all(TextEdit *edit) {
    edit->anchor = 0;
    edit->caret = strlen(edit->text);
}

void text_edit_set(TextEdit *edit, const char *text) {
    text_edit_select_all(edit);
    text_edit_insert(edit, text);
    edit->composition[0] = 0;
}

/* Steps over a run of letters, or a run of anything else. */
static size_t skip_back(const char *text, size_t at, bool letters) {
    for (size_t before;
         at && text_starts_with_letter(text + (before = text_grapheme_before(text, at))) == letters;)
        at = before;
    return at;
}

static size_t skip_on(const char *text, size_t at, bool letters) {
    while (text[at] && text_starts_with_letter(text + at) == letters) at = text_grapheme_end(text, at);
    return at;
}

void text_edit_select_word(TextEdit *edit) {
    edit->anchor = skip_back(edit->text, edit->caret, true);
    edit->caret = skip_on(edit->text, edit->caret, true);
}

static size_t step(const TextEdit *edit, bool forward, bool by_word) {
    const char *text = edit->text;
    if (!by_word) return (forward ? text_grapheme_end : text_grapheme_before)(text, edit->caret);
    return forward ? skip_on(text, skip_on(text, edit->caret, false), true)
                   : skip_back(text, skip_back(text, edit->caret, false), true);
}

static void move(TextEdit *edit, size_t to, bool selecting) {
    edit->caret = to;
    if (!selecting) edit->anchor = to;
}

static void move_sideways(TextEdit *edit, bool forward, const InputEvent *event) {
    bool collapses = edit->caret != edit->anchor && !event->shift && !event->control;
    size_t edge = forward ? text_edit_end(edit) : text_edit_start(edit);
    move(edit, collapses ? edge : step(edit, forward, event->control), event->shift);
}

static void erase(TextEdit *edit, bool forward, bool by_word) {
    if (edit->caret == edit->anchor) edit->caret = step(edit, forward, by_word);
    text_edit_insert(edit, "");
}

static void copy(const TextEdit *edit) {
    char selected[TEXT_EDIT_SIZE];
    size_t start = text_edit_start(edit);
    text_format(selected, sizeof selected, "%.*s", (int)(text_edit_end(edit) - start), edit->text + start);
    if (*selected) input_write_clipboard(selected);
}

static void paste(TextEdit *edit) {
    char text[2 * TEXT_EDIT_SIZE];
    input_read_clipboard(text, sizeof text);
    if (*text) text_edit_insert(edit, text);
}

static void compose(TextEdit *edit, const InputEvent *event) {
    if (*event->text) text_edit_insert(edit, "");
    text_copy(edit->composition, sizeof edit->composition, event->text);
    const char *at = edit->composition;
    for (int i = 0; i < event->caret; i++) text_next(&at);
    edit->composition_caret = (size_t)(at - edit->composition);
}

static bool handle_key(TextEdit *edit, const InputEvent *event) {
    switch (event->key) {
    case MENU_LEFT:
    case MENU_RIGHT: move_sideways(edit, event->key == MENU_RIGHT, event); break;
    case MENU_HOME: move(edit, 0, event->shift); break;
    case MENU_END: move(edit, strlen(edit->text), event->shift); break;
    case MENU_BACKSPACE:
    case MENU_DELETE: erase(edit, event->key == MENU_DELETE, event->control); break;
    case MENU_SELECT_ALL: text_edit_select_all(edit); break;
    case MENU_CUT:
        copy(edit);
        text_edit_insert(edit, "");
        break;
    case MENU_COPY: copy(edit); break;
    case MENU_PASTE: paste(edit); break;
    default: return event->key == MENU_SPACE;
    }
    return true;
}

bool text_edit_handle(TextEdit *edit, const InputEvent *event) {
    if (event->kind == INPUT_COMPOSITION) {
        compose(edit, event);
    } else if (event->kind == INPUT_TEXT) {
        edit->composition[0] = 0;
        text_edit_insert(edit, event->text);
    } else if (edit->composition[0] && event->key) {
        /* The keys are the input method's. One that went away without a word must not lock the field. */
        if (event->key == MENU_BACK) edit->composition[0] = 0;
    } else {
        return handle_key(edit, event);
    }
    return true;
}
