#include "client/ui/text_field.h"

#include "common/base/text.h"

#include <string.h>

#define BLINK_SECONDS 1.06

static size_t byte_at(Canvas *canvas, const char *text, float x) {
    size_t best = 0;
    float least = INFINITY;
    for (size_t at = 0;; at = text_grapheme_end(text, at)) {
        float distance = fabsf(canvas_text_caret(canvas, text, at) - x);
        if (distance < least) best = at;
        least = fminf(least, distance);
        if (!text[at]) return best;
    }
}

static void follow_mouse(Ui *ui, Widget widget, Rect line, TextEdit *edit) {
    /* After a double click the button is still down, and must not drag the word away again. */
    if (widget.pressed) ui->drags = ui->event.clicks < 2;
    if (!widget.pressed && (!widget.held || !ui->drags)) return;
    edit->caret = edit->is_concealed ? strlen(edit->text)
                                     : byte_at(ui->canvas, edit->text, ui->pointer.x - line.x + edit->scroll);
    edit->touched_at = ui->now;
    if (!widget.pressed) return;
    if (!ui->event.shift) edit->anchor = edit->caret;
    if (ui->event.clicks == 2) text_edit_select_word(edit);
    if (ui->event.clicks > 2) text_edit_select_all(edit);
}

static void draw_plainly(Ui *ui, Rect line, TextEdit *edit, bool focused) {
    Canvas *canvas = ui->canvas;
    char shown[sizeof edit->text + sizeof edit->composition];
    size_t composed = strlen(edit->composition),
           caret = edit->caret + (composed ? edit->composition_caret : 0);
    text_format(shown, sizeof shown, "%.*s%s%s", (int)edit->caret, edit->text, edit->composition,
                edit->text + edit->caret);

    float width = canvas_text_width(canvas, shown, TEXT_BODY), x = canvas_text_caret(canvas, shown, caret);
    edit->scroll = fmaxf(fminf(CLAMP(edit->scroll, x - line.width, x), width - line.width), 0);
    Rect outer_clip = canvas->clip, text = {line.x - edit->scroll, rect_centre(line).y - 10, width + 1, 20};
    canvas->clip = rect_overlap(outer_clip, rect_inset(line, -2, 0));
    if (focused)
        canvas_text_mark(canvas, text, shown, text_edit_start(edit), text_edit_end(edit),
                         colour_faded(COLOUR_ACCENT, 0.36F));
    canvas_text_mark(canvas, (Rect){text.x, rect_bottom(text) - 1, text.width, 1.5F}, shown, edit->caret,
                     edit->caret + composed, COLOUR_TEXT);
    canvas_text(canvas, text, shown, STYLE_BODY);
    if (focused && fmod(ui->now - edit->touched_at, BLINK_SECONDS) < BLINK_SECONDS * 0.6)
        canvas_rect(canvas, (Rect){text.x + x - 0.5F, text.y, 1.6F, text.height}, COLOUR_ACCENT);
    if (focused)
        input_place_caret(ui->input, (text.x + x) * canvas->scale, line.y * canvas->scale,
                          line.height * canvas->scale);
    canvas->clip = outer_clip;
}

static void draw_text(Ui *ui, Rect line, TextEdit *edit, bool focused) {
    static const char DOT[] = "\u2022";
    if (!edit->is_concealed) {
        draw_plainly(ui, line, edit, focused);
        return;
    }
    TextEdit dots = {.scroll = edit->scroll, .touched_at = edit->touched_at};
    size_t size = 0;
    for (size_t at = 0; edit->text[at] && size + sizeof DOT <= sizeof dots.text;
         at = text_grapheme_end(edit->text, at)) {
        memcpy(dots.text + size, DOT, sizeof DOT);
        size += sizeof DOT - 1;
        if (at < edit->caret) dots.caret = size;
        if (at < edit->anchor) dots.anchor = size;
    }
    draw_plainly(ui, line, &dots, focused);
    edit->scroll = dots.scroll;
}

static void draw_box(Ui *ui, Rect rect, bool focused, float glow) {
    canvas_box(ui->canvas, rect, CORNER, colour_faded(COLOUR_NIGHT, 0.78F));
    if (focused) canvas_outline(ui->canvas, rect, CORNER, 2, COLOUR_ACCENT);
    else canvas_outline(ui->canvas, rect, CORNER, 1, colour_faded(COLOUR_WHITE, 0.14F + 0.2F * glow));
}

