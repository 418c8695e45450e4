/** @file
 *  The roll of the processes that share a database: those that serve a world, and those that stand by. All
 *  functions run within the caller's transaction.
 */
#pragma once

#include "common/protocol/messages.h"
#include "server/storage/world_lease.h"

enum { PUBLIC_ADDRESS_SIZE = 272, SERVER_SECRET_SIZE = 32 };

typedef struct RollEntry {
    int64_t holder; /**< See WorldLease. */
    int world_id;
    char name[PLAYER_NAME_SIZE];
    /** `HOST:PORT`. The host 0.0.0.0 is for a client to replace with the one by which it came. */
    char address[PUBLIC_ADDRESS_SIZE];
    int port; /**< Where it listens on its own machine. */
    PlayerKey key;
    int players, max_players;
} RollEntry;

typedef ARRAY(RollEntry) RollEntries;

/** The roll as one process sees it. Free it with server_roll_free(). */
typedef struct ServerRoll {
    RollEntries servers;  /**< Those that players can join, by name. */
    RollEntries standbys; /**< The others that wait for the reader's world, oldest first. */
    double seconds_left;  /**< Of the world's lease, or 0. */
    bool has_holder;      /**< That lease was not given back, though it may have run out. */
    int holder_port;      /**< 0 if the holder is a tool. */
} ServerRoll;

/** Adds or renews the entry of the lease's holder, which takes its name from the world. Without a fence it is
 *  a standby's. Players can join once `is_open`. */
void server_roll_sign(SqlLink *link, const WorldLease *lease, const RollEntry *entry, bool is_open);

/** Removes that entry, and any that have long been silent. */
void server_roll_strike(SqlLink *link, const WorldLease *lease);

/** Fills an empty roll. */
void server_roll_read(SqlLink *link, const WorldLease *lease, ServerRoll *roll);

/** Makes `secret` the key of the world's servers if they have none yet, and sets it to the one they have. */
void server_roll_settle_secret(SqlLink *link, int world_id, uint8_t secret[SERVER_SECRET_SIZE]);

/** Replaces all that `to` holds. */
void server_roll_copy(ServerRoll *to, const ServerRoll *from);

void server_roll_free(ServerRoll *roll);
