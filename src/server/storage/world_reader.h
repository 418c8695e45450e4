/** @file
 *  Reads all of a world as of one moment, from either back end, as the rows of SQLite's tables. It works
 *  beside a running server, and holds only some rows at a time.
 *
 *  A world in PostgreSQL is read with all of the database's accounts, names and rulings, and with the bags
 * that its server uses: its own if it is creative, and otherwise the shared ones.
 */
#pragma once

#include "server/storage/observer.h"
#include "server/storage/server_roll.h"
#include "server/storage/sqlite_tables.h"

typedef struct WorldReader {
    SqlLink link;  /**< In a transaction for as long as the reader is open. */
    SqlLink model; /**< An empty world in memory. */
    Tables tables; /**< The model's. */

    /* The rest is known only for PostgreSQL. */
    int world_id, format;
    int64_t database_mark; /**< See postgres_worlds_mark(). */
    char name[PLAYER_NAME_SIZE];
    bool is_creative, has_secret;
    uint8_t secret[SERVER_SECRET_SIZE];
} WorldReader;

/** An older format is read as if it had been brought up to date. After either function the caller
 *  calls world_reader_close(), even if it failed. */
bool world_reader_open_folder(WorldReader *reader, const char *folder, Error *error);

/** Unless `is_patient`, it gives up when the database is silent for some seconds. */
bool world_reader_open_database(WorldReader *reader, const char *url, const char *name, bool is_patient,
                                Error *error);

void world_reader_close(WorldReader *reader);

/** The row lasts until it returns. False ends the walk. */
typedef bool RowVisitor(void *user, const Row *row);

/** Visits every row, table by table. Fails if the world cannot be read, or if the observer cancels. */
bool world_reader_walk(WorldReader *reader, const char *title, const Observer *observer, RowVisitor *visit,
                       void *user, Error *error);

/** Writes the world into an empty SQLite database, with no journal: after a failure that is of no use. */
bool world_reader_export(WorldReader *reader, SqlLink *target, const Observer *observer, Error *error);

/** About how many bytes an export takes. */
int64_t world_reader_size(WorldReader *reader);

/** A number that stays the same for as long as a world in PostgreSQL does. */
int64_t world_reader_state(WorldReader *reader);

/** For a world in SQLite, which does not record its mode: true if most of those who never chose a mode of
 *  their own have a creative bag. */
bool world_reader_seems_creative(WorldReader *reader);
