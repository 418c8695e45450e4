/** @file
 *  How a stack looks in a slot, in the windows and on the hotbar alike.
 */
#pragma once

#include "client/game/client.h"
#include "client/ui/canvas_text.h"

/** Draws only the icon, to suit a slot of this size. */
void item_draw_icon(Canvas *canvas, Rect slot, const Tiles *tiles, ItemId item);

/** Draws the icon, the count, the wear and this player's cooldown. An empty stack draws nothing. */
void item_draw_stack(Canvas *canvas, Rect slot, const Tiles *tiles, const Client *client, Stack stack);
