/** @file
 *  The window and its OpenGL 3.3 context. A process has at most one.
 */
#pragma once

#include "common/base/error.h"

typedef struct Window Window;

typedef struct WindowOptions {
    int width, height;
    bool offscreen; /**< Draws into memory, and needs no display. */
    bool fullscreen;
} WindowOptions;

/** In real pixels, which on a HiDPI screen are more than the window's size. */
typedef struct PixelSize {
    int width, height;
} PixelSize;

/** Returns NULL on failure; the caller ends with window_close(). */
Window *window_open(const WindowOptions *options, Error *error);

void window_close(Window *window);

PixelSize window_pixel_size(const Window *window);

/** Real pixels for each unit of the desktop. */
float window_pixel_density(const Window *window);

/** Shows the frame. With `paced` it waits for the screen's next refresh. */
void window_present(Window *window, bool paced);

void window_set_fullscreen(Window *window, bool fullscreen);

void window_set_title(Window *window, const char *title);

/** Asks the desktop to open a folder, whose path starts at the root. Returns false if there is no desktop. */
bool window_show_folder(const char *path);
