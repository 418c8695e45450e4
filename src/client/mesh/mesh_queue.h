/** @file
 *  Keeps meshes in step with a client's world: stale chunks go to workers, nearest first, and a result
 *  that a newer one has overtaken is dropped.
 */
#pragma once

#include "client/game/client_world.h"
#include "client/mesh/mesher.h"

typedef struct MeshQueue MeshQueue;

/** A chunk's new mesh. One with no quads means that there is nothing to draw there any more. */
typedef struct MeshResult {
    ChunkPos pos;
    Mesh mesh;
} MeshResult;

/** `world` must be empty so far, and outlive the queue. The caller frees it with mesh_queue_destroy(). */
MeshQueue *mesh_queue_create(ClientWorld *world);

void mesh_queue_destroy(MeshQueue *queue);

/** Collects finished meshes and starts new ones. Never waits. A chunk is held back while a neighbour
 *  within `view_distance` of `viewer` is still to come. */
void mesh_queue_update(MeshQueue *queue, Vec3 viewer, int view_distance);

/** Like mesh_queue_update(), but waits until every chunk that can be meshed is. */
void mesh_queue_finish(MeshQueue *queue, Vec3 viewer, int view_distance);

/** Takes the oldest result. The caller frees its quads. */
bool mesh_queue_take(MeshQueue *queue, MeshResult *result);
