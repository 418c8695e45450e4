/* The patterns that shaders/sky.frag and shaders/terrain.frag read. */
#include "paint.h"

#include "common/base/memory.h"

#include <math.h>

enum { CLOUDS_EDGE = 512, WAVES_EDGE = 128 };

static uint8_t channel(double value) { return (uint8_t)(CLAMP(value, 0, 1) * 255); }

/* Noise of ever finer blobs, each `falloff` times as strong as the last. */
static double layered(int seed, double u, double v, int coarsest, int finest, double falloff) {
    double sum = 0, strength = 1;
    for (int blobs = coarsest; blobs <= finest; blobs = blobs * 2 + 1) {
        sum += paint_blobs(seed + blobs, u + blobs * 0.013, v + blobs * 0.029, blobs, blobs) * strength;
        strength *= falloff;
    }
    return sum;
}

static double thickness(int x, int y) {
    double u = (double)(x + CLOUDS_EDGE) / CLOUDS_EDGE, v = (double)y / CLOUDS_EDGE;
    /* Bending the plane hides the grid that the blobs lie on. */
    double bent_u = u + layered(90, u, v, 5, 11, 0.5) * 0.05,
           bent_v = v + layered(190, u, v, 5, 11, 0.5) * 0.05;
    return 0.47 + layered(50, bent_u, bent_v + 1, 9, 160, 0.5) * 0.5;
}

/* Red is their thickness, and green how it falls off toward +x. */
static Rgba clouds(const Artwork *art, int x, int y) {
    (void)art;
    return (Rgba){channel(thickness(x, y)), channel(0.5 + (thickness(x - 3, y) - thickness(x + 3, y)) * 1.6),
                  0, 255};
}

/* A sum of waves in many directions, each fitting the tile a whole number of times. */
static double wave_height(double x, double y) {
    double sum = 0;
    for (int i = 0; i < 28; i++) {
        double length = 3 + i * 0.4, angle = i * 2.4, across = round(cos(angle) * length),
               down = round(sin(angle) * length);
        sum += sin((across * x + down * y) * 2 * M_PI / WAVES_EDGE + paint_speck(70, i, 0) * 2 * M_PI) /
               pow(length, 1.4);
    }
    return sum;
}

/* Red and green are slopes, and blue is the net of light that waves throw on the bed. */
static Rgba waves(const Artwork *art, int x, int y) {
    (void)art;
    double line = fmax(1 - fabs(wave_height(x, y)) * 5.5, 0);
    return (Rgba){channel(0.5 + (wave_height(x + 1, y) - wave_height(x - 1, y)) * 1.2),
                  channel(0.5 + (wave_height(x, y + 1) - wave_height(x, y - 1)) * 1.2), channel(line * line),
                  255};
}

const Artwork SKY_ART[] = {
    {"clouds.png", clouds, NULL, CLOUDS_EDGE}, {"waves.png", waves, NULL, WAVES_EDGE}, {0}};
