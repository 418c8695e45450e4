/** @file
 *  The brushes that the textures are painted with. Every pattern repeats seamlessly.
 */
#pragma once

#include "client/platform/image.h"

enum { TILE = 16, RAMP_STEPS = 5 };

/** The few colours of one material, dark to light, as 0xRRGGBB. */
typedef struct Ramp {
    uint32_t colours[RAMP_STEPS];
} Ramp;

/** One texture. `paint` gives the colour of a pixel. */
typedef struct Artwork Artwork;
struct Artwork {
    const char *file;
    Rgba (*paint)(const Artwork *art, int x, int y);
    const Ramp *ramp;
    int edge; /**< 0 is TILE. */
};

/** Each table ends with a zeroed row. */
extern const Artwork PLAYER_ART[], SKY_ART[], ICON_ART[];

Rgba paint_colour(uint32_t rgb);

/** Picks from a ramp; `tone` runs from 0 to 1. */
Rgba paint_tone(const Ramp *ramp, double tone);

/** A number from -0.5 to 0.5 that is unrelated to its neighbours'. */
double paint_speck(int seed, int x, int y);

/** Smooth noise from -0.5 to 0.5, with that many blobs across and down. `u` and `v` repeat at 1. */
double paint_blobs(int seed, double u, double v, int across, int down);
