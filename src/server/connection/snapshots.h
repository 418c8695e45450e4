/** @file
 *  Tells a client, once a tick, where it is and where the players, creatures and dropped items near it are.
 */
#pragma once

#include "common/net/host.h"
#include "server/game/game.h"

/** Sends one snapshot, or in a crowd several. */
void snapshots_send_players(const Game *game, const Player *viewer, int view_distance, NetPeer *peer);

/** Lists the entities in sight. Unless `whole` is set, those that have not changed are mostly left out. The
 *  list may pass a reload on its way, so it names the revision of the content that its kinds belong to. */
void snapshots_send_entities(const Game *game, const Player *viewer, bool whole, uint32_t revision,
                             NetPeer *peer);
