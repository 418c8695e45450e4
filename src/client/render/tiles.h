/** @file
 *  The two texture arrays that all is drawn from, and which layer shows what. One holds the blocks, and the
 *  other the props: players, items and creatures. OpenGL promises each only 256 layers.
 */
#pragma once

#include "client/gl/texture.h"
#include "common/content/registry.h"

enum { CRACK_STAGES = 6 };

/** The layers that do not depend on the world. Those of a player are grey where they take a dye. */
typedef enum FixedTile {
    TILE_PLACEHOLDER,
    TILE_PROPS = 0x1000, /**< The layers of the second array count from here: see shaders/tiles.glsl. */
    TILE_CLEAR = TILE_PROPS,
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
    TILE_PLATE,
    TILE_HELMET_FRONT,
    TILE_HELMET_SIDE,
    TILE_CUIRASS,
    TILE_BLOT,
    TILE_CRACKS,
    TILE_FIXED_END = TILE_CRACKS + CRACK_STAGES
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
    GLuint blocks, props;
    int block_edge, prop_edge; /**< In pixels. */
    const Registry *registry;
    size_t block_count, item_count;
    TileLook (*looks)[FACE_COUNT];
    uint16_t *icons;
    uint16_t (*skins)[MODEL_TEXTURES_MAX]; /**< By creature, the layer of each of its model's textures. */
} Tiles;

/** Loads the textures of every block, item and creature. The caller ends with tiles_free(). */
Tiles tiles_load(const Registry *registry);

void tiles_free(Tiles *tiles);

static inline TileLook tiles_look(const Tiles *tiles, Cell cell, Face face) {
    return cell < tiles->block_count ? tiles->looks[cell][face] : TILE_PLACEHOLDER;
}

static inline uint16_t tiles_layer(const Tiles *tiles, Cell cell, Face face) {
    return tiles_look(tiles, cell, face) & LOOK_LAYER;
}

/** The block that an item looks like, or air if it looks like its tiles_icon(). */
static inline Cell tiles_item_block(const Tiles *tiles, ItemId item) {
    const ItemType *type = catalog_item(&tiles->registry->catalog, item);
    return type->missing || *type->icon ? CELL_AIR : type->places;
}

/** An item's icon, with its tint and overlay. An item that joins the catalog during play has no mod, and so
 *  gets the placeholder. */
static inline uint16_t tiles_icon(const Tiles *tiles, ItemId item) {
    return item < tiles->item_count ? tiles->icons[item] : TILE_PLACEHOLDER;
}
