/** @file
 *  Everything that puts a client on the screen: window, meshes, scene and overlay.
 */
#pragma once

#include "client/render/scene.h"
#include "client/ui/hud.h"

typedef struct Display {
    Window *window;
    Scene *scene;
    Canvas *canvas;
    SceneOptions options;
    double drawn_at, frame_ms;
} Display;

/** The caller ends with display_close(), even after a failure. */
bool display_open(Display *display, const WindowOptions *options, Error *error);

/** Must come before the client that it shows is destroyed. */
void display_close(Display *display);

/** Shows this client from now on. It must not have been updated yet. */
void display_attach(Display *display, Client *client);

/** Brings meshes up to date. With `completely` it waits for them; otherwise it takes what is ready. */
void display_refresh(Display *display, const Client *client, bool completely);

/** Draws a frame, without presenting it. */
void display_draw(Display *display, const Client *client, const Controller *controller, bool shows_keys);

/** Saves the frame that has just been drawn. */
bool display_save(const Display *display, const char *path, Error *error);
