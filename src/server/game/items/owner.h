/** @file
 *  Keeps a player's character stored, and their client told of it. Other code changes the character freely:
 *  owner_settle() finds what is new, and runs for everyone before each batch is submitted. So a bag always
 *  lands in the same transaction as the blocks, chests and drops that changed with it.
 */
#pragma once

#include "server/game/game.h"

/** Takes up the character for the player's mode, storing the one before if there was one. */
void owner_load(Game *game, Player *player);

/** Adds the character to the writer's batch. */
void owner_save(Game *game, Player *player);

/** Stores and sends whatever has changed. */
void owner_settle(Game *game, Player *player);

/** A quick test for those who are worth settling between ticks: newcomers, the hurt, and whoever shares a
 *  chest. An edit settles its own player, and each tick settles everyone. */
bool owner_may_be_waiting(const Player *player);

/** Puts a stack into the bag, and lets what does not fit fall at the player's feet. */
void owner_give(Game *game, Player *player, Stack stack);

/** Counts one use of what is in a slot, which breaks it if that was its last. Nothing wears in creative mode.
 */
void owner_wear(Game *game, Player *player, Place place);

/** Starts to fetch from memory what owner_settle() will compare. */
void owner_expect(const Player *player);
