/** @file
 *  Blows between players and creatures. combat_attack() is in entities.h.
 */
#pragma once

#include "server/game/entities/entity.h"

/** Notes where each player is, if players may strike each other. Call it once a tick. */
void combat_track_players(Game *game);

/** Lands a monster's blow. */
void combat_strike_player(Game *game, const Creature *monster, Player *player);
