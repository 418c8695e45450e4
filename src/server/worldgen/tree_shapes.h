/** @file
 *  Draws one tree or boulder.
 */
#pragma once

#include "common/base/random.h"
#include "common/world/chunk.h"
#include "server/worldgen/draft.h"

/** Nothing is drawn higher than this above the top of the trunk. */
enum { CROWN_HEIGHT_MAX = 5 };

typedef struct Sapling {
    const Tree *kind;
    BlockPos root; /**< The cell above the ground, from the chunk's corner. It may lie outside the chunk. */
    int height;
    Random random; /**< Decides the rest of its shape, alike in every chunk. */
} Sapling;

/** Draws the part that lies in the chunk. */
void tree_draw(Draft *draft, Sapling sapling);

#define TREE_MODEL_ROOT ((LocalPos){{CHUNK_EDGE / 2, 2, CHUNK_EDGE / 2}})

/** Returns a chunk of air with one whole tree in it, which is not TREE_FALLEN. The caller frees it with
 *  chunk_destroy(). */
Chunk *tree_model(const Tree *kind, Random random);
