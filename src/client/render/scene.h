/** @file
 *  Draws the world as one client sees it.
 */
#pragma once

#include "client/game/client.h"
#include "client/render/terrain.h"

typedef struct Scene {
    Terrain *terrain;
    Tiles tiles; /**< Loaded once the server has sent its blocks. */
    GLuint sky_program, box_program, clouds, empty_vertex_array;
} Scene;

/** Loads shaders and textures. Returns NULL on failure; the caller ends with scene_destroy(). */
Scene *scene_create(Error *error);

void scene_destroy(Scene *scene);

/** Moves finished meshes to the GPU, for about `budget_seconds` at most. */
void scene_upload(Scene *scene, const Client *client, MeshQueue *meshes, double budget_seconds);

/** Draws a frame. `aimed` is the block to outline, or NULL. */
void scene_draw(Scene *scene, Camera *camera, const Client *client, const BlockPos *aimed);
