/** @file
 *  Turns keys, clicks and sticks into what a player does in the world: moving, looking and building.
 */
#pragma once

#include "client/game/client.h"
#include "client/platform/gamepad.h"
#include "client/ui/preferences.h"

/** Start with only `client` and `preferences` set. */
typedef struct Controller {
    Client *client;
    const Preferences *preferences;

    bool down[BUTTON_COUNT];
    bool keeps_sprinting; /**< A stick is hard to hold down, so there a press lasts until the player stops. */
    bool digging;
    double jumped_at, next_edit_at, updated_at;

    bool aiming;
    RayHit aim;

    char notice[LINE_TEXT_SIZE]; /**< A line above the hotbar. */
    double notice_at;
    uint32_t edit_answer_seen;

    bool wants_sign; /**< Asks for the editor of the sign at `sign`. The application clears it. */
    BlockPos sign;
} Controller;

void controller_handle(Controller *controller, const InputEvent *event);

/** Call once a frame, after client_update(). Turns by the stick, aims, and repeats a held button. */
void controller_update(Controller *controller, Stick look);

/** Releases all that is held, as when a menu opens. */
void controller_let_go(Controller *controller);

bool controller_holds(const Controller *controller, Action action);

/** Selects a hotbar slot, wrapping around at both ends, and names what is in it. */
void controller_select(Controller *controller, int slot);

void controller_notify(Controller *controller, const char *text);
