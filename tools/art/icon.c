/* The game's icon: a block of stone with its nearest corner hewn out, and a glow inside. */
#include "paint.h"

#include "common/base/memory.h"

#include <math.h>

/* The block is CELLS cells along each edge, and the cut takes NOTCH of them. */
enum { CELLS = 8, NOTCH = 4, SAMPLES = 8, UP = 1 };

static const Ramp SLATE = {{0x6c7894, 0x808ca8, 0x8e9ab4, 0x9da8bf, 0xb3bccd}};
static const Ramp EMBER = {{0xf0801e, 0xffa42c, 0xffc040, 0xffdf70, 0xfff6c0}};
static const uint32_t OUTLINE = 0x1d2030;

static bool is_solid(const int cell[3]) { return MIN(cell[0], MIN(cell[1], cell[2])) < CELLS - NOTCH; }

/* The colour of the face of a cell that looks along `axis`. */
static Rgba face_colour(const int cell[3], int axis) {
    static const double DAYLIGHT[3] = {0.58, 1, 0.8}, GLOW[3] = {0.9, 1, 0.97};
    double speck = paint_speck(axis + cell[UP] * 3, cell[0], cell[2]), light = DAYLIGHT[axis];
    Rgba colour;
    if (cell[axis] < CELLS - 1) {
        int from_corner = cell[0] + cell[1] + cell[2] - (3 * (CELLS - NOTCH) - 1);
        colour = paint_tone(&EMBER, (axis == UP ? 1.0 : 0.8) - from_corner * 0.11 + speck * 0.15);
        light = GLOW[axis];
    } else {
        colour = paint_tone(&SLATE, (axis == UP ? 0.7 : 0.5) + speck * 0.7);
    }
    return (Rgba){(uint8_t)(colour.r * light), (uint8_t)(colour.g * light), (uint8_t)(colour.b * light), 255};
}

/* What is seen down the block's diagonal, at a point of the picture whose top and bottom are 1 and -1. */
static Rgba look(double right, double up) {
    const double rim = 0.045, radius = 0.94, across = sqrt(3) / 2;
    double outside = fmax(fabs(right), fabs(right) / 2 + fabs(up) * across) - radius * across;
    if (outside > 0) return outside < rim ? paint_colour(OUTLINE) : (Rgba){0};

    double side = right / across / 2 * CELLS / radius, point[3] = {side, up * CELLS / radius, -side};
    int cell[3], axis = 0;
    for (int i = 1; i < 3; i++)
        if (point[i] > point[axis]) axis = i;
    double to_surface = CELLS - point[axis];
    for (int i = 0; i < 3; i++) {
        point[i] += to_surface;
        cell[i] = CLAMP((int)point[i], 0, CELLS - 1);
    }
    while (!is_solid(cell)) {
        axis = 0;
        for (int i = 1; i < 3; i++)
            if (point[i] - cell[i] < point[axis] - cell[axis]) axis = i;
        cell[axis]--;
    }
    return face_colour(cell, axis);
}

static Rgba icon(const Artwork *art, int x, int y) {
    int red = 0, green = 0, blue = 0, covered = 0;
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++) {
            Rgba seen = look((x + (column + 0.5) / SAMPLES) * 2 / art->edge - 1,
                             1 - (y + (row + 0.5) / SAMPLES) * 2 / art->edge);
            red += seen.r, green += seen.g, blue += seen.b, covered += seen.a != 0;
        }
    if (!covered) return (Rgba){0};
    return (Rgba){(uint8_t)(red / covered), (uint8_t)(green / covered), (uint8_t)(blue / covered),
                  (uint8_t)(covered * 255 / (SAMPLES * SAMPLES))};
}

const Artwork ICON_ART[] = {{"icon/16.png", icon, NULL, 16},   {"icon/24.png", icon, NULL, 24},
                            {"icon/32.png", icon, NULL, 32},   {"icon/48.png", icon, NULL, 48},
                            {"icon/64.png", icon, NULL, 64},   {"icon/128.png", icon, NULL, 128},
                            {"icon/256.png", icon, NULL, 256}, {0}};
