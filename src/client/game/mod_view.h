/** @file
 *  What the server's mods show this player: a dialog, and lines on the screen.
 */
#pragma once

#include "common/protocol/messages.h"

/** All zero shows nothing. */
typedef struct ModView {
    HudText lines[HUD_TEXTS_MAX];
} ModView;

bool mod_view_receive_dialog(ModView *view, const DialogMessage *message, Error *error);
