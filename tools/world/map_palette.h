/** @file
 *  What each block looks like from far above, taken from its own texture.
 */
#pragma once

#include "server/admin/world_folder.h"

/** Red, green and blue as amounts of light, which can be mixed. 1 is white. */
typedef struct Colour {
    float channel[3];
} Colour;

typedef struct Paint {
    Colour colour;
    float cover;   /**< The share of its cell that it hides; for water, none. */
    bool is_water; /**< A liquid that can be seen into. */
    bool glows;
} Paint;

typedef ARRAY(Paint) Palette;

/** The caller frees the array. */
Palette palette_make(const WorldFolder *world);

/** The last entry stands for every block that a running server has added since. */
static inline const Paint *palette_paint(const Palette *palette, Cell cell) {
    return &palette->items[MIN(cell, palette->count - 1)];
}

/** The sRGB value of an amount of light. */
uint8_t colour_encode(float light);
