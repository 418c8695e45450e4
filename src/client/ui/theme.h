/** @file
 *  The colours and measures that every screen shares.
 */
#pragma once

#include "client/platform/image.h"

#define COLOUR_TEXT ((Rgba){240, 242, 246, 255})
#define COLOUR_MUTED ((Rgba){160, 170, 186, 255})
#define COLOUR_FAINT ((Rgba){112, 122, 140, 255})
#define COLOUR_ACCENT ((Rgba){255, 194, 82, 255})
#define COLOUR_ON_ACCENT ((Rgba){44, 30, 8, 255})
#define COLOUR_GOOD ((Rgba){126, 214, 120, 255})
#define COLOUR_BAD ((Rgba){255, 132, 120, 255})
#define COLOUR_HEALTH ((Rgba){238, 78, 84, 255})
#define COLOUR_BONUS ((Rgba){124, 196, 255, 255})
#define COLOUR_WHITE ((Rgba){255, 255, 255, 255})
#define COLOUR_NIGHT ((Rgba){10, 13, 20, 255})
#define COLOUR_PANEL ((Rgba){22, 27, 38, 244})
/** Behind words that lie over the world. */
#define COLOUR_SHADE ((Rgba){12, 16, 25, 160})

#define GAP 8.0F
#define PADDING 20.0F
#define ROW_HEIGHT 38.0F
#define WIDE_BUTTON_HEIGHT 42.0F
#define CORNER 8.0F
#define PANEL_CORNER 14.0F

/** Scales a colour's opacity. */
static inline Rgba colour_faded(Rgba colour, float opacity) {
    colour.a = (uint8_t)((float)colour.a * (opacity < 0 ? 0 : opacity > 1 ? 1 : opacity));
    return colour;
}

/** Goes `share` of the way from one colour to another. */
static inline Rgba colour_mix(Rgba from, Rgba to, float share) {
    uint8_t *out = (uint8_t *)&from;
    for (int i = 0; i < 4; i++)
        out[i] = (uint8_t)((float)out[i] + (float)(((uint8_t *)&to)[i] - out[i]) * share);
    return from;
}
