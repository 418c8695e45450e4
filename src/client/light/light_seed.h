/** @file
 *  Gives a whole chunk its first light in a few sweeps, and leaves the flow only what goes round corners.
 */
#pragma once

#include "client/light/light_flow.h"

/** Makes the grid of a chunk that has none, and joins it to its neighbours'. The flow must then settle. */
void light_seed(LightFlow *flow, LitChunk *chunk);

/** Doubts the cells next door that may have had their light from this chunk, or from the sky in its place. */
void light_seed_doubt_neighbours(LightFlow *flow, const LitChunk *chunk);
