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

/** Stirs whatever rests in or beside cells that have changed. */
void entities_note_change(Game *game, Change change);

/** Moves, spawns and picks up. It is left out while the world is paused or cannot be saved. */
void entities_tick(Game *game);

/** Adds what has changed to the writer's batch. It runs before every submit, with the saving of bags. */
void entities_save(Game *game);

/** Likewise, but not those that have only moved. Call it before an answer is booked on the batch. */
void entities_save_changes(Game *game);

/** Counts those that are awake. */
size_t entities_count(const Game *game);

/** Lets a stack fall at a point in a ready chunk. */
void drops_put(Game *game, Vec3 point, Stack stack);

/** Throws a stack ahead of a player, whose chunk is ready. */
void drops_throw(Game *game, const Player *player, Stack stack);

/** Counts the items of one kind that lie in active chunks. With ITEM_NONE, those of every kind. */
uint64_t drops_count(const Game *game, ItemId item);

/** The same among one chunk's stored bytes. Reading them may add to the catalog. */
uint64_t drops_count_stored(Catalog *catalog, Span stored, ItemId item);

/** Makes a creature of any kind in a ready chunk. It stays until it is killed, by day too. */
bool creatures_summon(Game *game, const char *name, Vec3 feet, Error *error);

/** Judges a living player's blow, struck with what `bag.selected` holds. */
bool combat_attack(Game *game, Player *player, Attack attack, Error *why);
