/** @file
 *  The game's name, built of blocks.
 */
#pragma once

#include "client/ui/canvas.h"

/** Draws it about as high as `box`, from its left. It is four times as wide. */
void logo_draw(Canvas *canvas, Rect box);
