/** @file
 *  A column of far land as the far mesher sees it: painted, shaded by what is around it, and cut.
 */
#pragma once

#include "client/mesh/far_mesher.h"

typedef struct FarPaint {
    uint32_t bits; /**< See FarQuad. */
    FarKind kind;
} FarPaint;

typedef struct FarPart {
    int32_t bottom, top;
    FarPaint above, beside;
    uint8_t inset[4]; /**< As in FarSpan. */
    bool is_narrow;
} FarPart;

/** Parts rise. The first is bottomless, and takes in the water that lies on it. A cut may split one. */
typedef struct PaintedColumn {
    int count;
    int32_t ground;   /**< The top of the first part before any cut. */
    int32_t rock_top; /**< Below this height its sides are bare rock. */
    FarPart parts[FAR_SPANS_MAX + 1];
} PaintedColumn;

/** What lies this far under the ground shows only from caves. */
enum { FAR_BURIED_DEPTH = 12 };

/** The paint of a part's side at the heights just below `top`. */
static inline FarPaint far_column_side(const PaintedColumn *column, const FarPart *part, int64_t top) {
    enum { LEVEL_SLOPE = 0x88 };
    return top <= column->rock_top ? (FarPaint){FAR_ROCK_COLOUR | (uint32_t)LEVEL_SLOPE << 24, FAR_GROUND}
                                   : part->beside;
}

void far_column_paint(PaintedColumn *column, const FarTile *tile, int x, int z, FarLooks looks);

void far_column_cut(PaintedColumn *column, FarCut cut);
