/** @file
 *  One channel's light along one face of a chunk, which is all that the chunk beyond needs to know of it.
 */
#pragma once

#include "client/game/held_chunk.h"

enum { LEVEL_BITS = 4 };

/** Laid out like a slice of a CellMask, once for each bit of the level. */
typedef struct LightEdge {
    Plane bits[LEVEL_BITS];
} LightEdge;

/** Sky light in the layer at `y`, for where no chunk is held. NULL is a height of 0. */
void light_edge_of_sky(LightEdge *edge, const SkyHeights *sky, int32_t y);

/** Takes out the light that the partly closed cells of a chunk keep from leaving by `face`. */
void light_edge_shut(LightEdge *edge, const HeldChunk *held, int face, const Registry *registry);

/** The chunk_around_index() bits of those that touch a cell in which two edges at `face` differ. */
uint32_t light_edge_compare(const LightEdge *a, const LightEdge *b, int face);

/** False if a chunk whose own edge is `within` certainly keeps its light when the edge that faces it changes.
 *  `falls` says that light may come in at no cost. */
bool light_edge_change_matters(const LightEdge *before, const LightEdge *after, const LightEdge *within,
                               const uint32_t *opaque, bool falls);

/** The faces by which light cannot leave a block. A lamp shines through its own. */
static inline unsigned light_kept_in(const BlockType *type) {
    return block_shines(type) ? 0 : (unsigned)block_closed_faces(type);
}
