/** @file
 *  What blocks do by themselves: flowing, falling, growing and decaying, on a budget for each tick.
 */
#pragma once

#include "server/game/game.h"

/** The caller frees it with nature_destroy(). */
Nature *nature_create(const Game *game);

void nature_destroy(Nature *nature);

/** Hears of every change to the world, just after it is made. `before` was in the box's lowest cell. */
void nature_note_change(Game *game, Change change, Cell before);

/** Takes up the work in a chunk that was stored as restless when the world was last open. */
void nature_resume(Game *game, ChunkPos chunk);

/** Hears of a chunk that has become active. */
void nature_wake(Game *game, ChunkPos chunk);

/** Does what is due, as far as the budget goes. */
void nature_tick(Game *game);
