/** @file
 *  The lines that mods put on the screen.
 */
#pragma once

#include "client/game/mod_view.h"
#include "client/ui/canvas_text.h"

/** Draws the lines of one place, which start at `edge` and keep from what the HUD has beyond it: downward
 * from it in the three places at the top, and upward in the others. Returns the height that they take. */
float mod_hud_draw(Canvas *canvas, const ModView *view, HudPlace place, float edge);
