/** @file
 *  Looks straight down on one column of chunks. It may run on any thread.
 */
#pragma once

#include "common/world/chunk_codec.h"
#include "map_palette.h"

/** What is seen at one x and z, before any shading. With a `weight` above 1 it is the sum of that many. */
typedef struct Spot {
    float weight; /**< 0 if nothing is there. */
    Colour colour;
    float relief; /**< How much of the ground's shape shows: less through water. */
    float glow;
    double top, ground; /**< The y of the surface, and of what is under it if that is water. */
} Spot;

typedef struct Survey {
    const WorldFolder *world;
    const Palette *palette;
    int32_t lowest, highest; /**< Blocks outside these are left out. */
} Survey;

/** `stored` are the chunks that the world holds of one column, highest first. The generator fills the gaps,
 * so the edge of the explored land shows its surface and not a cut through it. x runs fastest in `spots`. */
bool survey_column(const Survey *survey, ChunkCodec *codec, const ChunkPos *stored, size_t count,
                   Spot spots[CHUNK_EDGE * CHUNK_EDGE], Error *error);
