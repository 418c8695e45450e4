/** @file
 *  The parts that screens are made of. A widget is known by its label, so two with one label need
 *  different scopes. One that holds a value returns true when it changes it.
 */
#pragma once

#include "client/ui/symbols.h"
#include "client/ui/ui.h"

typedef enum Look {
    LOOK_PLAIN,
    LOOK_PRIMARY, /**< What most people want on this screen. */
    LOOK_DANGER,
    LOOK_GLASS, /**< Straight over a picture. */
    LOOK_QUIET, /**< Shows no box until it is pointed at. */
    LOOK_SPENT, /**< Would do no good just now. */
} Look;

typedef struct Range {
    int low, high, step;
} Range;

/** Draws the box of a widget, with its glow and its ring. */
void ui_face(Ui *ui, Rect rect, Widget widget, Look look);

bool ui_button(Ui *ui, Rect rect, const char *label, Look look);

/** A button as wide as its label needs, cut off the right of a row. */
bool ui_button_from_right(Ui *ui, Rect *row, const char *label, Look look);

bool ui_symbol_button(Ui *ui, Rect rect, const char *name, Symbol symbol, Look look);

/** These three fill a row: the label on the left, the control on the right. */
bool ui_switch(Ui *ui, Rect row, const char *label, int *on);
bool ui_slider(Ui *ui, Rect row, const char *label, int *value, Range range, const char *value_text);
bool ui_choice(Ui *ui, Rect row, const char *label, int *index, const char *const *titles);

/** Draws a row's label, and returns the place for its control. */
Rect ui_labelled(Ui *ui, Rect row, const char *label);

/** Page Up, Page Down and a gamepad's bumpers turn these from anywhere. `titles` ends with NULL. */
bool ui_tabs(Ui *ui, Rect rect, int *index, const char *const *titles);

/** Draws only the control of a switch, at the right of `room`. */
void ui_draw_switch(Canvas *canvas, Rect room, bool on);

void ui_draw_bar(Canvas *canvas, Rect rect, float share, Rgba colour);

/** A bar in the usual colour, filled to `share`. */
void ui_progress(Ui *ui, Rect rect, float share);

void ui_draw_panel(Canvas *canvas, Rect rect);

/** Draws the box of a tooltip or a menu, which lies over panels. */
void ui_draw_popup(Canvas *canvas, Rect rect);

/** Draws a panel in the middle, no larger than the canvas allows, and returns the room inside it. */
Rect ui_panel(Ui *ui, float width, float height);

/** Cuts a heading with an arrow off the top of a panel. Returns true for the arrow, Escape and B. */
bool ui_heading(Ui *ui, Rect *panel, const char *title);

/** Cuts a tinted note that fits its text off the top of `rest`. */
void ui_note(Ui *ui, Rect *rest, const char *text, Rgba colour);

/** Says in the middle of an area why it is empty. */
void ui_empty_list(Ui *ui, Rect area, const char *title, const char *advice);

/** Draws the name of a key in a frame, cut off the right of a row. */
void ui_keycap(Canvas *canvas, Rect *row, const char *label);
