/** @file
 *  The texture array that blocks and players are drawn from, and which layer shows what.
 */
#pragma once

#include "client/gl/texture.h"
#include "common/content/registry.h"

/** The first layers, which do not depend on the world. */
typedef enum FixedTile {
    TILE_PLACEHOLDER,
    TILE_FACE,
    TILE_HEAD_SIDE,
    TILE_HAIR,
    TILE_SHIRT,
    TILE_SLEEVE,
    TILE_TROUSERS,
    TILE_FIXED_COUNT
} FixedTile;

typedef struct Tiles {
    GLuint texture;
    const Registry *registry;
    size_t block_count;
    uint16_t (*layers)[FACE_COUNT];
} Tiles;

/** Loads the textures of every block. The caller ends with tiles_free(). */
Tiles tiles_load(const Registry *registry);

void tiles_free(Tiles *tiles);

static inline uint16_t tiles_layer(const Tiles *tiles, Cell cell, Face face) {
    return cell < tiles->block_count ? tiles->layers[cell][face] : TILE_PLACEHOLDER;
}
