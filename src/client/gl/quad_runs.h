/** @file
 *  Draws many runs of quads in one call. There are no vertex attributes: a shader finds its quad at
 *  `gl_VertexID / 4`.
 */
#pragma once

#include "common/base/memory.h"

#include <epoxy/gl.h>

/** The two triangles of a quad. */
static const uint8_t QUAD_CORNERS[6] = {0, 1, 2, 2, 1, 3};

typedef struct QuadRuns {
    GLuint vertex_array, indices;
    ARRAY(GLsizei) counts;
    ARRAY(GLint) first_vertices;
    ARRAY(const void *) offsets;
} QuadRuns;

/** The caller ends with quad_runs_free(). */
QuadRuns quad_runs_create(void);

void quad_runs_free(QuadRuns *runs);

void quad_runs_add(QuadRuns *runs, uint32_t first, uint32_t count);

/** Draws what has been added, if anything, and forgets it. */
void quad_runs_draw(QuadRuns *runs, GLuint program);
