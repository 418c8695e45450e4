/** @file
 *  What the files of this folder share: the state, the prices of their work, and each one's entry points.
 */
#pragma once

#include "server/game/nature/agenda.h"
#include "server/game/nature/nature.h"

struct Nature {
    Agenda *agenda;
    ChunkMap gardens; /**< The active chunks in which something grows: see growth.c. */
    int budget;       /**< What is left for this tick. A debt is carried over. */
};

/** In the units of NATURE_BUDGET. */
enum { COST_OF_TASK = 1, READS_PER_COST = 64 };

static inline void nature_spend(Game *game, int cost) { game->nature->budget -= cost; }

static inline void nature_book(Game *game, BlockPos block, TaskKind kind, int delay_ticks) {
    agenda_book(game->nature->agenda, (Task){.block = block, .kind = kind}, delay_ticks);
}

static inline Cell nature_cell(const Game *game, BlockPos block) {
    return block_in_world(block) ? view_cell(world_view(game->world), block) : CELL_UNLOADED;
}

static inline const BlockType *nature_block(const Game *game, BlockPos block) {
    return registry_block(game->parts.registry, nature_cell(game, block));
}

/** Loads the chunks of a box. Until they are there, it books the task again and returns false. A chunk that
 *  cannot be read counts as there, and solid. */
bool nature_can_see(Game *game, Task task, BlockBox box);

/** Sets a cell of a ready chunk. */
void nature_set(Game *game, BlockPos block, Cell cell);

/** The same, and what was there leaves its loot. */
void nature_displace(Game *game, BlockPos block, Cell cell);

/** True if `cell` would be inside a player there. */
bool nature_would_bury(const Game *game, BlockPos block, Cell cell);

/** True if some type in a ready chunk's palette passes the test. */
bool nature_chunk_has(const Game *game, ChunkPos chunk, bool (*test)(const BlockType *));

/* liquids.c */

/** True if a liquid there may have to move. It reads the six neighbours. */
bool liquids_may_move(const Game *game, BlockPos block);

void liquids_book(Game *game, BlockPos block, const BlockType *liquid);

void liquids_settle(Game *game, Task task);

/* gravity.c */

/** Books a block that falls, unless it rests on something. */
void gravity_book(Game *game, BlockPos block);

void gravity_settle(Game *game, Task task);

void gravity_loosen(Game *game, Task task);

/* leaves.c */

void leaves_release(Game *game, Task task);

void leaves_decay(Game *game, Task task);

/* sweeps.c */

/** Takes in a change of more than one cell, at a cost that does not grow with its volume. */
void sweeps_note_fill(Game *game, Change change, const BlockType *before);

/** Sweeps until the budget is down to `reserve`. */
void sweeps_advance(Game *game, int reserve);

/* growth.c */

/** Hears that a plant which grows has been put in a chunk. */
void growth_note_planting(Game *game, ChunkPos chunk);

void growth_wake(Game *game, ChunkPos chunk);

/** Grows what is due until the budget is down to `reserve`. */
void growth_advance(Game *game, int reserve);

void growth_end(Nature *nature);

/** True if nothing loaded above a block keeps the sun off it. */
bool growth_is_under_sky(Game *game, BlockPos block);

/* saplings.c */

/** Grows the tree, unless its trunk has no room, a player is in the way or its surroundings are not loaded.
 */
bool saplings_grow(Game *game, BlockPos block);

/* turf.c */

/** Hears of a change that may have laid soil bare, or turf beside it. */
void turf_note_change(Game *game, BlockPos block);

void turf_spread(Game *game, Task task);
