/** @file
 *  The lease by which one process at a time owns a world in PostgreSQL. Times are by the database's clock.
 *  Each taking raises the world's fence, and each writing transaction checks it, so a holder that has been
 *  replaced can write nothing. Every function but world_lease_check() is a transaction of its own.
 */
#pragma once

#include "server/storage/sql_link.h"

/** The SQLSTATE of a transaction that has lost its fence. */
#define CODE_FENCED_OUT "HW001"

/** Statements that add leases, and the roll of server_roll.h, to the schema `hewn`. */
extern const char WORLD_LEASE_TABLES[];

typedef struct WorldLease {
    int world_id;
    int64_t holder; /**< A random number, by which a process knows a lease whose answer it missed. */
    double seconds;
    int64_t fence; /**< 0 until it is taken. */
} WorldLease;

typedef enum LeaseResult { LEASE_HELD, LEASE_ELSEWHERE, LEASE_FAILED } LeaseResult;

WorldLease world_lease_make(int world_id, double seconds);

/** Takes the lease if it is free or has run out, and sets the fence. */
LeaseResult world_lease_take(SqlLink *link, WorldLease *lease, Error *error);

/** A lease that has run out can be renewed until it is taken. LEASE_ELSEWHERE is for good. */
LeaseResult world_lease_renew(SqlLink *link, const WorldLease *lease, Error *error);

/** Frees the world at once, unless it is another's already. Nothing more can be written under the lease. */
bool world_lease_release(SqlLink *link, const WorldLease *lease, Error *error);

/** Makes the open transaction fail with CODE_FENCED_OUT unless the fence holds, and keeps it from being
 * raised until the transaction ends. It does not wait, and does not hold up a renewal. */
void world_lease_check(SqlLink *link, const WorldLease *lease);
