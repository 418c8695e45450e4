/** @file
 *  Works out from a chunk's journal what undoes one player's changes there. A cell goes back to what it was
 *  before their latest run of changes, and stays if somebody else has changed it since. What flowed, fell or
 *  grew, and a door that was only opened, are nobody's work.
 */
#pragma once

#include "common/world/chunk_codec.h"
#include "common/world/patch.h"
#include "common/world/world_view.h"
#include "server/storage/records.h"

typedef struct UndoScope {
    PlayerKey key;
    int64_t since_ms;
} UndoScope;

typedef struct Undo {
    Patch wanted;
    Patch expected;              /**< What the journal last put into each cell. */
    bool by_nature[CHUNK_CELLS]; /**< That last change happened by itself. */
    size_t kept;                 /**< Cells that the player changed, and somebody else after them. */
} Undo;

/** May run on any thread. The caller frees the result. */
Undo *undo_plan(const Journal *journal, UndoScope scope, const Registry *registry, ChunkCodec *codec);

/** Leaves out the cells that are as wanted already, were built on after the journal was read, or hold items.
 *  `data` is that of the chunk's blocks. */
void undo_reconcile(Undo *undo, const Chunk *chunk, const BlockDataList *data, const Registry *registry);

/** Leaves out the cells that hold up a torch, a sign or the like which is not undone with them. The chunks
 *  around must be in `view`. Returns true if one of those things is in another chunk, and so may yet go. */
bool undo_spare_supports(Undo *undo, ChunkPos pos, const WorldView *view);
