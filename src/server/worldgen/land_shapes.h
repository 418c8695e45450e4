/** @file
 *  Which shape of land each column of chunks has. A shape is all that decides the height of the ground: the
 *  generator's version, and the zones and reliefs of biomes. When mods change it, the columns that are
 * explored by then keep the old one, so that their chunks fit together whenever they are made. Any thread may
 * read it while none changes it.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/world/coords.h"
#include "server/worldgen/recipe.h"

typedef struct LandShape {
    uint32_t generator_version;
    Recipe recipe; /**< It has only biomes, perhaps none, and those only their zone and relief. */
} LandShape;

/** Columns in a row that have one former shape. */
typedef struct ShapeRun {
    int32_t x, first_z, last_z;
    uint32_t shape;
} ShapeRun;

/** All zero knows no shape. The owner calls land_shapes_free(). */
typedef struct LandShapes {
    ARRAY(LandShape) shapes; /**< The last is the present one, which all columns outside the runs have. */
    ARRAY(ShapeRun) runs;    /**< In order of x and z. */
} LandShapes;

void land_shapes_free(LandShapes *land);

/** Returns the former shape of a chunk's column, or NULL if it has the present one. */
const LandShape *land_shapes_find(const LandShapes *land, ChunkPos pos);

/** True if the present shape is the one that a recipe gives. */
bool land_shapes_match(const LandShapes *land, const Recipe *recipe);

/** Makes the shape of a recipe the present one. The columns of the `explored` chunks keep what they have. */
void land_shapes_move_on(LandShapes *land, const Recipe *recipe, const ChunkPos *explored, size_t count);

/** Gives the present shape to all columns but those of the `explored` chunks. */
void land_shapes_keep_only(LandShapes *land, const ChunkPos *explored, size_t count);

/** The bytes are described in docs/world-format.md. */
void land_shapes_encode(const LandShapes *land, Buffer *out);

/** Returns false for bytes that make no sense, and then leaves `land` all zero. */
bool land_shapes_decode(Span bytes, LandShapes *land);
