/** @file
 *  A real PostgreSQL for one test, in the test's folder and on a free port of loopback. It ends with the
 * test, however that ends. Its log is postgres.log. Call these from the test's main thread.
 */
#pragma once

#include "support/programs.h"

#define DATABASE_PASSWORD "s3cret-Pw"

typedef struct Database {
    int process; /**< 0 while it is not running. */
    int port;
    int thawer, thaw_pipe; /**< While it is frozen. */
    Path folder;
    /** For the user `hewn`, who has a password, owns the empty database `hewn` and has no other right. */
    char url[128];
    char admin_url[128]; /**< For the superuser, in the same database. */
} Database;

/** Returns once it takes connections. The caller ends with database_stop(). */
Database database_start(void);

/** Shuts it down in good order, cutting off its clients. It does nothing to one that is not running. */
void database_stop(Database *database);

/** Ends all its processes with SIGKILL. */
void database_kill(Database *database);

/** Starts it again on the same port with the same data, after database_stop() if it is running. */
void database_restart(Database *database);

/** Stops all its processes with SIGSTOP, or lets them go on. */
void database_freeze(Database *database, bool frozen);

/** Runs statements as the superuser, and returns the first value of the last row as text, or "". The text
 * lasts for the next 16 calls. The schema of the first world is `hewn_world_1`. */
const char *database_sql(const Database *database, const char *format, ...) PRINTF_LIKE(2);

/** Waits until a query gives this value. */
void database_await(const Database *database, const char *query, const char *value);
