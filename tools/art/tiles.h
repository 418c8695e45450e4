/** @file
 *  The textures of blocks and the icons of items.
 */
#pragma once

#include "motifs.h"

typedef struct TileArt {
    const char *name; /**< Of the file, without ".png". */
    const Motif *motif;
    /** What the motif draws in a ramp that is NULL is left out, so one drawing can make two layers. */
    const Ramp *ramp, *accent, *trim;
    const char *under; /**< The name of a texture that shows through the motif's holes, or NULL. */
    uint8_t sheerness; /**< How much of what lies behind the block shows, up to 255. */
    bool outlined;     /**< A dark line runs round it, so that it stands out from any background. */
} TileArt;

/** Ends with a zeroed row. */
extern const TileArt TILE_ART[];

Rgba tile_art_pixel(const TileArt *art, int x, int y);
