/** @file
 *  The driver of an SqlLink for PostgreSQL. A link that has lost its connection makes a new one when it is
 *  next used after sql_end(). Commits are always synchronous. No error holds the password.
 */
#pragma once

#include "server/storage/sql_link.h"

/** The link copies the strings. */
typedef struct PostgresOptions {
    const char *url;
    const char *purpose; /**< A word by which `pg_stat_activity` shows the connection. */
    int world_id;        /**< Unless 0, names are looked up in that world's schema first, then in `hewn`. */
    /** A server's link gives up after some seconds of silence, and the database ends a transaction that it
     *  leaves open for as long. A patient one, for long jobs, waits for as long as TCP finds the host alive.
     */
    bool is_patient;
    int patience_seconds; /**< The silence that is too long for any other; 0 is 5. */
    const char *greeting; /**< Statements to run on each new connection, such as LISTEN. May be NULL. */
} PostgresOptions;

/** Connects, which may take some seconds to fail. The caller calls sql_close(), even after a failure. If
 *  `link->unreachable` is set, the link can be kept, and tries again when it is used. */
bool postgres_link_open(SqlLink *link, const PostgresOptions *options, Error *error);

/** The same, but it first connects when it is used. */
void postgres_link_init(SqlLink *link, const PostgresOptions *options);

/** Counts the connections that the link has made. When it rises, notifications may have been missed. */
int postgres_link_connections(const SqlLink *link);

/** Counts the times that the link has waited for an answer. */
int64_t postgres_link_round_trips(const SqlLink *link);

typedef struct PostgresNotification {
    char channel[64];
    char payload[8000];
} PostgresNotification;

/** Takes the next notification, and waits up to `seconds` for one. Call it outside a transaction, and follow
 * it with sql_end(), which tells of a lost connection. Only a query finds out that the database is frozen. */
bool postgres_link_hear(SqlLink *link, double seconds, PostgresNotification *notification);
