/** @file
 *  One thing that the player did with keyboard, mouse or gamepad.
 */
#pragma once

#include "client/platform/button.h"

typedef enum InputKind {
    INPUT_NONE,
    INPUT_PRESS,
    INPUT_REPEAT,
    INPUT_RELEASE,
    INPUT_MOTION,
    INPUT_WHEEL,
    INPUT_TEXT,
    INPUT_COMPOSITION, /**< What an input method has gathered so far. It replaces the one before. */
    INPUT_FOCUS_LOST,
    INPUT_QUIT
} InputKind;

/** What a press means in menus and text fields. These cannot be bound to other buttons. */
typedef enum MenuKey {
    MENU_NONE,
    MENU_UP,
    MENU_DOWN,
    MENU_LEFT,
    MENU_RIGHT,
    MENU_ACCEPT,
    MENU_SPACE,
    MENU_BACK,
    MENU_TAB,
    MENU_PAGE_UP,
    MENU_PAGE_DOWN,
    MENU_HOME,
    MENU_END,
    MENU_BACKSPACE,
    MENU_DELETE,
    MENU_SELECT_ALL,
    MENU_CUT,
    MENU_COPY,
    MENU_PASTE,
} MenuKey;

typedef struct InputEvent {
    InputKind kind;
    Button button;
    MenuKey key;
    bool shift, control;
    int clicks;       /**< 2 for the second press of a double click. */
    float x, y;       /**< Where the pointer is, in pixels. */
    int across, down; /**< How far the mouse or the wheel moved. */
    double seconds;   /**< When it happened, from an arbitrary start. */
    char text[256];
    int caret; /**< Within a composition, in characters. */
} InputEvent;
