/** @file
 *  A set of a chunk's cells as rows of bits: row y * 32 + z has bit x.
 */
#pragma once

#include "common/world/chunk.h"

enum { CELL_ROWS = CHUNK_EDGE * CHUNK_EDGE };

/** Writes CELL_ROWS rows, with the bit of each cell whose palette entry is true in `chosen`. */
void cell_rows_build(uint32_t *rows, const Chunk *chunk, const bool *chosen);
