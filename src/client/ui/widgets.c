#include "client/ui/widgets.h"

#define INDENT 14.0F
#define CONTROL_SHARE 0.52F
#define CONTROL_WIDTH_MAX 320.0F

static const struct {
    Rgba fill, lit_fill, text;
} LOOKS[] = {
    [LOOK_PLAIN] = {{255, 255, 255, 20}, {255, 255, 255, 44}, {240, 242, 246, 255}},
    [LOOK_PRIMARY] = {{248, 182, 66, 255}, {255, 210, 116, 255}, {44, 30, 8, 255}},
    [LOOK_DANGER] = {{190, 58, 52, 255}, {222, 80, 70, 255}, {255, 255, 255, 255}},
    [LOOK_GLASS] = {{16, 21, 32, 196}, {48, 58, 78, 232}, {240, 242, 246, 255}},
    [LOOK_QUIET] = {{255, 255, 255, 0}, {255, 255, 255, 22}, {196, 204, 216, 255}},
    [LOOK_SPENT] = {{255, 255, 255, 9}, {255, 255, 255, 18}, {112, 122, 140, 255}},
};

void ui_face(Ui *ui, Rect rect, Widget widget, Look look) {
    Rgba fill = colour_mix(LOOKS[look].fill, LOOKS[look].lit_fill, widget.held ? 0.4F : widget.glow);
    canvas_box(ui->canvas, rect, CORNER, fill);
    if (look == LOOK_GLASS) canvas_outline(ui->canvas, rect, CORNER, 1, colour_faded(COLOUR_WHITE, 0.14F));
    if (!widget.ringed) return;
    if (look == LOOK_PRIMARY)
        canvas_outline(ui->canvas, rect_inset(rect, -4, -4), CORNER + 4, 2, COLOUR_WHITE);
    else canvas_outline(ui->canvas, rect, CORNER, 2, COLOUR_ACCENT);
}

static bool sound_if(Ui *ui, bool acted) {
    ui->clicked |= acted;
    return acted;
}

bool ui_button(Ui *ui, Rect rect, const char *label, Look look) {
    Widget widget = ui_widget(ui, rect, label);
    ui_face(ui, rect, widget, look);
    if (widget.held) rect.y++;
    canvas_text(ui->canvas, rect_inset(rect, 4, 0), label,
                STYLE(look == LOOK_PLAIN || look >= LOOK_QUIET ? TEXT_BODY : TEXT_STRONG, ALIGN_CENTRE,
                      .colour = LOOKS[look].text));
    return sound_if(ui, widget.activated);
}

bool ui_button_from_right(Ui *ui, Rect *row, const char *label, Look look) {
    float width = fmaxf(canvas_text_width(ui->canvas, label, look == LOOK_PLAIN ? TEXT_BODY : TEXT_STRONG) +
                            2 * INDENT + 4,
                        96);
    return ui_button(ui, rect_cut_right(row, width, GAP), label, look);
}

bool ui_symbol_button(Ui *ui, Rect rect, const char *name, Symbol symbol, Look look) {
    Widget widget = ui_widget(ui, rect, name);
    ui_face(ui, rect, widget, look);
    symbol_draw(ui->canvas, symbol, rect_centre(rect),
                colour_mix(LOOKS[look].text, symbol == SYMBOL_BIN ? COLOUR_BAD : COLOUR_WHITE, widget.glow));
    return sound_if(ui, widget.activated);
}

Rect ui_labelled(Ui *ui, Rect row, const char *label) {
    row = rect_inset(row, INDENT, 0);
    Rect control = rect_cut_right(&row, fminf(row.width * CONTROL_SHARE, CONTROL_WIDTH_MAX), GAP);
    canvas_text(ui->canvas, row, label, STYLE_BODY);
    return control;
}

/* -1 for Left and 1 for Right, if the widget has the focus. */
static int take_nudge(Ui *ui, Widget widget) {
    return !widget.focused ? 0 : ui_take(ui, MENU_LEFT) ? -1 : ui_take(ui, MENU_RIGHT);
}

static bool change(int *value, int to) {
    bool changed = *value != to;
    *value = to;
    return changed;
}

void ui_draw_switch(Canvas *canvas, Rect room, bool on) {
    Rect track = rect_around(rect_centre(rect_cut_right(&room, 42, GAP + 2)), 42, 22);
    canvas_text(canvas, room, on ? "On" : "Off", STYLE(.align = ALIGN_RIGHT, .colour = COLOUR_MUTED));
    canvas_box(canvas, track, 11, on ? COLOUR_ACCENT : colour_faded(COLOUR_WHITE, 0.16F));
    canvas_disc(canvas, (Point){on ? rect_right(track) - 11 : track.x + 11, rect_centre(track).y}, 8,
                on ? COLOUR_ON_ACCENT : COLOUR_MUTED);
}

