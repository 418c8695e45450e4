/** @file
 *  Makes chunks. The result depends only on the Generator and the position, so any thread may call this,
 *  in any order.
 */
#pragma once

#include "common/world/chunk.h"
#include "server/worldgen/recipe.h"

/** Raised whenever the same seed and recipe would give other blocks. */
enum { GENERATOR_VERSION = 3 };

typedef enum GeneratorKind { GENERATOR_DEFAULT, GENERATOR_FLAT } GeneratorKind;

/** By GeneratorKind, ending with NULL. */
extern const char *const GENERATOR_NAMES[];

typedef struct SurveyCache SurveyCache;
typedef struct LandShapes LandShapes;

typedef struct Generator {
    GeneratorKind kind;
    uint64_t seed;
    const Recipe *recipe;
    SurveyCache *surveys;     /**< Optional. It saves time, and changes no result. */
    const LandShapes *shapes; /**< Optional. Without it, all land has the shape that the recipe gives. */
} Generator;

/** The recipe whose reliefs shape the land in the column of a chunk. It may hold nothing else. */
const Recipe *generator_shape(const Generator *generator, ChunkPos pos);

/** The caller frees the chunk with chunk_destroy(). */
Chunk *generator_make(const Generator *generator, ChunkPos pos);

/** The y of the first cell above the ground or the water, leaving out trees and caves. */
int generator_surface(const Generator *generator, int32_t x, int32_t z);

/** generator_surface() for each of a chunk's columns, with x running fastest. `column.y` is not read.
 *  Returns a y from which on the column has only air. */
int32_t generator_surface_patch(const Generator *generator, ChunkPos column,
                                int32_t heights[CHUNK_EDGE * CHUNK_EDGE]);

/** The name of the biome at a place, such as "base:taiga". It lasts as long as the recipe. */
const char *generator_biome(const Generator *generator, int32_t x, int32_t z);

/** Chooses where players start: on open, dry land near the origin, with something to look at. */
BlockPos generator_find_spawn(const Generator *generator);

/** The direction of the best view from the spawn point, in degrees. */
double generator_spawn_yaw(const Generator *generator, BlockPos spawn);
