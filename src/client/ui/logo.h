/** @file
 *  The game's name, built of blocks.
 */
#pragma once

#include "client/ui/canvas.h"

/** The size nearest to `height` at which it is sharp. */
Point logo_size(const Canvas *canvas, float height);

/** Fills a box of logo_size(). */
void logo_draw(Canvas *canvas, Rect box);
