/** @file
 *  The block `Frame` of shaders/atmosphere.glsl, which every program of the scene reads.
 */
#pragma once

#include "client/render/camera.h"
#include "client/render/daylight.h"

/** All that one frame is drawn from. */
typedef struct Frame {
    Camera camera;
    Daylight daylight;
    double seconds;       /**< Drives waves and wind. */
    float exposure;       /**< How much sky light the eyes are used to, from 0 to 1. */
    float plant_distance; /**< Plants farther away are not drawn. */
    float land_distance;  /**< Where haze has hidden all. */
    bool shadows;
    mat4 shadow_projection;
    float shadow_texel, shadow_distance; /**< In blocks. Shadows fade out before the second. */
} Frame;

/** Loads a program that includes shaders/atmosphere.glsl, and binds its block. `variants`
 *  are names to define, with spaces between. Returns 0 on failure. */
GLuint frame_program_load(const char *vertex_file, const char *fragment_file, const char *variants,
                          Error *error);

/** Fills `buffer`, and has all those programs read from it. */
void frame_uniforms_upload(GLuint buffer, Frame *frame);
