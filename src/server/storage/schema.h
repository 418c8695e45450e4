/** @file
 *  What the rows of a world have in common on every back end: checksums, packed columns, and the care of
 * damaged ones.
 */
#pragma once

#include "server/storage/records.h"
#include "server/storage/sql_link.h"

/** For the numbers of batches and of changes, which a server counts on from. Beyond this range the next
 *  would overflow, or be taken for one that has landed already. */
bool schema_can_count_on(int64_t last);

/** A database checks its own structure, but not what is in a row. */
int64_t schema_checksum(const int64_t *numbers, size_t count, const Buffer *bytes);

int64_t schema_chunk_checksum(const ChunkRecord *record);

int64_t schema_entry_checksum(const JournalEntry *entry);

int64_t schema_data_checksum(const BlockData *data);

int64_t schema_sky_checksum(const SkyRecord *record);
int64_t schema_bag_checksum(const BagRecord *record);
int64_t schema_entities_checksum(const EntityRecord *record);
int64_t schema_mod_checksum(const ModRecord *record);

/** Packs the six coordinates of a box into one integer, a byte each. */
int64_t schema_pack_box(LocalBox box);

LocalBox schema_unpack_box(int64_t packed);

/** Reads three columns. */
ChunkPos schema_chunk_pos(SqlRows *row, int first);

/** Saves the bytes of a damaged row that is about to be replaced. `what` names its table, and its owner if
 *  it has no chunk. */
void schema_keep_aside(SqlLink *link, const char *what, ChunkPos chunk, Span bytes);
