/** @file
 *  This process's place among the servers that share a database: who else runs, what they tell each other,
 *  and the lease on its world. Threads of its own talk to the database, so nothing here waits unless it says
 *  so. It belongs to the main thread, and outlasts each opening of the world.
 */
#pragma once

#include "server/storage/server_roll.h"

enum { FLEET_TOPIC_SIZE = 32, FLEET_TEXT_SIZE = 2048 };

typedef struct Fleet Fleet;

typedef enum LeaseState {
    LEASE_AWAITED,
    LEASE_OWNED,
    LEASE_LOST, /**< Nothing more can be written under it. */
} LeaseState;

/** As of the last fleet_poll(). */
typedef struct FleetStatus {
    LeaseState state;
    WorldLease lease;
    bool is_cut_off; /**< The database fails, or has been silent for some seconds. */
    Error failure;
    uint64_t failures, takings;
    uint64_t disruptions;      /**< Rises with each failure and each new connection. */
    double renewed_at;         /**< By clock_seconds(), or 0. */
    double round_trip_seconds; /**< The time that the last round of renewing and reading took. */
    ServerRoll roll;           /**< About a second old at most, unless it is cut off. */
    uint64_t roll_revision;    /**< Rises with each reading. */
} FleetStatus;

/** Connects, makes the schema and the world's tables if need be, and reads the roll, all of which waits.
 *  `secret` is as for server_roll_settle_secret(). Returns NULL on failure; the caller ends with
 *  fleet_close(). */
Fleet *fleet_open(const char *url, const char *name, double lease_seconds, uint8_t secret[SERVER_SECRET_SIZE],
                  Error *error);

/** Gives the lease back and leaves the roll, which waits some seconds at most. Takes NULL too. */
void fleet_close(Fleet *fleet);

/** For links of the caller's own. Never show it: it may hold a password. */
const char *fleet_url(const Fleet *fleet);

/** Refreshes the status, and calls the handlers of what was heard. Call it often. */
void fleet_poll(Fleet *fleet);

const FleetStatus *fleet_status(const Fleet *fleet);

/* The roll */

/** Finds a running server by any spelling of its name, or returns NULL. It lasts until the next poll. */
const RollEntry *fleet_find(const Fleet *fleet, const char *name);

/** Has the roll read again. It is fresh once `roll_revision` has reached the number returned, which it will
 *  not while `is_cut_off`. */
uint64_t fleet_refresh(Fleet *fleet);

/** Does that and waits until it is fresh, for at most `seconds`, or returns false. It calls no handler. */
bool fleet_await_roll(Fleet *fleet, double seconds);

/** Puts this process on the roll, or changes its entry. It is free if nothing changes. */
void fleet_sign(Fleet *fleet, const RollEntry *entry, bool is_open);

/* The lease */

/** Has the lease taken as soon as it is free or has run out. */
void fleet_seek_lease(Fleet *fleet);

/** Gives back a lease that is owned or lost, and stops seeking it. */
void fleet_drop_lease(Fleet *fleet);

/* News. Every process hears all of it, its own too, in order of commit. It is only a hint: some may be lost,
 * and then a gap is reported. */

typedef struct FleetNews {
    bool is_gap;  /**< News may have been missed, and is heard from now on. The rest is empty. */
    int world_id; /**< The sender's. */
    const char *text;
} FleetNews;

typedef void FleetHandler(void *context, const FleetNews *news);

/** A topic is one word, in a string that lasts. A handler may neither subscribe nor unsubscribe. */
void fleet_subscribe(Fleet *fleet, const char *topic, FleetHandler *handler, void *context);

/** Ends all the subscriptions that have this context. */
void fleet_unsubscribe(Fleet *fleet, const void *context);

/** Queues news. Fails while the database is cut off, or if too much is waiting. */
bool fleet_publish(Fleet *fleet, const char *topic, const char *text, Error *error);

/** Sends news as a part of a transaction, on any thread: it is heard if and when that commits. */
void fleet_notify(SqlLink *link, int world_id, const char *topic, const char *text);
