/** @file
 *  Picks the quads of a frame that are worth a software renderer's time. Its thread goes through the chunks
 *  from front to back, while the owner draws what it has picked so far.
 */
#pragma once

#include "client/render/camera.h"
#include "client/render/chunk_models.h"
#include "client/render/occlusion.h"

/** In a chunk beyond this the holes in leaves are too small to miss, and leaves are drawn as opaque. */
enum { FOLIAGE_DETAIL_DISTANCE = 24 };

typedef struct Sieve Sieve;

/** Each is drawn by a program of its own. */
typedef enum Heap { HEAP_NEAR, HEAP_HOLED, HEAP_DISTANT, HEAP_COUNT } Heap;

/** A chunk in the frustum, and how it is to be drawn. */
typedef struct Visible {
    ChunkModel *model;
    double distance;
    int chunk_steps; /**< From the eyes' chunk, summed over the axes: an exact order from front to back. */
    unsigned faces;  /**< A bit for each Face that can look toward the eyes. */
    bool plugged, is_distant, has_holes;
    bool hidden; /**< Set by the sieve if nothing in it shows. */
} Visible;

/** The corners of triangles, numbered as shaders/terrain.vert reads them. */
typedef struct Picks {
    const uint32_t *indices[HEAP_COUNT];
    size_t counts[HEAP_COUNT];
    size_t quads;  /**< How many they belong to. */
    size_t chunks; /**< How many are done in all. */
} Picks;

/** The caller ends with sieve_destroy(). */
Sieve *sieve_create(void);

void sieve_destroy(Sieve *sieve);

/** Starts on the opaque blocks and the foliage of chunks that are in order from front to back. Neither they,
 *  their models nor the camera may change until all have been awaited. */
void sieve_start(Sieve *sieve, Camera *camera, Visible *chunks, size_t count);

/** Waits until at least so many chunks are done, and returns what has been picked since the last call. */
Picks sieve_await(Sieve *sieve, size_t chunks);

/** The depth of all the chunks, once they have been awaited. There must have been some. */
const Occlusion *sieve_occlusion(const Sieve *sieve);
