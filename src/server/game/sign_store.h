/** @file
 *  The text of signs, kept as block data. Every function needs the sign's chunk to be ready.
 */
#pragma once

#include "server/game/game.h"

/** Gives the Sign message for some block data. False if that is not a sign's, or its mod is missing. */
bool sign_store_message(World *world, const BlockData *data, Message *message);

/** Gives what a sign says, which is "" if nothing. */
void sign_store_read(World *world, BlockPos block, char text[SIGN_TEXT_SIZE]);

/** Stores clean text, or with "" removes it, and tells those who have the chunk. */
void sign_store_write(Game *game, BlockPos block, const char *text);
