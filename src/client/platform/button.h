/** @file
 *  Anything that can be pressed: a key, a mouse button or a part of a gamepad. A key is known by its place,
 *  not its letter, so the keys in WASD's place move on any layout.
 */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

/** A key's USB scancode, or one of the values below. */
typedef uint16_t Button;

enum {
    BUTTON_NONE,
    BUTTON_ESCAPE = 41,
    BUTTON_F1 = 58,
    BUTTON_F12 = 69,

    BUTTON_MOUSE_LEFT = 512,
    BUTTON_MOUSE_MIDDLE,
    BUTTON_MOUSE_RIGHT,
    BUTTON_MOUSE_BACK,
    BUTTON_MOUSE_FORWARD,

    /* Named as on an Xbox pad, and up to the triggers in SDL's order. */
    BUTTON_PAD_A,
    BUTTON_PAD_B,
    BUTTON_PAD_X,
    BUTTON_PAD_Y,
    BUTTON_PAD_SELECT,
    BUTTON_PAD_GUIDE,
    BUTTON_PAD_START,
    BUTTON_PAD_LEFT_STICK,
    BUTTON_PAD_RIGHT_STICK,
    BUTTON_PAD_LEFT_BUMPER,
    BUTTON_PAD_RIGHT_BUMPER,
    BUTTON_PAD_UP,
    BUTTON_PAD_DOWN,
    BUTTON_PAD_LEFT,
    BUTTON_PAD_RIGHT,
    BUTTON_PAD_LEFT_TRIGGER,
    BUTTON_PAD_RIGHT_TRIGGER,
    /* Leaning the left stick. */
    BUTTON_STICK_UP,
    BUTTON_STICK_DOWN,
    BUTTON_STICK_LEFT,
    BUTTON_STICK_RIGHT,
    BUTTON_COUNT
};

typedef struct ButtonName {
    char text[32];
} ButtonName;

static inline bool button_is_on_pad(Button button) { return button >= BUTTON_PAD_A; }

static inline bool button_is_on_mouse(Button button) {
    return button >= BUTTON_MOUSE_LEFT && !button_is_on_pad(button);
}

/** The name in the settings file, which for a key is the one that its place has on a US keyboard. */
ButtonName button_name(Button button);

/** Finds a name among the buttons of a gamepad, or among those of keyboard and mouse. */
bool button_parse(const char *name, bool on_pad, Button *button, Error *error);

/** What is printed on the button in the current layout. Needs an open window. */
ButtonName button_label(Button button);
