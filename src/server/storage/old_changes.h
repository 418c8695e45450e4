/** @file
 *  What is left of a chunk's journal once its history is forgotten: the last value of each cell that was
 *  changed, with no actor and no time. With it, the generator can still rebuild the chunk.
 */
#pragma once

#include "server/storage/records.h"

/** Takes in entries of the record's chunk that are newer than it. A record with no bytes is a new one. */
void old_changes_absorb(ChunkRecord *record, const JournalEntry *entries, size_t count);

/** Appends entries with the record's id and a time of 0. Returns false, and appends none, if the bytes
 *  are not such a record. */
bool old_changes_expand(const ChunkRecord *record, Journal *journal);
