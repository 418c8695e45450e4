/** @file
 *  Keyboard and mouse, as actions. Keys are bound by their place, not their letter, so the keys in
 *  WASD's place move on any layout. Needs an open window.
 */
#pragma once

#include <stdbool.h>

typedef enum Action {
    /* The first seven are in the order of the MoveKey bits. */
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_JUMP,
    ACTION_SNEAK,
    ACTION_SPRINT,
    ACTION_DIG,
    ACTION_PLACE,
    ACTION_PICK,
    ACTION_NEXT_BLOCK,
    ACTION_CHAT,
    ACTION_COMMAND,
    ACTION_ACCEPT,
    ACTION_ERASE,
    ACTION_ESCAPE,
    ACTION_HIDE_HUD,
    ACTION_SCREENSHOT,
    ACTION_DEBUG,
    ACTION_FULLSCREEN,
    ACTION_SLOT_FIRST, /**< Nine in a row. */
    ACTION_COUNT = ACTION_SLOT_FIRST + 9
} Action;

typedef enum InputKind {
    INPUT_PRESS,
    INPUT_REPEAT,
    INPUT_RELEASE,
    INPUT_MOTION,
    INPUT_WHEEL,
    INPUT_TEXT,
    INPUT_FOCUS_LOST,
    INPUT_QUIT
} InputKind;

typedef struct InputEvent {
    InputKind kind;
    Action action;
    int x, y;       /**< How far the mouse or the wheel moved. */
    double seconds; /**< When it happened, from an arbitrary start. */
    char text[32];
} InputEvent;

/** Called once, when the window opens. */
void input_start(void);

bool input_poll(InputEvent *event);

/** Hides the pointer and turns all its motion into INPUT_MOTION, or lets it go. */
void input_capture_mouse(bool captured);

/** While on, typing also arrives as INPUT_TEXT. */
void input_accept_text(bool on);

/** What is printed on an action's first key in the current layout. The text lasts until the next call. */
const char *input_label(Action action);
