/** @file
 *  The shape of the land seen from above: heights, ground cover and woods. The sea fills all below y = 0.
 */
#pragma once

#include "common/world/coords.h"

enum {
    LAND_STEP = 4,   /**< Noise is sampled this many blocks apart, and blended between. */
    LAND_MARGIN = 8, /**< A patch reaches this far past its chunk, for trees that lean in. */
    LAND_POINTS = (CHUNK_EDGE + 2 * LAND_MARGIN) / LAND_STEP + 1,
    LAND_SAMPLES_MAX = LAND_POINTS * LAND_POINTS,
    LAND_HEIGHT_MAX = 224,
};

typedef struct LandSample {
    float height;
    float woods;   /**< From 0 in the open to 1 in thick forest. */
    float variety; /**< Patches from about -1 to 1, which roughen the borders between covers. */
    float opening; /**< Above 0, caves may break the surface. */
} LandSample;

typedef enum Cover { COVER_TURF, COVER_SAND, COVER_GRAVEL, COVER_ROCK, COVER_SNOW } Cover;

typedef struct Column {
    int height; /**< The y of the first cell above the ground. */
    Cover cover;
    int cover_depth;
    int cave_ceiling; /**< Caves stay below this y. */
    float woods, variety;
} Column;

/** The land over one chunk and its margin. */
typedef struct LandPatch {
    LandSample samples[LAND_POINTS][LAND_POINTS]; /**< By z, then x. */
    int highest;                                  /**< No column is higher. */
} LandPatch;

/** Samples up to LAND_SAMPLES_MAX places, however far apart, without making any chunk. */
void landscape_sample(uint64_t seed, int count, const int32_t *x, const int32_t *z, LandSample *out);

void landscape_patch(uint64_t seed, ChunkPos chunk, LandPatch *patch);

/** `x` and `z` count from the chunk's corner, and may lie in the margin. */
Column landscape_column(const LandPatch *patch, int x, int z);
