/** @file
 *  The two atlases that all is drawn from, and which tile shows what. One holds the blocks, and the other the
 *  props: players, items and creatures. Shaders find a tile by its number in a table: see shaders/tiles.glsl.
 */
#pragma once

#include "client/game/asset_store.h"
#include "client/gl/arena.h"
#include "client/gl/atlas.h"
#include "common/content/registry.h"

enum { CRACK_STAGES = 6 };

/** The tiles that do not depend on the world. Those of a player are grey where they take a dye. */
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
    TILE_PLATE,
    TILE_HELMET_FRONT,
    TILE_HELMET_SIDE,
    TILE_CUIRASS,
    TILE_BLOT,
    TILE_CRACKS,
    TILE_FIXED_END = TILE_CRACKS + CRACK_STAGES
} FixedTile;

/** How one face of a block is drawn, as shaders/terrain.vert reads it: a layer and these flags; or where the
 *  blocks' atlas is packed, the number of a tile whose entry in the table has both. */
typedef uint16_t TileLook;

enum {
    LOOK_FLAGS_SHIFT = 12,
    LOOK_LIQUID = 1 << 12,
    LOOK_SWAYS = 1 << 13, /**< On a block's own boxes, half a turn. */
    LOOK_GLOWS = 1 << 14,
    LOOK_TURNED = 1 << 15 /**< There, a quarter. */
};

typedef struct Tile {
    int edge;    /**< In pixels. */
    Rgba colour; /**< The mean. */
} Tile;

typedef struct BlockTiles {
    TileLook looks[FACE_COUNT];
    uint16_t stills[FACE_COUNT]; /**< Tiles that stay at the first frame. */
} BlockTiles;

/** Frames take turns in one spot of the atlas, so no shader and no mesh knows of them. */
typedef struct TileAnimation {
    AtlasSpot spot;
    uint16_t frame_ms;
    int shown;
    Rgba *chains;
} TileAnimation;

typedef struct Tiles {
    Atlas blocks, props;
    Arena table;
    ARRAY(Tile) all;
    ARRAY(TileAnimation) animations;
    size_t next_animation;
    bool has_boxes; /**< Some block has SHAPE_BOXES. */

    const Registry *registry;
    size_t block_count, item_count;
    BlockTiles *by_cell;
    uint16_t *icons;
    uint16_t (*skins)[MODEL_TEXTURES_MAX]; /**< By creature, the tile of each of its model's textures. */
} Tiles;

/** Loads the textures of every block, item and creature. The caller ends with tiles_free(). */
Tiles tiles_load(const Registry *registry, const AssetStore *assets);

void tiles_free(Tiles *tiles);

/** Shows the frames that are due. If very many are, some wait for the next call. */
void tiles_animate(Tiles *tiles, double seconds);

static inline TileLook tiles_look(const Tiles *tiles, Cell cell, Face face) {
    return cell < tiles->block_count ? tiles->by_cell[cell].looks[face] : TILE_PLACEHOLDER;
}

/** The tile of a face, for all but the land itself. */
static inline uint16_t tiles_layer(const Tiles *tiles, Cell cell, Face face) {
    return cell < tiles->block_count ? tiles->by_cell[cell].stills[face] : TILE_PLACEHOLDER;
}

/** The mean colour of a block's top. */
static inline Rgba tiles_colour(const Tiles *tiles, Cell cell) {
    return tiles->all.count ? tiles->all.items[tiles_layer(tiles, cell, FACE_TOP)].colour : (Rgba){0};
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
