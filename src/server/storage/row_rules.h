/** @file
 *  What makes one row of each table intact: its types, its checksum, and contents that decode. It also has
 *  the words by which a person knows the row.
 */
#pragma once

#include "common/world/chunk_codec.h"
#include "server/storage/records.h"
#include "server/storage/sqlite_tables.h"

/** Bytes that only the game can read. The values below these are the BlockDataKinds. */
typedef enum PayloadKind {
    PAYLOAD_BAG = 256,
    PAYLOAD_ENTITIES,
    PAYLOAD_MOD_VALUE,
    PAYLOAD_LAND_SHAPES
} PayloadKind;

/** True if the bytes decode. It may add to the catalog. */
typedef bool PayloadCheck(int kind, Span bytes, Catalog *catalog);

/** Working memory for one thread. */
typedef struct RowJudge {
    PayloadCheck *check_payload;
    Catalog catalog;
    ChunkCodec codec;
    Cell highest_cell; /**< That the last intact row holds. */
} RowJudge;

/** The caller ends with row_judge_free(). */
RowJudge row_judge_make(PayloadCheck *check_payload);

void row_judge_free(RowJudge *judge);

/** Returns why a row is damaged, or NULL if it is intact. */
const char *row_fault(RowJudge *judge, const Row *row);

/** How much it says that a row passes as one of this table: 0 if the table has no rule at all, 1 if it takes
 *  any values of the right types, 2 if it looks at them, 3 if it has a checksum. */
int row_rule_strength(const Table *table);

/** Names a row, of which some values may be unknown. Keys are looked up among the accounts of `names`. */
void row_describe(const Row *row, sqlite3 *names, Buffer *out);
