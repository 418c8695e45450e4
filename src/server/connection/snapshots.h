/** @file
 *  Tells a client, once a tick, where it is and where the players, creatures and dropped items near it are.
 */
#pragma once

#include "common/net/host.h"
#include "server/game/game.h"

/** Sends one snapshot, or in a crowd several, and a list of all the entities in sight. */
void snapshots_send(const Game *game, const Player *viewer, int view_distance, NetPeer *peer);

/** The same for every tick: entities that have not changed are mostly left out. */
void snapshots_send_changes(const Game *game, const Player *viewer, int view_distance, NetPeer *peer);
