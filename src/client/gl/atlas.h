/** @file
 *  Any number of square tiles in one texture array, of which OpenGL promises only 256 layers.
 *
 *  A few tiles of like size get a layer each. Otherwise they are packed, each at its own size. Edges are
 *  powers of two and a tile lies at a multiple of its edge, so no mipmap mixes two of them;
 * shaders/tiles.glsl does the repeating, and stops at the level where the tile is one texel.
 */
#pragma once

#include "client/gl/texture.h"

enum {
    TILE_EDGE_MIN = 16,
    TILE_EDGE_MAX = 256,
    ATLAS_TILES_MAX = 1 << 16,
    ATLAS_TEXELS_MAX = 32 << 20, /**< Of all frames of all tiles, without their mipmaps. */
};

typedef struct AtlasSpot {
    int edge, frames; /**< What the tile would like, and after atlas_plan() what it gets. */
    int x, y, layer;
} AtlasSpot;

/** The owner deletes `texture`. */
typedef struct Atlas {
    int edge, layers;
    bool packed; /**< Otherwise the n-th tile is all of the n-th layer. */
    TextureUnit unit;
    GLuint texture;
} Atlas;

/** The driver's limit, or less if the variable HEWN_TEXTURE_LAYERS says so. */
int atlas_layer_limit(void);

/** Places 1 to ATLAS_TILES_MAX tiles. Where they need too much memory, the largest shrink. */
Atlas atlas_plan(AtlasSpot *spots, size_t count, int layer_limit);

/** Makes the texture for a plan. */
void atlas_open(Atlas *atlas, TextureUnit unit);

/** Counts the texels of a tile with all its mipmaps. */
static inline size_t atlas_chain_size(int edge) { return ((size_t)edge * (size_t)edge * 4 - 1) / 3; }

/** Fills in the mipmaps that follow a tile's own texels. */
void atlas_finish_chain(Rgba *chain, int edge);

void atlas_put(const Atlas *atlas, AtlasSpot spot, const Rgba *chain);
