/** @file
 *  The shadow map: the depth of what is near the player, as the sun or the moon sees it.
 */
#pragma once

#include "client/render/frame_uniforms.h"

/** All zero is ready, and takes no memory until it is used. The owner calls shadows_free(). */
typedef struct Shadows {
    GLuint texture, framebuffer;
    int edge;
    /* The texels are laid out from here, so that edges do not crawl as the player moves. */
    Vec3 anchor;
    vec3 direction;
} Shadows;

void shadows_free(Shadows *shadows);

/** Sets the frame's figures for shadows. `coarse` is for a slow renderer. */
void shadows_aim(Shadows *shadows, Frame *frame, bool coarse);

/** Directs drawing into the empty map. */
void shadows_begin(const Shadows *shadows);
