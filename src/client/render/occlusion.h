/** @file
 *  Finds the quads that own a pixel, by drawing only their depth on the processor. That costs a small share
 *  of what a software renderer spends on a quad, and in a wood most quads own none. It calls no OpenGL.
 *
 *  Places count from the eyes. Only the centres of pixels are sampled, so it does not hold with MSAA.
 */
#pragma once

#include "client/mesh/quad.h"
#include "client/platform/window.h"

#include <cglm/cglm.h>

typedef struct Occlusion Occlusion;

/** A quad that shows. shaders/terrain.vert cuts it into two triangles, of which the first has its lower edge.
 */
typedef struct Shown {
    uint32_t number;
    unsigned halves; /**< A bit for each triangle that may own a pixel. */
} Shown;

enum { BOTH_HALVES = 3 };

/** The caller frees it with occlusion_destroy(). */
Occlusion *occlusion_create(void);

void occlusion_destroy(Occlusion *occlusion);

/** Starts an empty picture. The matrix is a perspective from the origin. */
void occlusion_begin(Occlusion *occlusion, mat4 view_projection, PixelSize size);

/** False only if all of a box is behind what has been added, or off the screen. */
bool occlusion_sees_box(const Occlusion *occlusion, const vec3 low, const vec3 high);

/** Draws opaque quads that look one way, from their Quad.shape and the corner of their chunk. They are
 *  numbered from `first_number`. */
void occlusion_add(Occlusion *occlusion, const vec3 corner, Face face, const uint32_t *shapes, uint32_t count,
                   uint32_t first_number);

/** Of the quads added since the last call, lists those that show. Whatever is added later should lie behind
 *  them, or some are listed in vain. The list lasts until more are added. */
const Shown *occlusion_collect(Occlusion *occlusion, size_t *count);
