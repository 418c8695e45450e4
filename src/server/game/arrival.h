/** @file
 *  Puts players somewhere: at joining, and for a teleport. A player arrives once the land there is loaded.
 */
#pragma once

#include "server/game/game.h"

/** Sends a player to where they left, or a new one to the spawn point. */
void arrival_on_join(Game *game, Player *player);

/** Sends a player to the free place nearest the spawn point. */
void arrival_at_spawn(const Game *game, Player *player);

/** Sends a player to the free place nearest to this one. */
void arrival_near(Player *player, Vec3 target);

/** Sends a player to exactly this place. */
void arrival_at(Player *player, Vec3 target);

/** Completes a pending arrival if it can. */
void arrival_advance(Game *game, Player *player);
