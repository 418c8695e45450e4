/** @file
 *  Draws what is behind the land: the sky's colour, sun, moon, stars and clouds.
 */
#pragma once

#include "client/render/frame_uniforms.h"

typedef struct Sky {
    GLuint day_program, night_program, clouds, vertex_array;
} Sky;

/** The caller ends with sky_close(), even after a failure. */
bool sky_open(Sky *sky, Error *error);

void sky_close(Sky *sky);

/** Fills the pixels that have no depth yet. */
void sky_draw(const Sky *sky, Frame *frame);
