/** @file
 *  The worlds of one PostgreSQL database as whole things: listing, displacing and deleting them.
 */
#pragma once

#include "server/storage/access_records.h"
#include "server/storage/world_lease.h"

typedef struct WorldEntry {
    int id;
    char name[PLAYER_NAME_SIZE];
    bool is_creative, is_held;
} WorldEntry;

typedef ARRAY(WorldEntry) WorldEntries;

/** In the order of their names, without those that were never filled. It changes nothing. */
bool postgres_worlds_list(const char *url, WorldEntries *worlds, Error *error);

/** Deletes a world that nobody holds. Its players' accounts and shared bags stay. */
bool postgres_worlds_drop(const char *url, const char *name, Error *error);

/** Records whether the world's server keeps its bags apart, for those who copy the world. */
bool postgres_worlds_note_mode(const char *url, const WorldLease *lease, bool is_creative, Error *error);

/* The rest run within a transaction. */

/** A number by which two links that are open at once know that they lead to one database. */
int64_t postgres_worlds_mark(SqlLink *link);

/** True for a world whose first start was cut short or refused. */
bool postgres_worlds_is_blank(SqlLink *link, int id);

/** Fails if the world is held. */
void postgres_worlds_require_free(SqlLink *link, int id);

/** The same, and keeps everyone from the world until the transaction ends. Its last holder is fenced out. */
void postgres_worlds_seize(SqlLink *link, int id);

/** Makes two worlds trade their tables, keys and modes. Each keeps its id and name, by which servers know it.
 */
void postgres_worlds_trade(SqlLink *link, int id, int other_id);

void postgres_worlds_delete(SqlLink *link, int id);
