/** @file
 *  The tables that hold changes: `journal`, and `old_changes`, into which its rows go
 *  when their history is forgotten. Every function runs within a transaction.
 */
#pragma once

#include "server/storage/sql_link.h"
#include "server/storage/store.h"

/** Appends the chunk's entries whose id is above `after`. Nothing more can be asked in the transaction. */
void sql_journal_read_chunk(SqlLink *link, int64_t after, StoredChunk *chunk);

/** Reads the entries that the column's sky record lacks, and which of its chunks are edited. Likewise. */
void sql_journal_read_column(SqlLink *link, StoredColumn *column);

void sql_journal_write(SqlLink *link, const Journal *journal);

/** Forgets the history of the oldest rows, `limit` at most, as far as they are from before that time.
 *  Returns their count. */
size_t sql_journal_forget(SqlLink *link, int64_t before_ms, size_t limit);
