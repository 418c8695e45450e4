/** @file
 *  All that is drawn over the world: crosshair, hotbar, names, chat, figures and messages.
 */
#pragma once

#include "client/render/camera.h"
#include "client/ui/canvas.h"
#include "client/ui/controller.h"

typedef struct HudState {
    const Client *client;
    const Controller *controller;
    const Tiles *tiles;
    Camera *camera;
    bool shows_keys;
    double frame_ms;
    size_t quads_drawn;
} HudState;

void hud_draw(Canvas *canvas, const HudState *state);
