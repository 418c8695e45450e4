/** @file
 *  What Hewn keeps in a PostgreSQL database: the schema `hewn`, which its servers share, and a schema
 *  `hewn_world_ID` for each world. Unless it says otherwise, each function is a transaction of its own, on a
 * patient link.
 */
#pragma once

#include "server/storage/postgres_link.h"

/** The version of the schema `hewn`. */
enum { SHARED_FORMAT_VERSION = 1 };

/** Fails if the schema `hewn` is not Hewn's, or is from a newer one. If it is missing, `*version` is 0. */
bool postgres_schema_check(SqlLink *link, int *version, Error *error);

/** Makes the schema `hewn` or brings it up to date. Any number of processes may do so at once. */
bool postgres_schema_prepare(SqlLink *link, Error *error);

/** Finds a world by its name, in any spelling that text_fold() takes for the same. If there is none, the
 *  error lists those that there are. It changes nothing, and fails if the format is a newer one. */
bool postgres_world_find(SqlLink *link, const char *name, int *world_id, Error *error);

/** Like postgres_schema_prepare() and postgres_world_find(), but makes empty tables for a world that is not
 *  there, and brings those of an older format up to date. */
bool postgres_world_prepare(SqlLink *link, const char *name, int *world_id, Error *error);

/** False for a table that came with a later format. */
bool postgres_format_has_table(int format, const char *table);

/* The rest run within a transaction, once the schema `hewn` is there. */

/** Keeps every other process from making or naming a world until the transaction ends. */
void postgres_schema_lock(SqlLink *link);

/** Returns 0 if no world has the name. */
int postgres_world_look_up(SqlLink *link, const char *name);

int postgres_world_format(SqlLink *link, int world_id);

/** Makes empty tables, and returns the world's id. For the rest of the transaction, names are looked up only
 *  in its schema. */
int postgres_world_make(SqlLink *link, const char *name);

void postgres_world_rename(SqlLink *link, int world_id, const char *name);
