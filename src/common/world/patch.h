/** @file
 *  New values for some of the cells of a chunk, and their form as a few boxes.
 */
#pragma once

#include "common/world/chunk.h"

/** In cell_index() order. CELL_UNLOADED stands for a cell that is left alone. */
typedef struct Patch {
    Cell cells[CHUNK_CELLS];
} Patch;

typedef ARRAY(Change) ChangeList;

/** Returns a patch that changes nothing. The caller frees it. */
Patch *patch_create(void);

void patch_fill(Patch *patch, LocalBox box, Cell cell);

/** Empties the patch into boxes that do not overlap, from the bottom up. */
void patch_take_changes(Patch *patch, ChunkPos chunk, ChangeList *changes);
