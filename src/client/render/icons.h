/** @file
 *  Small pictures of blocks and items for the interface: solid shapes from a corner, and thin ones flat.
 */
#pragma once

#include "client/render/tiles.h"

/** A textured parallelogram. Places run from -0.5 to 0.5 around the icon's centre, with y downward. */
typedef struct IconPatch {
    float x, y, across[2], down[2]; /**< A corner, and the sides that leave it across and down the texture. */
    float u, v, width, height;      /**< The part of the tile, from 0 to 1. */
    uint16_t layer;
    Rgba tint;
} IconPatch;

/** Back to front. */
typedef struct Icon {
    int count;
    IconPatch patches[3 * SHAPE_BOXES_MAX];
} Icon;

Icon icon_of(const Tiles *tiles, Cell cell);

/** Its own icon, or the block that it places, or the placeholder if no mod defines it. */
Icon icon_of_item(const Tiles *tiles, ItemId item);

/** True if a block is best shown as its flat texture, in an icon or in a hand. */
bool icon_is_flat(const BlockType *type);

/** The boxes that show any other block best. */
ShapeBoxes icon_boxes(const BlockType *type);
