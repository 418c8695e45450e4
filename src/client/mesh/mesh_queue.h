/** @file
 *  Keeps meshes in step with a client's world. They are made on the light's thread, right after the light,
 *  nearest first.
 */
#pragma once

#include "client/light/lighting.h"
#include "client/mesh/mesher.h"

typedef struct MeshQueue MeshQueue;

/** A chunk's new mesh. One with no quads means that there is nothing to draw there. Every chunk gets a
 * result when it is first ready, even one of air, and another when it has gone. */
typedef struct MeshResult {
    ChunkPos pos;
    Mesh mesh;
    bool is_held; /**< False for a chunk that has gone. */
} MeshResult;

typedef struct MeshView {
    Vec3 viewer;
    int view_distance; /**< A chunk is held back while a neighbour within this is still to come. */
    bool smooth;
} MeshView;

/** Makes the world's Lighting too: see lighting_create(). The caller frees both with mesh_queue_destroy(). */
MeshQueue *mesh_queue_create(ClientWorld *world);

void mesh_queue_destroy(MeshQueue *queue);

Lighting *mesh_queue_lighting(MeshQueue *queue);

/** Hands over what has changed, and waits up to `seconds` for every chunk that can be meshed. */
void mesh_queue_update(MeshQueue *queue, MeshView view, double seconds);

/** Takes the oldest result. The caller frees its quads. */
bool mesh_queue_take(MeshQueue *queue, MeshResult *result);
