/** @file
 *  Creatures and dropped items. They live while their chunk is active, and are stored with it.
 */
#pragma once

#include "server/game/game.h"

/** The caller frees it with entities_destroy(), once every chunk is asleep. */
Entities *entities_create(void);

void entities_destroy(Entities *entities);

/** Brings a chunk's stored entities to life. */
void entities_wake(Game *game, ChunkPos chunk);

/** Stores a chunk's entities, and lets go of them. */
void entities_sleep(Game *game, ChunkPos chunk);

/** Moves, spawns and picks up. It is left out while the world is paused or cannot be saved. */
void entities_tick(Game *game);

/** Adds what has changed to the writer's batch. It runs before every submit, with the saving of bags. */
void entities_save(Game *game);

/** Counts those that are awake. */
size_t entities_count(const Game *game);

/** Lets a stack fall at a point in a ready chunk. */
void drops_put(Game *game, Vec3 point, Stack stack);

/** Throws a stack ahead of a player, whose chunk is ready. */
void drops_throw(Game *game, const Player *player, Stack stack);

/** Judges a living player's blow, struck with what `bag.selected` holds. */
bool combat_attack(Game *game, Player *player, Attack attack, Error *why);