bool ui_switch(Ui *ui, Rect row, const char *label, int *on) {
    Widget widget = ui_widget(ui, row, label);
    int nudge = take_nudge(ui, widget);
    bool changed = change(on, nudge ? nudge > 0 : *on != widget.activated);
    ui_face(ui, row, widget, LOOK_QUIET);
    ui_draw_switch(ui->canvas, ui_labelled(ui, row, label), *on);
    return sound_if(ui, changed);
}

void ui_draw_bar(Canvas *canvas, Rect rect, float share, Rgba colour) {
    canvas_box(canvas, rect, rect.height, colour_faded(COLOUR_WHITE, 0.14F));
    rect.width *= CLAMP(share, 0, 1);
    canvas_box(canvas, rect, rect.height, colour);
}

void ui_progress(Ui *ui, Rect rect, float share) { ui_draw_bar(ui->canvas, rect, share, COLOUR_ACCENT); }

bool ui_slider(Ui *ui, Rect row, const char *label, int *value, Range range, const char *value_text) {
    Widget widget = ui_widget(ui, row, label);
    ui_face(ui, row, widget, LOOK_QUIET);
    Rect control = ui_labelled(ui, row, label);
    canvas_text(ui->canvas, rect_cut_right(&control, 92, GAP), value_text,
                STYLE(.align = ALIGN_RIGHT, .colour = COLOUR_MUTED));
    Rect track = rect_around(rect_centre(control), control.width - 16, 4);
    float span = (float)(range.high - range.low), steps = (float)(*value - range.low) / (float)range.step;

    /* A click on the label is no wish for the lowest value. */
    if (widget.pressed) ui->drags = rect_holds(rect_inset(control, -GAP, 0), ui->pointer);
    bool dragged = widget.held && ui->drags, changed = false;
    int nudge = take_nudge(ui, widget);
    if (dragged) steps = roundf((ui->pointer.x - track.x) / track.width * span / (float)range.step);
    else if (nudge) steps = nudge > 0 ? floorf(steps) + 1 : ceilf(steps) - 1;
    if (dragged || nudge)
        changed = change(value, CLAMP(range.low + (int)steps * range.step, range.low, range.high));

    float share = CLAMP((float)(*value - range.low) / span, 0, 1);
    ui_progress(ui, track, share);
    canvas_disc(ui->canvas, (Point){track.x + track.width * share, rect_centre(track).y}, 7 + widget.glow,
                COLOUR_TEXT);
    sound_if(ui, (changed && nudge) || (dragged && widget.activated));
    return changed;
}

static int count_titles(const char *const *titles) {
    int count = 1;
    while (titles[count]) count++;
    return count;
}

/* The column of `strip` that a click or a key asks for. */
static int chosen_column(Ui *ui, Widget widget, Rect strip, int index, int count) {
    if (!widget.activated) {
        int nudged = index + take_nudge(ui, widget);
        return CLAMP(nudged, 0, count - 1);
    }
    if (!widget.held) return (index + 1) % count;
    return rect_holds(strip, ui->pointer) ? (int)((ui->pointer.x - strip.x) / strip.width * (float)count)
                                          : index;
}

bool ui_choice(Ui *ui, Rect row, const char *label, int *index, const char *const *titles) {
    Widget widget = ui_widget(ui, row, label);
    ui_face(ui, row, widget, LOOK_QUIET);
    Rect control = ui_labelled(ui, row, label), strip = rect_inset(control, 0, 5);
    int count = count_titles(titles);
    bool changed = change(index, chosen_column(ui, widget, control, *index, count));
    canvas_box(ui->canvas, strip, CORNER - 1, colour_faded(COLOUR_NIGHT, 0.6F));
    for (int i = 0; i < count; i++) {
        Rect cell = rect_column(strip, i, count, 0);
        bool pointed = widget.glow > 0 && !widget.ringed && rect_holds(cell, ui->pointer);
        if (i == *index) canvas_box(ui->canvas, rect_inset(cell, 2, 2), CORNER - 2, COLOUR_ACCENT);
        canvas_text(ui->canvas, cell, titles[i],
                    STYLE(.align = ALIGN_CENTRE, .colour = i == *index ? COLOUR_ON_ACCENT
                                                           : pointed   ? COLOUR_WHITE
                                                                       : COLOUR_MUTED));
    }
    return sound_if(ui, changed);
}

