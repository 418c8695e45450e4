/** @file
 *  The texture array that blocks and players are drawn from, and which layer shows what.
 */
#pragma once

#include "client/gl/texture.h"
#include "common/content/registry.h"

enum { CRACK_STAGES = 6 };

/** The first layers, which do not depend on the world. Those of a player are grey where they take a dye. */
typedef enum FixedTile {
    TILE_PLACEHOLDER,
    TILE_CLEAR,
    TILE_SKIN,
    TILE_FACE,
    TILE_FRINGE,
    TILE_HAIR_SIDE,
    TILE_HAIR,
    TILE_CLOTH,
    TILE_SHIRT,
    TILE_SLEEVE,
    TILE_BELT,
    TILE_LEATHER,
    TILE_BLOT,
    TILE_CRACKS,
    TILE_FIXED_COUNT = TILE_CRACKS + CRACK_STAGES
} FixedTile;

/** How one face of a block is drawn: its layer and these flags, as shaders/terrain.vert reads them. */
typedef uint16_t TileLook;

enum {
    LOOK_LAYER = 0xfff,
    LOOK_LIQUID = 1 << 12,
    LOOK_SWAYS = 1 << 13,
    LOOK_GLOWS = 1 << 14,
    LOOK_TURNED = 1 << 15
};

typedef struct Tiles {
    GLuint texture;
    const Registry *registry;
    size_t block_count;
    TileLook (*looks)[FACE_COUNT];
} Tiles;

/** Loads the textures of every block. The caller ends with tiles_free(). */
Tiles tiles_load(const Registry *registry);

void tiles_free(Tiles *tiles);

static inline TileLook tiles_look(const Tiles *tiles, Cell cell, Face face) {
    return cell < tiles->block_count ? tiles->looks[cell][face] : TILE_PLACEHOLDER;
}

static inline uint16_t tiles_layer(const Tiles *tiles, Cell cell, Face face) {
    return tiles_look(tiles, cell, face) & LOOK_LAYER;
}
