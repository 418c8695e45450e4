/** @file
 *  Draws the chunks: culled by distance, frustum and face direction, in one call for each pass.
 */
#pragma once

#include "client/render/chunk_models.h"
#include "client/render/frame_uniforms.h"
#include "client/render/occlusion.h"

typedef struct Terrain Terrain;

/** Returns NULL on failure; the caller ends with terrain_destroy(). */
Terrain *terrain_create(Error *error);

void terrain_destroy(Terrain *terrain);

/** Has the next frames draw from these tiles. A world pays for packed tiles and for boxes only if it has
 * them. */
void terrain_use_tiles(Terrain *terrain, const Tiles *tiles);

ChunkModels *terrain_models(Terrain *terrain);

/** Draws what casts a shadow into the frame's shadow map. */
void terrain_draw_casters(Terrain *terrain, Frame *frame);

/** Is told, before the chunks are all drawn, what they will hide; or NULL if that is not worked out, as on a
 *  graphics card. */
typedef struct OcclusionListener {
    void (*hear)(void *context, const Occlusion *occlusion);
    void *context;
} OcclusionListener;

/** Draws all that writes depth, nearest first. */
void terrain_draw_solid(Terrain *terrain, Frame *frame, OcclusionListener listener);

/** Blends in the rest, farthest first. It follows terrain_draw_solid(). */
void terrain_draw_translucent(Terrain *terrain, const Frame *frame);

/** Counts the quads of the last frame, leaving out those for shadows. */
size_t terrain_quads_drawn(const Terrain *terrain);
