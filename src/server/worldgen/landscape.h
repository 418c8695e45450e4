/** @file
 *  The land seen from above: its height and climate at any place, without making a chunk. Sea, lakes and
 *  rivers fill all below y = 0.
 */
#pragma once

#include "common/world/coords.h"
#include "server/worldgen/climate.h"

enum { LAND_SAMPLES_MAX = 176, LAND_HEIGHT_MAX = 240 };

/** Every value changes slowly enough to be blended between samples a few blocks apart. */
typedef union LandSample {
    struct {
        float base;         /**< The height without cliffs. */
        float cliff;        /**< About how many blocks past the foot of a cliff the place lies. */
        float cliff_height; /**< Of that cliff. */
        Climate climate;    /**< At the height of `base`. */
        float clearing;     /**< From 0 in the heart of a grove to 1 far from any. */
        float variety;      /**< Patches from about -1 to 1. */
        float opening;      /**< Above 0, caves may break the surface. */
        float dip;          /**< How far the layers of rock are raised. */
        float river;        /**< About how many blocks away the middle of a river is. */
    };
    float values[12];
} LandSample;

/** Samples up to LAND_SAMPLES_MAX places, however far apart. */
void landscape_sample(uint64_t seed, const Recipe *recipe, int count, const int32_t *x, const int32_t *z,
                      LandSample *out);

/** Rises from 0 at `start` to 1 at `start + width`. It has no branch, so loops over it vectorise. */
static inline float landscape_rise(float at, float start, float width) {
    return (fabsf(at - start) - fabsf(at - start - width) + width) * (0.5F / width);
}

/** The share of a cliff's height that is reached at `cliff`: scree, a wall, a ledge and a second wall.
 *  It is applied after blending, which would turn a wall into a slope. */
static inline float landscape_cliff_share(float cliff) {
    return landscape_rise(cliff, -9, 9) * 0.14F + landscape_rise(cliff, 0, 2) * 0.5F +
           landscape_rise(cliff, 5, 2) * 0.36F;
}

static inline bool landscape_is_cliff_wall(const LandSample *land) {
    return land->cliff_height > 8 && (fabsf(land->cliff - 1) < 0.8F || fabsf(land->cliff - 6) < 0.8F);
}

static inline float landscape_height(const LandSample *land) {
    return land->base + land->cliff_height * landscape_cliff_share(land->cliff);
}

/** The climate on top of the ground. */
static inline Climate landscape_climate(const LandSample *land) {
    Climate climate = land->climate;
    climate.level += landscape_height(land) - land->base;
    return climate;
}
