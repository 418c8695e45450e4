/** @file
 *  All that a player can do with the slots of the open windows: drag, click, carry by keys or gamepad, and
 * the menu of one slot. What is dragged is only a picture: it stays in its slot until the request at the end.
 *
 *  Each pass calls slot_board_begin(), then slot_board_slot() for every slot, then slot_board_end().
 */
#pragma once

#include "client/ui/controller.h"
#include "client/ui/widgets.h"

typedef enum Grip {
    GRIP_NONE,
    GRIP_PRESSED, /**< The button is down, and may yet make a click or a drag. */
    GRIP_DRAGGED,
    GRIP_CARRIED, /**< Lifted by a key or a gamepad. It follows the focus. */
    GRIP_MENU,
    GRIP_QUESTION, /**< Whether to throw it away. */
} Grip;

/** Start with only the first three set. */
typedef struct SlotBoard {
    Ui *ui;
    Controller *controller;
    const Tiles *tiles;

    /* A grip ends by itself once its slot holds something else. */
    Grip grip;
    Place from;
    Stack seen;
    Point gripped_at;
    WidgetId focus_before; /**< Where the focus returns after the menu. */
    bool follows_click;    /**< The press before this one was a click on the same slot. */
    bool has_clicked;

    Place pointed; /**< In this pass, by the pointer or the focus. PLACE_COUNT is none. */
    Rect pointed_rect;
    bool chosen; /**< By a key or a gamepad. */
} SlotBoard;

/** Leaves the toolkit inert while the menu or the question is open. Escape ends a grip. */
void slot_board_begin(SlotBoard *board);

/** Draws a slot, which is the widget `name` in the scope of its place. While empty it shows `hint`. */
void slot_board_slot(SlotBoard *board, Rect rect, const char *name, Place place, const char *hint);

/** Acts, and draws what lies on top. What is let go outside every window is dropped into the world. */
void slot_board_end(SlotBoard *board, bool points_outside);

/** For slot_menu.c. Asks for something to be done with `count` of what is gripped, and lets go. */
void slot_board_request(SlotBoard *board, BagVerb verb, Place to, int count);

/** Ends a grip, with nothing done. */
void slot_board_let_go(SlotBoard *board);
