/** @file
 *  Turns keys and clicks into what a player does: moving, looking, building and typing.
 */
#pragma once

#include "client/game/client.h"
#include "client/platform/input.h"
#include "common/world/raycast.h"

/** All zero is a player with the mouse free and nothing pressed. */
typedef struct Controller {
    bool captured; /**< The mouse steers the view. */
    bool held[ACTION_COUNT];
    double jumped_at, next_edit_at;

    bool typing;
    char typed[CHAT_TEXT_SIZE];

    bool aiming;
    RayHit aim;

    bool shows_debug, hides_hud;
    char notice[LINE_TEXT_SIZE]; /**< A line above the hotbar. */
    double notice_at;
    uint32_t edit_answer_seen;

    /* Requests for the application, which clears them. */
    bool wants_screenshot, wants_fullscreen_toggled, wants_quit;
} Controller;

void controller_handle(Controller *controller, Client *client, const InputEvent *event);

/** Call once a frame, after client_update(). Aims, and repeats a held button. */
void controller_update(Controller *controller, Client *client);

void controller_capture(Controller *controller, bool captured);

void controller_notify(Controller *controller, const Client *client, const char *format, ...) PRINTF_LIKE(3);
