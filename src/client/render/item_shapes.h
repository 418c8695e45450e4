/** @file
 *  Items as things in the world: a small block, or a picture that is one pixel thick.
 */
#pragma once

#include "client/render/batch.h"

typedef enum Hold { HOLD_BLOCK, HOLD_PICTURE, HOLD_TOOL, HOLD_SHIELD, HOLD_COUNT } Hold;

Hold item_hold(const Tiles *tiles, ItemId item);

/** Changes a frame at a hand into the one for item_shape_add(). A tool then points along +y, with its edge
 *  toward -x. */
void item_move_to_grip(Hold hold, mat4 model);

/** Adds an item in a cell from 0 to 1 in `model`. A picture stands in the middle, and faces +z. */
void item_shape_add(Batch *batch, mat4 model, ItemId item, const Tiles *tiles, Finish finish);
