/** @file
 *  All that is drawn over the world in play: crosshair, hotbar, names, chat, the list of players and figures.
 */
#pragma once

#include "client/render/scene.h"
#include "client/ui/controller.h"
#include "client/ui/widgets.h"

#define HUD_SLOT_SIZE 48.0F
#define HUD_MARGIN 10.0F
/** What one line of hud_draw_news() takes. */
#define NEWS_HEIGHT 30.0F
#define SLOT_GAP 4.0F
#define HOTBAR_WIDTH (HOTBAR_SLOTS * (HUD_SLOT_SIZE + SLOT_GAP) + SLOT_GAP)
#define HOTBAR_HEIGHT (HUD_SLOT_SIZE + 2 * SLOT_GAP)

typedef struct HudState {
    const Controller *controller;
    Scene *scene;
    bool shows_crosshair, shows_chat, shows_debug, shows_hints;
    float hint_opacity; /**< Of the list of controls. */
    bool on_pad;
    double frame_ms;
} HudState;

/** Darkens the screen if the eyes are inside a block, whose faces all look away from them. */
void hud_cover_if_buried(Canvas *canvas, const Client *client, const Camera *camera);

void hud_draw(Canvas *canvas, const HudState *state);

/** Where the line that is being typed goes. The chat lies above it. */
Rect hud_chat_place(const Canvas *canvas);

/** Draws the chat upward from the bottom of `area`, leaving out the newest `skipped` lines. Unless `whole`
 *  is set, old lines fade away. */
void hud_draw_chat(Canvas *canvas, Rect area, const Client *client, size_t skipped, bool whole);

/** For a screen that hides the HUD: draws the chat and the notice that have come after `since`, upward from
 *  `bottom`. The newest line shows even where there is no room. */
void hud_draw_news(Canvas *canvas, float bottom, const Controller *controller, double since);

/** Fades out what has reached the end of its lifetime. */
float hud_opacity(double age, double lifetime);

/** Writes a hotbar slot's number into its corner. */
void hud_draw_slot_number(Canvas *canvas, Rect rect, int slot);

/** Draws what is in a hotbar slot, with its frame. */
void hud_draw_slot(Canvas *canvas, Rect rect, const Client *client, int slot, const Tiles *tiles);

/** Draws a line of text in a dark pill. */
void hud_draw_tag(Canvas *canvas, Point centre, const char *text, TextSize size);

/** Keeps the lines of chat that are on the screen from fading. */
void hud_keep_recent_chat(Client *client);
