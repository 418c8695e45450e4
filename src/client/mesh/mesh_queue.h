/** @file
 *  Keeps meshes in step with a client's world. They are made on the light's thread, right after the light,
 *  nearest first.
 */
#pragma once

#include "client/light/lighting.h"
#include "client/mesh/mesher.h"

typedef struct MeshQueue MeshQueue;

/** The cells whose faces a quad shows. */
static inline LocalBox quad_cells(Quad quad) {
    LocalBox cells = {quad_origin(quad), quad_origin(quad)};
    int across = (int)quad_face(quad) / 2, wider = quad_width(quad) - 1, higher = quad_height(quad) - 1;
    cells.max.x = (uint8_t)(cells.max.x + (across == 0 ? 0 : wider));
    cells.max.y = (uint8_t)(cells.max.y + (across == 1 ? 0 : higher));
    cells.max.z = (uint8_t)(cells.max.z + (across == 0 ? wider : across == 1 ? higher : 0));
    return cells;
}

/** A chunk's new mesh. One with no quads means that there is nothing to draw there. Every chunk gets a
 * result when it is first ready, even one of air, and another when it has gone. */
typedef struct MeshResult {
    ChunkPos pos;
    Mesh mesh;
    bool is_held;     /**< False for a chunk that has gone. */
    LocalBox bounds;  /**< The cells that have a face. */
    uint32_t *shapes; /**< If the style asks for them: each Quad.shape up to the end of LAYER_INNER. */
} MeshResult;

/** How meshes are made ready for a renderer, so that its own thread need not read them. */
typedef struct MeshStyle {
    uint16_t (
        *looks)[FACE_COUNT]; /**< By cell and face, what replaces Quad.cell. Beyond the table it is 0. */
    size_t look_count;
    bool wants_shapes;
} MeshStyle;

typedef struct MeshView {
    Vec3 viewer;
    int view_distance; /**< A chunk is held back while a neighbour within this is still to come. */
    bool smooth;
} MeshView;

/** Makes the world's Lighting too: see lighting_create(). The caller frees both with mesh_queue_destroy(). */
MeshQueue *mesh_queue_create(ClientWorld *world);

void mesh_queue_destroy(MeshQueue *queue);

/** Takes the looks over. Call it at most once, right after mesh_queue_create(). */
void mesh_queue_set_style(MeshQueue *queue, MeshStyle style);

Lighting *mesh_queue_lighting(MeshQueue *queue);

/** Hands over what has changed, and waits up to `seconds` for every chunk that can be meshed. */
void mesh_queue_update(MeshQueue *queue, MeshView view, double seconds);

/** Takes the oldest result. The caller frees its quads and its shapes. */
bool mesh_queue_take(MeshQueue *queue, MeshResult *result);
