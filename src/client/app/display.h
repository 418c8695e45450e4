/** @file
 *  Everything that puts the game on the screen: the window, the scene and the canvas over it.
 */
#pragma once

#include "client/ui/hud.h"

/** How the world is shown, beyond the settings that are saved. Switches are 0 or 1. */
typedef struct ViewChoices {
    int hud, hand, debug;
    int camera; /**< A Perspective. */
} ViewChoices;

/** Lets a script set them. */
extern const SettingTable VIEW_CHOICE_TABLE;

typedef struct Display {
    Window *window;
    Scene *scene;
    Canvas *canvas;
    const Preferences *preferences;
    ViewChoices view;
    bool in_software;
    float zoom;
    double drawn_at, frame_ms;
} Display;

/** The caller ends with display_close(), even after a failure. */
bool display_open(Display *display, const WindowOptions *options, const Preferences *preferences,
                  Error *error);

void display_close(Display *display);

/** Has a client ask for the far land that the settings call for. It costs nothing if that is no change. */
void display_ask_for_far_view(const Display *display, Client *client);

/** Brings meshes up to date. With `completely` it waits for them; otherwise it takes what is ready. */
void display_refresh(Display *display, bool completely);

/** Draws the world. `controller` is NULL for one with no player's hand or aim in it. */
void display_draw_world(Display *display, const Controller *controller);

/** Starts the canvas afresh at the window's size. */
void display_begin_canvas(Display *display);

/** Shows the frame, and times it. */
void display_present(Display *display, bool paced);

/** Saves the frame that has just been drawn, shrunk to `width` unless that is 0. */
bool display_save(const Display *display, const char *path, int width, Error *error);
