/* The window of a mod's dialog: one row a field, and buttons side by side where they fit. */
#include "client/app/menus.h"
#include "client/ui/dialog_form.h"
#include "client/ui/stepper.h"
#include "common/base/text.h"

#include <string.h>

#define WIDTH 540.0F
#define ROW_WIDTH (WIDTH - 2 * PADDING)
#define ROW_GAP 6.0F
#define INDENT 14.0F
/* What ui_labelled() leaves for a label and for a control. */
#define LABEL_WIDTH 215.0F
#define CONTROL_WIDTH 245.0F
#define TOGGLE_LABEL_WIDTH 380.0F
#define HEADING_HEIGHT 46.0F

enum { BUTTONS_ABREAST_MAX = 4 };

typedef struct DialogWindow {
    DialogForm form;
    Scroll scroll;
    double opened_at;
    bool has_pressed;   /* Anything, since it opened. */
    bool key_held_over; /* A key of play is still down, and must not type. */
    WidgetId spelled;   /* The field for which the keyboard on the screen was opened. */
} DialogWindow;

/* A label that is too long to stand beside its control goes above it. */
typedef struct Row {
    size_t entries;
    float text_height, control_height;
} Row;

static void open_window(Menus *menus, void *state, const void *argument) {
    (void)argument;
    ((DialogWindow *)state)->opened_at = menus->session->client->now;
}

static void close_window(void *state) { dialog_form_free(&((DialogWindow *)state)->form); }

static size_t count_abreast(Canvas *canvas, const DialogForm *form, size_t first) {
    size_t count = 0;
    for (float widest = 0; count < BUTTONS_ABREAST_MAX && first + count < form->entries.count; count++) {
        const DialogField *field = &form->entries.items[first + count].field;
        widest = fmaxf(widest, canvas_text_width(canvas, field->label, TEXT_BODY) + 2 * INDENT);
        if (field->kind != FIELD_BUTTON || (widest + GAP) * (float)(count + 1) > ROW_WIDTH) break;
    }
    return MAX(count, 1);
}

static float label_width(const DialogField *field) {
    return field->kind == FIELD_TOGGLE ? TOGGLE_LABEL_WIDTH : LABEL_WIDTH;
}

static Row plan_row(Canvas *canvas, const DialogForm *form, size_t first) {
    const DialogField *field = &form->entries.items[first].field;
    float wrapped = canvas_paragraph_height(canvas, field->label, TEXT_BODY, ROW_WIDTH - 2 * INDENT);
    if (field->kind == FIELD_LABEL) return (Row){1, wrapped + ROW_GAP, 0};
    if (field->kind == FIELD_BUTTON)
        return (Row){count_abreast(canvas, form, first), 0, fmaxf(wrapped + 2 * GAP, ROW_HEIGHT)};
    float beside = canvas_paragraph_height(canvas, field->label, TEXT_BODY, label_width(field));
    if (beside > 2 * text_line_height(TEXT_BODY)) return (Row){1, wrapped + ROW_GAP, ROW_HEIGHT};
    return (Row){1, 0, fmaxf(beside, ROW_HEIGHT)};
}

static void show_text(Ui *ui, DialogWindow *window, FormEntry *entry, Rect box) {
    bool entered =
        ui_text_field(ui, box, "", &entry->edit, entry->field.kind == FIELD_NUMBER ? "A number" : "");
    if (entry->is_refused && !dialog_form_is_edited(entry))
        canvas_outline(ui->canvas, box, CORNER, 2, COLOUR_BAD);
    if (ui->spelling) window->spelled = ui->spelling_field;
    bool is_left = !ui->spelling && (!ui_has_focus(ui, "") || ui->focus == window->spelled);
    if (entered || (is_left && dialog_form_is_edited(entry))) dialog_form_offer(&window->form, entry);
}

static void set_value(DialogForm *form, FormEntry *entry, const char *value) {
    text_edit_set(&entry->edit, value);
    dialog_form_offer(form, entry);
}

static void show_choice(Ui *ui, DialogForm *form, FormEntry *entry, Rect row) {
    Choices choices;
    choices_read(&choices, &entry->field, entry->edit.text);
    int index = choices.chosen;
    bool all_fit = index >= 0;
    for (int i = 0; all_fit && i < choices.count; i++)
        all_fit = (canvas_text_width(ui->canvas, choices.titles[i], TEXT_BODY) + 12) * (float)choices.count <=
                  CONTROL_WIDTH;
    int step = all_fit ? 0 : ui_stepper(ui, row, "", entry->edit.text);
    if (all_fit) ui_choice(ui, row, "", &index, choices.titles);
    if (step) index = stepper_move(index, step, choices.count);
    if (index != choices.chosen) set_value(form, entry, choices.titles[index]);
}

static void show_button(Ui *ui, DialogForm *form, const FormEntry *entry, Rect box) {
    Widget widget = ui_widget(ui, box, "");
    ui_face(ui, box, widget, LOOK_PLAIN);
    if (widget.held) box.y++;
    canvas_paragraph(ui->canvas, rect_inset(box, INDENT, GAP), entry->field.label,
                     STYLE(.align = ALIGN_CENTRE));
    ui->clicked |= widget.activated;
    if (widget.activated) dialog_form_press(form, entry);
}

