/** @file
 *  What a creature wants. It is in one Mood at a time, which sets its goal and pace until the mood runs out
 * or something happens. Creatures never look for players: each player is shown to those near by.
 */
#pragma once

#include "server/game/entities/entity.h"

/** Lets the creatures around a living player notice them. Call it about twice a second. */
void mind_show_player(Game *game, const Player *player);

/** An animal flees from whoever strikes it, and a monster turns on them. */
void mind_note_blow(Game *game, Creature *creature, const Player *attacker);

/** Gives a living creature its turn. A monster's blows land here. */
void mind_think(Game *game, Creature *creature);

/** True if a turn would change nothing of what it wants. */
bool mind_is_waiting(const Game *game, const Creature *creature);
