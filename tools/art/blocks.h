/** @file
 *  The textures of blocks.
 */
#pragma once

#include "motifs.h"

typedef struct BlockArt {
    const char *name; /**< Of the file, without ".png". */
    const Motif *motif;
    const Ramp *ramp, *accent;
    const char *under; /**< The name of a texture that shows through the motif's holes, or NULL. */
    uint8_t sheerness; /**< How much of what lies behind the block shows, up to 255. */
} BlockArt;

/** Ends with a zeroed row. */
extern const BlockArt BLOCK_ART[];

Rgba block_art_pixel(const BlockArt *art, int x, int y);
