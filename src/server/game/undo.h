/** @file
 *  Works out from a chunk's journal what undoes one player's changes there. A cell goes back to what it was
 *  before their latest run of changes, and stays if somebody else has changed it since. What flowed, fell or
 *  grew, and a door that was only opened, are nobody's work.
 */
#pragma once

#include "common/world/chunk_codec.h"
#include "common/world/patch.h"
#include "server/storage/records.h"

typedef struct UndoScope {
    PlayerKey key;
    int64_t since_ms;
} UndoScope;

typedef struct Undo {
    Patch wanted;
    Patch expected; /**< What the journal last put into each cell. */
    size_t kept;    /**< Cells that the player changed, and somebody else after them. */
} Undo;

/** May run on any thread. The caller frees the result. */
Undo *undo_plan(const Journal *journal, UndoScope scope, const Registry *registry, ChunkCodec *codec);

/** Leaves out the cells that are as wanted already, or were built on after the journal was read. */
void undo_reconcile(Undo *undo, const Chunk *chunk, const Registry *registry);
