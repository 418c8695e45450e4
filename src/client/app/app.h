/** @file
 *  The game's main loop, from opening the window to closing it.
 */
#pragma once

#include "client/app/menus.h"

typedef struct AppOptions {
    WindowOptions window;
    const Destination *destination; /**< Where to go at once, or NULL for the title. */
    const char *script;             /**< Or NULL. With one, no menu opens but by the player's keys in play. */
    const Args *args;
} AppOptions;

typedef struct App App;

/** Returns NULL on failure; the caller ends with app_close(). `options` must outlive it. */
App *app_open(const AppOptions *options, Error *error);

/** Handles all input and shows one frame. Returns false once the game is over. */
bool app_frame(App *app);

/** Saves all, and frees the app. Returns false if the game ended in a failure. */
bool app_close(App *app, Error *error);

Menus *app_menus(App *app);

/** Draws all that there is to see, and saves it as a PNG. */
bool app_screenshot(App *app, const char *path, Error *error);
