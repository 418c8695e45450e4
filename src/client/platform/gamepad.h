/** @file
 *  All gamepads that are plugged in, now or later, as one. Triggers and the left stick become buttons, and
 *  a held direction repeats as a key does. Only input.c needs this.
 */
#pragma once

#include "client/platform/input_event.h"
#include "common/base/memory.h"

union SDL_Event;

/** Each from -1 to 1. */
typedef struct Stick {
    double right, down;
} Stick;

/** All zero is no gamepad. */
typedef struct Gamepad {
    ARRAY(void *) devices;
    Stick left, right;
    uint32_t down, reported; /**< One bit for each Button, from BUTTON_PAD_A. */
    Button repeating;
    double repeat_at;
} Gamepad;

void gamepad_close(Gamepad *pad);

/** Takes in an event if it is a gamepad's. */
void gamepad_handle(Gamepad *pad, const union SDL_Event *raw);

/** Returns the next press, repeat or release. */
bool gamepad_next(Gamepad *pad, double seconds, InputEvent *event);

/** The right stick without its dead zone, and curved so that small leans aim finely. */
Stick gamepad_look(const Gamepad *pad);
