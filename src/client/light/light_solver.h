/** @file
 *  Works out one channel of one chunk from its cells and the light around it. This is the one rule of light:
 *
 *  Each step to the next cell costs a level, and tinted blocks take more of each colour. Nothing crosses a
 *  closed face. Sky light on its way down is spared: from LIGHT_OPEN_SHADE up in air, at just that level in
 *  foliage, and at every other step in a liquid. No step gains, and only steps down are free, so light never
 *  feeds itself.
 */
#pragma once

#include "client/light/light_grid.h"

/** Leaves dim the sun to this level however thick they are, so that a wood stays light. */
enum { LIGHT_OPEN_SHADE = 12 };

/** Working memory for one thread. */
typedef struct LightSolver LightSolver;

/** The caller frees it with free(). */
LightSolver *light_solver_create(const Registry *registry);

/** `edges` holds the light that leaves each neighbour toward the chunk. The result lasts until the same
 * channel is next solved. */
const LightLevels *light_solve(LightSolver *solver, const HeldChunk *held, int channel,
                               const LightEdge *const edges[FACE_COUNT]);
