/** @file
 *  Tells a client, once a tick, where it is and where the players near it are.
 */
#pragma once

#include "common/net/host.h"
#include "server/game/game.h"

/** Sends one snapshot, or in a crowd several. */
void snapshots_send(const Game *game, const Player *viewer, int view_distance, NetPeer *peer);
