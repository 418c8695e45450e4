/** @file
 *  Runs the whole game offscreen inside the test, and works its keyboard, mouse and a virtual gamepad
 *  through SDL. Searches and hosting stay on loopback. Each call that presses something runs a frame.
 */
#pragma once

#include "client/app/app.h"
#include "common/base/clock.h"
#include "support/pictures.h"

#include <SDL.h>

typedef struct Driver {
    Args args;
    AppOptions options;
    App *app;
    Menus *menus;
    SDL_Joystick *pad;
} Driver;

/** Opens the title as Ada. The caller ends with driver_close(). */
void driver_open(Driver *driver, int width, int height);

/** The same, with one more word on the command line. */
void driver_open_with(Driver *driver, int width, int height, const char *flag);

void driver_close(Driver *driver);

/** Runs frames until something has happened. */
#define DRIVE_UNTIL(driver, condition)                                        \
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !(condition);) \
    REQUIRE(app_frame((driver)->app) && clock_seconds() < deadline)

#define DRIVE_TO(driver, screen) DRIVE_UNTIL(driver, menus_top((driver)->menus) == (screen))

void driver_key(Driver *driver, SDL_Scancode key, SDL_Keymod modifiers);

void driver_shift(Driver *driver, bool down);

/** Presses keys one after another, all within one frame. */
#define KEYS(driver, ...) driver_keys(driver, (const SDL_Scancode[]){__VA_ARGS__, SDL_SCANCODE_UNKNOWN})
void driver_keys(Driver *driver, const SDL_Scancode *keys);

void driver_type(Driver *driver, const char *text);

/** Where a widget of the top screen is. It must be there. */
Rect driver_find(Driver *driver, const char *name, int scope);

void driver_point(Driver *driver, Point at);

void driver_button_at(Driver *driver, int button, bool down, Point at);

/** Both clicks come within one frame. */
void driver_double_click(Driver *driver, Point at);

/** Presses the left button at one place, and lets go at another. */
void driver_drag(Driver *driver, Point from, Point to, int clicks);

void driver_click(Driver *driver, const char *name);

void driver_mouse_button(Driver *driver, int button);

void driver_plug_pad(Driver *driver);

void driver_unplug_pad(Driver *driver);

void driver_pad_tap(Driver *driver, SDL_GameControllerButton button);

/** A stick leans from -1 to 1, and a trigger rests at -1. */
void driver_pad_lean(Driver *driver, SDL_GameControllerAxis axis, double lean);

/** From the title, makes a flat creative world with no creatures, and enters it. */
Client *driver_enter_flat_world(Driver *driver);

/** Joins a server, and waits for the land and the bag. */
Client *driver_join(Driver *driver, const char *address);

/** Requires that each widget of the top screen lies within the window, and is large enough to hit. */
void driver_require_all_on_screen(Driver *driver);

/** The caller frees it. */
Image driver_picture(Driver *driver);
