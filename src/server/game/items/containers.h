/** @file
 *  Chests, furnaces and workbenches, which any number of players may have open at once.
 */
#pragma once

#include "server/game/items/contents.h"

/** Opens the chest, furnace or workbench at a block in a ready chunk, in place of what was open. */
void containers_open(Game *game, Player *player, BlockPos block);

void containers_close(Game *game, Player *player);

/** Closes what the player has walked away from, what is gone, and what they may no longer use. */
void containers_check_open(Game *game, Player *player);

/** Refreshes the open slots of the player's bag, before a request works on them. */
void containers_fetch(Game *game, Player *player);

/** Stores what a request has made of those slots, and shows it to all who have them open. */
void containers_store(Game *game, Player *player);

/** Takes all that a block holds out of it, and closes it for everyone. The caller passes the items on. */
Contents containers_empty(Game *game, BlockPos block);

/** Lets all that a block holds fall out of it. */
void containers_spill(Game *game, BlockPos block);

/** Catches up with the furnaces of a chunk that has become active. */
void containers_wake(Game *game, ChunkPos chunk);

/** Moves on the furnaces that have come to the end of a piece or of their fuel. */
void containers_tick(Game *game);
