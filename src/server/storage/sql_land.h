/** @file
 *  The tables that hold chunks, their sky heights and shapes, the data of their blocks and their entities.
 * Every function runs within a transaction, and a read of a chunk or a column is the last thing in it.
 */
#pragma once

#include "server/storage/sql_link.h"
#include "server/storage/store.h"

/** `chunk` is empty but for its position. */
void sql_land_read_chunk(SqlLink *link, JournalPart part, StoredChunk *chunk);

/** `stored` is empty but for the column and the rules of its sky record. */
void sql_land_read_column(SqlLink *link, StoredColumn *stored);

void sql_land_read_shapes(SqlLink *link, StoreSummary *summary);

/** The batch must last until sql_end(). */
void sql_land_write(SqlLink *link, const Batch *batch);
