/** @file
 *  Fractal gradient noise over many points at once. Coordinates are 16.16 fixed point that wraps, so the
 *  detail is as fine at 2,000,000,000 as at 0. Results are the same bits on every processor.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct NoiseField {
    double wavelength; /**< Of the first octave, in blocks. */
    uint32_t salt;     /**< Tells fields of one seed apart. */
    int octaves;
    float gain;    /**< Each octave's strength against the one before. */
    bool ridged;   /**< In two dimensions: sharp crests, from 0 to 1. Else mostly from -1 to 1. */
    double squash; /**< In three dimensions: how many times flatter than wide the features are. */
} NoiseField;

typedef struct NoisePoints {
    int count;
    const int32_t *x, *y, *z; /**< noise_flat() does not read `y`. */
} NoisePoints;

void noise_flat(uint64_t seed, const NoiseField *field, NoisePoints points, float *out);

void noise_solid(uint64_t seed, const NoiseField *field, NoisePoints points, float *out);

enum { NOISE_COLUMNS_MAX = 96 };

/** noise_solid() at `layers` heights over each of some columns, a layer after another. `points.y` has the
 * heights. It is quicker, because heights that lie close share their gradients. */
void noise_solid_columns(uint64_t seed, const NoiseField *field, NoisePoints points, int layers, float *out);

static inline float noise_lerp(float a, float b, float t) { return a + (b - a) * t; }

/** Eases from 0 at `low` to 1 at `high`. */
static inline float noise_ramp(float low, float high, float value) {
    float t = (value - low) * (1 / (high - low)); /* Constant limits then cost no division. */
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    return t * t * (3 - 2 * t);
}
