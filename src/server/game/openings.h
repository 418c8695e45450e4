/** @file
 *  Where sight can pass through a chunk. Its cells that are not opaque fall into hollows, which do not touch
 *  each other within the chunk. A line of sight that enters by one hollow can leave only by the same.
 */
#pragma once

#include "common/world/chunk.h"

/** Any further hollows count as part of the last. */
enum { HOLLOWS_MAX = 8 };

typedef struct Hollow {
    /** By Face, a bit for each square of 4 by 4 cells in which it is open. Opposite faces are laid out alike.
     */
    uint64_t faces[FACE_COUNT];
    uint64_t rooms; /**< A bit for each cube of 8 cells that it reaches into: see openings_room(). */
} Hollow;

/** A hollow that touches no face is left out. The owner calls openings_free(). */
typedef struct Openings {
    int count;
    const Hollow *hollows;
} Openings;

/** Those of a chunk with nothing opaque in it. */
extern const Openings OPEN_AIR;

Openings openings_find(const Chunk *chunk, const Registry *registry);

void openings_free(Openings *openings);

/** True if `inner` lets no sight pass that `outer` does not. */
bool openings_include(const Openings *outer, const Openings *inner);

/** The bit of Hollow.rooms for a cell. */
static inline uint64_t openings_room(LocalPos pos) {
    return (uint64_t)1 << (pos.y / 8 * 16 + pos.z / 8 * 4 + pos.x / 8);
}
