/** @file
 *  The faces of every shape that is not a cube, in each variant. The mesher names them by number, and the
 *  GPU has a copy of the table.
 */
#pragma once

#include "client/mesh/quad.h"

/** As many as a Quad can number. */
enum { SHAPE_FACES_MAX = 1024 };

typedef struct ShapeCorner {
    float place[3]; /**< In blocks, from the cell's corner. */
    float texel;    /**< Sixteenths across the texture, plus 32 times those down it. */
} ShapeCorner;

typedef struct ShapeFace {
    ShapeCorner corners[4];
    Face face;      /**< Which texture it shows, and how it is lit. */
    bool on_border; /**< Then an opaque neighbour hides it. */
} ShapeFace;

typedef struct ShapeModel {
    uint16_t first, count; /**< In `numbers`. */
} ShapeModel;

typedef struct ShapeModels {
    ARRAY(ShapeFace) faces;
    ARRAY(uint16_t) numbers;
    ShapeModel models[SHAPE_COUNT]
                     [VARIANTS_MAX]; /**< By variant; or for a shape that takes links, by those. */
} ShapeModels;

/** Always gives the same table. The caller ends with shape_models_free(). */
void shape_models_build(ShapeModels *models);

void shape_models_free(ShapeModels *models);
