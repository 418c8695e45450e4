/** @file
 *  A multisampled picture to draw into, which can change from one frame to the next as a window's cannot.
 */
#pragma once

#include "client/platform/window.h"

#include <epoxy/gl.h>

/** All zero is ready. The owner calls target_free(). */
typedef struct Target {
    PixelSize size;
    int samples;
    GLuint sampled, resolved, buffers[3];
} Target;

void target_free(Target *target);

/** Directs drawing to the target, or with fewer than 2 samples straight to the window. */
void target_begin(Target *target, PixelSize size, int samples);

/** Copies the picture to the window, and directs drawing there. */
void target_end(const Target *target);