bool ui_text_field(Ui *ui, Rect rect, const char *name, TextEdit *edit, const char *hint) {
    Rect area = rect, corner = rect_cut_right(&area, rect.height + 2, 0), line = area;
    rect_cut_left(&line, 12, 0);
    bool by_pad = button_is_on_pad(ui->event.button);
    /* A gamepad's directions leave the field, since it types on a keyboard of its own. */
    if (ui_has_focus(ui, name) && !by_pad && text_edit_handle(edit, &ui->event)) {
        ui->event = (InputEvent){0};
        edit->touched_at = ui->now;
    }
    Widget widget = ui_widget(ui, area, name);
    if (!widget.focused) edit->composition[0] = 0;
    ui->composing |= edit->composition[0] != 0;
    follow_mouse(ui, widget, line, edit);

    char key_name[96];
    text_format(key_name, sizeof key_name, "keyboard of %s", name);
    Widget keyboard = ui_mouse_widget(ui, corner, key_name);
    if (keyboard.activated || (widget.activated && by_pad)) {
        ui->spelling = edit;
        ui->spelling_field = widget.id;
        ui->clicked = true;
    }

    draw_box(ui, rect, widget.focused, widget.glow);
    symbol_draw(ui->canvas, SYMBOL_KEYBOARD, rect_centre(corner),
                colour_mix((Rgba){78, 87, 104, 255}, COLOUR_TEXT, keyboard.glow));
    if (!edit->text[0] && !edit->composition[0])
        canvas_text(ui->canvas, rect_inset(line, 2, 0), hint, STYLE(.colour = COLOUR_FAINT));
    draw_text(ui, line, edit, widget.focused);
    return widget.activated && !widget.held && !by_pad;
}

void ui_search_if_typing(Ui *ui, const char *name, TextEdit *edit) {
    if (ui->inert || ui_has_focus(ui, name) || ui->event.kind != INPUT_TEXT || !strcmp(ui->event.text, " "))
        return;
    ui_focus(ui, name);
    text_edit_select_all(edit);
}

static void erase_one(TextEdit *edit) {
    text_edit_handle(edit, &(InputEvent){INPUT_PRESS, .key = MENU_BACKSPACE});
}

static void show_letters(Ui *ui, Rect *panel) {
    enum { ROWS = 4, COLUMNS = 11 };
    static const char *const LETTERS[2][ROWS] = {
        {"1234567890-", "qwertyuiop/", "asdfghjkl:'", "zxcvbnm,.?!"},
        {"`@#$%^&*()_", "QWERTYUIOP+", "ASDFGHJKL;\"", "ZXCVBNM<>=~"}};
    for (int row = 0; row < ROWS; row++) {
        Rect strip = rect_cut_top(panel, ROW_HEIGHT, 4);
        for (int column = 0; column < COLUMNS; column++) {
            char letter[] = {LETTERS[ui->spells_capitals][row][column], 0};
            if (ui_button(ui, rect_column(strip, column, COLUMNS, 4), letter, LOOK_PLAIN))
                text_edit_insert(ui->spelling, letter);
        }
    }
}

void ui_screen_keyboard(Ui *ui) {
    TextEdit *edit = ui->spelling;
    bool was_open = ui->inert;
    ui->inert = false;
    if (!edit || !was_open) return;
    /* A real keyboard still types, but its space bar presses the key that has the focus. */
    if (ui->event.kind == INPUT_TEXT && strcmp(ui->event.text, " ") != 0) text_edit_handle(edit, &ui->event);
    if (ui_take(ui, MENU_BACKSPACE)) erase_one(edit);

    canvas_rect(ui->canvas, ui->canvas->bounds, colour_faded(COLOUR_NIGHT, 0.6F));
    Rect panel = ui_panel(ui, 560, 6 * ROW_HEIGHT + 4 * 4 + 12 + 2 * PADDING),
         field = rect_cut_top(&panel, ROW_HEIGHT, 12);
    draw_box(ui, field, false, 0);
    draw_text(ui, rect_inset(field, 12, 0), edit, true);
    show_letters(ui, &panel);
    if (ui_button(ui, rect_column(panel, 0, 4, 4), "Shift", LOOK_PLAIN)) ui->spells_capitals ^= true;
    if (ui_button(ui, rect_column(panel, 1, 4, 4), "Space", LOOK_PLAIN)) text_edit_insert(edit, " ");
    if (ui_button(ui, rect_column(panel, 2, 4, 4), "Erase", LOOK_PLAIN)) erase_one(edit);
    if (ui_button(ui, rect_column(panel, 3, 4, 4), "Done", LOOK_PRIMARY) || ui_take(ui, MENU_BACK)) {
        ui->spelling = NULL;
        ui->focus = ui->spelling_field;
    }
}