bool ui_tabs(Ui *ui, Rect rect, int *index, const char *const *titles) {
    Widget widget = ui_widget(ui, rect, "tabs");
    int count = count_titles(titles),
        turn = ui_take(ui, MENU_PAGE_UP) ? count - 1 : ui_take(ui, MENU_PAGE_DOWN);
    bool changed = change(index, (chosen_column(ui, widget, rect, *index, count) + turn) % count);
    canvas_rect(ui->canvas, (Rect){rect.x, rect_bottom(rect) - 1, rect.width, 1},
                colour_faded(COLOUR_WHITE, 0.1F));
    for (int i = 0; i < count; i++) {
        Rect cell = rect_column(rect, i, count, 0);
        bool open = i == *index;
        if (widget.ringed ? open : rect_holds(cell, ui->pointer)) ui_face(ui, cell, widget, LOOK_QUIET);
        canvas_text(ui->canvas, cell, titles[i],
                    STYLE(open ? TEXT_STRONG : TEXT_BODY, ALIGN_CENTRE,
                          .colour = open ? COLOUR_ACCENT : COLOUR_MUTED));
        if (open && !widget.ringed)
            canvas_box(ui->canvas, rect_inset(rect_cut_bottom(&cell, 3, 0), CORNER, 0), 2, COLOUR_ACCENT);
    }
    return sound_if(ui, changed);
}

void ui_draw_panel(Canvas *canvas, Rect rect) {
    Rect shadow = rect;
    shadow.y += 8;
    canvas_shadow(canvas, shadow, PANEL_CORNER, 22, colour_faded(COLOUR_NIGHT, 0.5F));
    canvas_box(canvas, rect, PANEL_CORNER, COLOUR_PANEL);
    canvas_outline(canvas, rect, PANEL_CORNER, 1, colour_faded(COLOUR_WHITE, 0.1F));
}

void ui_draw_popup(Canvas *canvas, Rect rect) {
    canvas_shadow(canvas, rect, CORNER, 10, colour_faded(COLOUR_NIGHT, 0.5F));
    canvas_box(canvas, rect, CORNER, COLOUR_NIGHT);
    canvas_outline(canvas, rect, CORNER, 1, colour_faded(COLOUR_WHITE, 0.24F));
}

Rect ui_panel(Ui *ui, float width, float height) {
    Rect room = rect_inset(ui->canvas->bounds, 12, 12);
    Rect panel = rect_around(rect_centre(room), fminf(width, room.width), fminf(height, room.height));
    ui_draw_panel(ui->canvas, panel);
    return rect_inset(panel, PADDING, PADDING);
}

bool ui_heading(Ui *ui, Rect *panel, const char *title) {
    Rect row = rect_cut_top(panel, 34, 12), arrow = rect_cut_left(&row, 34, GAP);
    Widget back = ui_mouse_widget(ui, arrow, "back");
    ui_face(ui, arrow, back, LOOK_PLAIN);
    symbol_draw(ui->canvas, SYMBOL_BACK, rect_centre(arrow), COLOUR_TEXT);
    canvas_text(ui->canvas, rect_inset(row, 4, 0), title, STYLE(.size = TEXT_HEADING));
    return sound_if(ui, back.activated || ui_take(ui, MENU_BACK));
}

void ui_note(Ui *ui, Rect *rest, const char *text, Rgba colour) {
    float height = canvas_paragraph_height(ui->canvas, text, TEXT_SMALL, rest->width - 2 * INDENT);
    Rect box = rect_cut_top(rest, fminf(height + 2 * GAP, rest->height), GAP);
    canvas_box(ui->canvas, box, CORNER, colour_faded(colour, 0.12F));
    canvas_paragraph(ui->canvas, rect_inset(box, INDENT, GAP), text, STYLE(TEXT_SMALL, .colour = colour));
}

void ui_empty_list(Ui *ui, Rect area, const char *title, const char *advice) {
    canvas_box(ui->canvas, area, CORNER, colour_faded(COLOUR_NIGHT, 0.35F));
    Rect words = rect_around(rect_centre(area), area.width - 2 * PADDING, 48);
    canvas_text(ui->canvas, rect_cut_top(&words, 26, 0), title, STYLE(TEXT_STRONG, .align = ALIGN_CENTRE));
    canvas_text(ui->canvas, words, advice, STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_MUTED));
}

void ui_keycap(Canvas *canvas, Rect *row, const char *label) {
    float width = fmaxf(canvas_text_width(canvas, label, TEXT_SMALL) + 12, 21);
    Rect cap = rect_around(rect_centre(rect_cut_right(row, width, 4)), width, 21);
    canvas_box(canvas, cap, 5, colour_faded(COLOUR_WHITE, 0.14F));
    canvas_outline(canvas, cap, 5, 1, colour_faded(COLOUR_WHITE, 0.2F));
    canvas_text(canvas, cap, label, STYLE(TEXT_SMALL, .align = ALIGN_CENTRE));
}
