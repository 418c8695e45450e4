/** @file
 *  Draws the chunks: culled by distance, frustum and face direction, in one call for each pass.
 */
#pragma once

#include "client/render/camera.h"
#include "client/render/chunk_models.h"

typedef struct Terrain Terrain;

/** Returns NULL on failure; the caller ends with terrain_destroy(). */
Terrain *terrain_create(Error *error);

void terrain_destroy(Terrain *terrain);

ChunkModels *terrain_models(Terrain *terrain);

/** Starts a frame, and draws all that writes depth, nearest first. */
void terrain_draw_solid(Terrain *terrain, Camera *camera);

/** Blends in the rest, farthest first. */
void terrain_draw_translucent(Terrain *terrain, const Camera *camera);

/** Counts the quads of the last frame. */
size_t terrain_quads_drawn(const Terrain *terrain);