/* A field is known by its name alone, so it keeps the focus when a refresh moves it or changes its label. */
static void enter_scope(Ui *ui, const FormEntry *entry, size_t index) {
    ui->scope = entry->field.name[0] ? (int)(text_hash(entry->field.name) & INT32_MAX) : (int)index;
}

static void show_row(Ui *ui, DialogWindow *window, size_t first, Row row, Rect rect) {
    DialogForm *form = &window->form;
    FormEntry *entry = &form->entries.items[first];
    FieldKind kind = entry->field.kind;
    Rect text = rect_cut_top(&rect, row.text_height, 0);
    int on = !strcmp(entry->edit.text, "true");
    enter_scope(ui, entry, first);
    if (kind == FIELD_BUTTON) {
        for (size_t i = 0; i < row.entries; i++) {
            enter_scope(ui, entry + i, first + i);
            show_button(ui, form, entry + i, rect_column(rect, (int)i, (int)row.entries, GAP));
        }
        return;
    }
    /* Arrows and a gamepad scroll by moving the focus, so in a long dialog it stops at labels too. */
    if (kind == FIELD_LABEL && window->scroll.content_height > window->scroll.view.height + 1) {
        Widget widget = ui_widget(ui, text, "label");
        if (widget.ringed) ui_face(ui, text, widget, LOOK_QUIET);
    }
    rect = rect_around(rect_centre(rect), rect.width, ROW_HEIGHT);
    if (kind == FIELD_TEXT || kind == FIELD_NUMBER)
        show_text(ui, window, entry,
                  row.text_height > 0 ? rect_inset(rect, INDENT, 0) : ui_labelled(ui, rect, ""));
    if (kind == FIELD_TOGGLE && ui_switch(ui, rect, "", &on)) set_value(form, entry, on ? "true" : "false");
    if (kind == FIELD_CHOICE) show_choice(ui, form, entry, rect);
    text = rect_inset(text, INDENT, ROW_GAP / 2);
    if (row.text_height == 0) {
        text.width = label_width(&entry->field);
        text.height = canvas_paragraph_height(ui->canvas, entry->field.label, TEXT_BODY, text.width);
        text.y = rect_centre(rect).y - text.height / 2;
    }
    canvas_paragraph(ui->canvas, text, entry->field.label, STYLE_BODY);
}

/* A dialog may open while the player walks. */
static void drop_held_keys(Ui *ui, DialogWindow *window) {
    window->has_pressed |= ui->event.kind == INPUT_PRESS;
    window->key_held_over |= ui->event.kind == INPUT_REPEAT;
    if (!window->has_pressed && window->key_held_over) ui->event = (InputEvent){0};
}

static Rect open_panel(Ui *ui, const DialogForm *form, const char *refusal) {
    float height = 2 * PADDING + HEADING_HEIGHT - ROW_GAP;
    if (*refusal)
        height += canvas_paragraph_height(ui->canvas, refusal, TEXT_SMALL, ROW_WIDTH - 2 * INDENT) + 3 * GAP;
    for (size_t i = 0; i < form->entries.count;) {
        Row row = plan_row(ui->canvas, form, i);
        height += row.text_height + row.control_height + ROW_GAP;
        i += row.entries;
    }
    return ui_panel(ui, WIDTH, fminf(height, ui->canvas->bounds.height - 2 * NEWS_HEIGHT));
}

static void run(Menus *menus, void *state) {
    DialogWindow *window = state;
    DialogForm *form = &window->form;
    Ui *ui = &menus->ui;
    uint32_t id = form->id;
    if (!dialog_form_update(form, menus->session->client, &ui->spelling)) {
        menus_back(menus);
        return;
    }
    if (form->id != id) {
        window->scroll = (Scroll){0};
        ui->focus = ui->held = 0;
    }
    drop_held_keys(ui, window);
    Error refusal = menus_sentence(form->refusal.text);
    Rect panel = open_panel(ui, form, refusal.text);
    /* A refusal comes as chat too, and has its own place here. */
    hud_draw_news(ui->canvas, panel.y - PADDING - 2, &menus->session->controller,
                  fmax(window->opened_at, form->refused_at));
    bool escapes = ui_heading(ui, &panel, form->title);
    /* The window waits for a slow server, but the player need not. */
    if (escapes && form->is_closing) menus_open(menus, &SCREEN_PAUSE, NULL);
    form->is_closing |= escapes;
    if (refusal.text[0]) ui_note(ui, &panel, refusal.text, COLOUR_BAD);

    Rect rows = ui_scroll_begin(ui, &window->scroll, panel);
    for (size_t i = 0; i < form->entries.count;) {
        Row row = plan_row(ui->canvas, form, i);
        show_row(ui, window, i, row, rect_cut_top(&rows, row.text_height + row.control_height, ROW_GAP));
        i += row.entries;
    }
    rows.y -= ROW_GAP;
    ui_scroll_end(ui, rows);
    if (!ui->spelling) window->spelled = 0;
    if (ui->had_event && menus_top(menus) == &SCREEN_DIALOG &&
        !dialog_form_update(form, menus->session->client, &ui->spelling))
        menus_back(menus);
}

const Screen SCREEN_DIALOG = {sizeof(DialogWindow), open_window, run, .close = close_window,
                              .needs_life = true};
