/** @file
 *  The view of one frame. The GPU sees only floats relative to the eyes, so the picture is as steady far
 *  from the origin as near it.
 */
#pragma once

#include "client/gl/program.h"
#include "client/platform/window.h"
#include "common/world/coords.h"

#include <cglm/cglm.h>

typedef struct Camera {
    Vec3 eyes;
    double yaw, pitch, roll, field_of_view; /**< Degrees; the field is the vertical one. */
    PixelSize size;
    float view_distance;
    bool under_water, in_lava; /**< The first holds under any liquid, and the second under one that shines. */
    vec3 murk;                 /**< The colour of its depths. */
    float thickness;           /**< From 0 for water to 1 for lava. */

    /* Set by camera_prepare(). */
    mat4 view_projection;
    vec4 frustum[6];
} Camera;

void camera_prepare(Camera *camera);

/** Like camera_prepare(), for what lies between other distances than the chunks. */
void camera_set_planes(Camera *camera, double nearest, double farthest);

/** Writes a point relative to the eyes. */
void camera_relative(const Camera *camera, Vec3 point, vec3 out);

/** True if some of a box, from its lowest corner, may be on screen. */
bool camera_sees(Camera *camera, Vec3 corner, Vec3 size);

/** Finds a point's pixel, counted from the top left. Returns false if it is behind the eyes. */
bool camera_project(Camera *camera, Vec3 point, float *x, float *y);
