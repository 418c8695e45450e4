/** @file
 *  The parts of the HUD that creative mode does without.
 */
#pragma once

#include "client/ui/hud.h"

/** The height that survival_hud_draw_vitals() takes, with its gap. */
#define VITALS_HEIGHT 28.0F

/** Draws health, armour and breath above a hotbar. */
void survival_hud_draw_vitals(Canvas *canvas, Rect hotbar, const Client *client);

/** Reddens the screen's edges for a moment after a wound, and faintly while health is low. */
void survival_hud_draw_hurt(Canvas *canvas, const Client *client);

/** Draws what was picked up, the health of the creature that is aimed at, and the way to the grave. */
void survival_hud_draw_notes(Canvas *canvas, const HudState *state);
