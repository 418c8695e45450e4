/** @file
 *  Draws the chunks: culled by distance, frustum and face direction, in one call for each pass.
 */
#pragma once

#include "client/render/chunk_models.h"
#include "client/render/frame_uniforms.h"

typedef struct Terrain Terrain;

/** Returns NULL on failure; the caller ends with terrain_destroy(). */
Terrain *terrain_create(Error *error);

void terrain_destroy(Terrain *terrain);

ChunkModels *terrain_models(Terrain *terrain);

/** Draws what casts a shadow into the frame's shadow map. */
void terrain_draw_casters(Terrain *terrain, Frame *frame);

/** Draws all that writes depth, nearest first. */
void terrain_draw_solid(Terrain *terrain, Frame *frame);

/** Blends in the rest, farthest first. It follows terrain_draw_solid(). */
void terrain_draw_translucent(Terrain *terrain, const Frame *frame);

/** Counts the quads of the last frame, leaving out those for shadows. */
size_t terrain_quads_drawn(const Terrain *terrain);
