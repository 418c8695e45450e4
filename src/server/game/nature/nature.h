/** @file
 *  What blocks do by themselves: flowing, falling, growing and decaying, on a budget for each tick.
 */
#pragma once

#include "server/game/game.h"

/** A look at one block costs 1, and searches cost by the cells that they read. The piece of work that
 * overdraws a tick's budget is finished, and the next ticks pay for it. */
enum { NATURE_BUDGET = 2048, NATURE_COST_OF_CHANGE = 12 };

typedef struct NatureLoad {
    size_t tasks;           /**< Blocks that wait for a look. */
    size_t restless_chunks; /**< Where something may still flow or fall. */
    size_t gardens;         /**< Active chunks in which something grows. */
} NatureLoad;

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

NatureLoad nature_load(const Game *game);
