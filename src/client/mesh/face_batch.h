/** @file
 *  Visible faces that look the same way, in the order of a CellMask's bits. Each property has an array of its
 *  own, so that one instruction works on many faces.
 */
#pragma once

#include "client/game/held_chunk.h"

enum {
    /** A batch is worked on once it has this many. All of it then stays in the nearest cache. */
    BATCH_FACES = 384,
    BATCH_GROUP = 32,
    /** For two more rows, and for loops that run on to the end of a group. */
    BATCH_ROOM = BATCH_FACES + 2 * CHUNK_EDGE + BATCH_GROUP,
};

typedef struct FaceBatch {
    _Alignas(16) uint16_t places[BATCH_ROOM]; /**< Slice, row and bit, five bits each. */
    uint16_t cells[BATCH_ROOM];               /**< By cell_index(). */
    uint16_t kinds[BATCH_ROOM];               /**< Palette indices. */
    uint16_t depths[BATCH_ROOM];              /**< As in a Quad. */
    uint16_t light[4][BATCH_ROOM];            /**< By corner. Without smooth light, only the first. */
    int count;
} FaceBatch;

/** The count, rounded up. What lies beyond the faces is left from earlier ones. */
static inline int face_batch_padded(const FaceBatch *batch) {
    return (batch->count + BATCH_GROUP - 1) & -BATCH_GROUP;
}
