/** @file
 *  What app.c, app_draw.c and app_input.c share. Nothing else includes this.
 */
#pragma once

#include "client/app/app.h"
#include "client/audio/audio.h"
#include "client/script/script.h"

struct App {
    const AppOptions *options;
    PreferenceFile preferences;
    Display display;
    Input *input;
    Audio *audio;
    Session session;
    Menus menus;
    Script script;
    ScriptScreen screen;
    FrameLog *log; /**< The script's, while it records. */

    bool is_left_alone; /**< The window has lost the focus, and nothing has been pressed since. */
    bool mouse_is_free; /**< Stands in for the pause screen under a script. */
    bool skips_text;    /**< The key that opened a screen must not type into it. */
    bool wants_screenshot;
    bool script_ended;
};

static inline bool app_has_menus(const App *app) {
    return !app->options->script && !(app->options->window.offscreen && app->options->destination);
}

static inline bool app_is_in_world(const App *app) { return menus_show_the_world(&app->menus); }

static inline bool app_is_steering(const App *app) {
    return app_is_in_world(app) && !menus_top(&app->menus) && !app->mouse_is_free;
}

/** Waits for all meshes, then draws a frame without presenting it. */
void app_draw_completely(App *app);

/** Draws a frame without presenting it, and takes the screenshot that the player has asked for. */
void app_draw_frame(App *app);

/** Gives each waiting event to the top screen, or else to the player in the world. */
void app_read_input(App *app);

/** Opens the screen that the game calls for: death, a sign's editor, a dialog, or the window of what is open.
 */
void app_open_due_screen(App *app);

/** Tells the window system what the game now wants of it: the mouse, typing and the title. */
void app_claim_devices(App *app);
