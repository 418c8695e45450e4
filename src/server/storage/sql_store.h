/** @file
 *  The part of a Store that is the same in SQLite and in PostgreSQL.
 */
#pragma once

#include "server/storage/sql_link.h"
#include "server/storage/store.h"

/** Rows of history. A commit forgets few, because players wait for it. */
enum { FORGOTTEN_LEAST = 32, FORGOTTEN_MOST = 512 };

typedef enum ReadKind { READ_BY_KEY, READ_WHOLE_TABLES } ReadKind;

/** A back end's store starts with this. */
typedef struct SqlStore SqlStore;
struct SqlStore {
    Store interface;
    /** Lends a link to the calling thread, or returns NULL. */
    SqlLink *(*borrow)(SqlStore *store, ReadKind kind, Error *error);
    /** Takes it back after sql_end(), which returned `ok`. */
    void (*give_back)(SqlStore *store, SqlLink *link, bool ok);
    void (*read_players)(SqlLink *link, StoreSummary *summary);
    const char *size_query; /**< Gives the bytes that the world takes. */
};

/** Returns an interface with all that only reads filled in. */
Store sql_store_reads(void);

/** Writes all of a batch but its players, bags, access records and id. It must last until sql_end(). */
void sql_store_write(SqlLink *link, const Batch *batch);

/** Forgets all history from before a time, in transactions that each start with `begin`. */
bool sql_store_forget(SqlStore *store, SqlLink *link, void (*begin)(SqlStore *store, SqlLink *link),
                      int64_t before_ms, Error *error);
