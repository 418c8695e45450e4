/** @file
 *  Turns keys, clicks and sticks into what a player does in the world: moving, looking, building and
 * fighting.
 */
#pragma once

#include "client/game/client.h"
#include "client/platform/gamepad.h"
#include "client/ui/preferences.h"
#include "client/ui/reminders.h"

enum { WAITING_REQUESTS_MAX = 32 };

/** Start with only `client` and `preferences` set. */
typedef struct Controller {
    Client *client;
    const Preferences *preferences;

    bool down[BUTTON_COUNT];
    bool keeps_sprinting; /**< A stick is hard to hold down, so there a press lasts until the player stops. */
    bool digging;
    double strikes_until, fights_until,
        places_until; /**< A click that came before its turn waits this long. */
    double jumped_at, next_edit_at, updated_at;

    bool aiming;
    RayHit aim;
    EntityId target; /**< The creature or player that is aimed at instead of a block, or 0. */
    Cell explained;  /**< The block that was last said to need a better tool. */

    BagRequest waiting[WAITING_REQUESTS_MAX]; /**< For their turns, oldest first. */
    size_t waiting_count;
    Reminders reminders;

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

/** Sends a request now, or as soon as the server's limit allows. One whose slots have changed by then is not
 *  sent, and the player is told. */
void controller_request(Controller *controller, BagRequest request);

/** What the player has open, unless they have asked to close it. */
BlockUse controller_open_block(const Controller *controller);

void controller_notify(Controller *controller, const char *text);
