/** @file
 *  The chunks near players. Only in those do creatures move, plants grow and furnaces glow, so the rest of
 *  the world costs nothing. An active chunk is ready, and stays so.
 */
#pragma once

#include "server/game/game.h"

enum { ACTIVE_RADIUS = 64 };

static inline bool activity_holds(const Game *game, ChunkPos chunk) {
    return chunk_map_get(&game->active, chunk) != NULL;
}

/** True if the land around a player is known to be active. It is not soon after a teleport, nor ahead of one
 *  who moves fast. */
static inline bool activity_surrounds(const Player *player) {
    enum { SLACK = 8 };
    return player->has_woken_land && vec3_distance(player->woke_land_at, player->body.position) <= SLACK;
}

/** Wakes a ready chunk now, if it is asleep. It goes back to sleep soon unless a player is near. */
void activity_touch(Game *game, ChunkPos chunk);

/** Wakes all that is ready around a player. Returns false while some of it is still loading. */
bool activity_wake_around(Game *game, Vec3 feet);

/** Wakes what players have come near, and puts what they have left to sleep. */
void activity_tick(Game *game);

/** Puts everything to sleep. */
void activity_end(Game *game);
