/** @file
 *  A few links to PostgreSQL that any thread may borrow. Each connects when it is first needed. Once one
 * finds the database gone, borrowing fails at once, until a thread of the pool's own has reached it again.
 */
#pragma once

#include "server/storage/postgres_link.h"

typedef struct PostgresPool PostgresPool;

/** The caller ends with postgres_pool_destroy(), once every link is back. */
PostgresPool *postgres_pool_create(const PostgresOptions *options, int size);

void postgres_pool_destroy(PostgresPool *pool);

/** Waits for a free link. Returns NULL while the database is gone. */
SqlLink *postgres_pool_borrow(PostgresPool *pool, Error *error);

/** Takes a link back after sql_end(), which returned `ok`. */
void postgres_pool_give_back(PostgresPool *pool, SqlLink *link, bool ok);

bool postgres_pool_owns(const PostgresPool *pool, const SqlLink *link);

/** Says that the database has answered on another link, so that it is worth trying again. */
void postgres_pool_revive(PostgresPool *pool);
