/** @file
 *  The panel that lists who is on the server.
 */
#pragma once

#include "client/game/client.h"
#include "client/ui/canvas.h"

void player_list_draw(Canvas *canvas, const Client *client);
