/** @file
 *  The life and death of animals and monsters. mind.h decides what they do.
 */
#pragma once

#include "server/game/entities/entity.h"

/** The most that spawning and summoning bring about, among all that are awake. */
enum { CREATURES_MAX = 4096 };

/** Returns NULL if no mod defines it. */
const CreatureType *creatures_find_type(const Registry *registry, const char *name);

/** What collides with blocks. It is slimmer than the body, so that one a block wide fits an open door. */
Hull creatures_hull(const CreatureType *type);

/** Adds a creature in full health. `feet` is on the grid, in an active chunk. */
Creature *creatures_make(Game *game, const CreatureType *type, Vec3 feet);

/** Takes health from a living creature. At 0 it leaves its loot, and lies for a moment before it is freed. */
void creatures_harm(Game *game, Creature *creature, uint32_t amount, const Player *attacker);

/** Gives a creature its turn. It may be freed. */
void creatures_step(Game *game, Creature *creature);

/** True for a creature that stands and waits, at a tick that passes it over. */
bool creatures_dozes(const Game *game, const Entity *entity);
