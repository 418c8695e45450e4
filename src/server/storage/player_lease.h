/** @file
 *  The lease by which one server at a time owns a player. It needs no renewing: it lasts until it is released
 *  or the fence of its world is raised. Each taking raises the player's own fence, which every write of their
 *  bag checks.
 */
#pragma once

#include "server/storage/records.h"
#include "server/storage/world_lease.h"

/** News for a Fleet. The first has the id of a world that is asked for a player; the second the key, in
 *  hexadecimal digits, of a player who was asked for and is free now. */
#define TOPIC_WANTED "wanted"
#define TOPIC_RELEASED "released"

/** The values come from the database. */
typedef enum TakingOutcome {
    TAKING_DONE,
    TAKING_BEHIND, /**< A ruling or this account is newer than `revision`. */
    TAKING_NAME_HELD,
    TAKING_ELSEWHERE,
    TAKING_FAILED, /**< The lease may have been taken all the same. */
} TakingOutcome;

typedef struct Taking {
    Account account;       /**< It is made or renamed to match, unless it has no name. */
    int64_t revision;      /**< That of the accounts and rulings by which the player was judged. */
    double asking_seconds; /**< How long a request to the holder stands. 0 makes none. */
    bool bags_are_apart;

    TakingOutcome outcome;
    int64_t fence;
    Buffer bags[2];                /**< For survival, and for creative mode. The caller frees them. */
    char holder[PLAYER_NAME_SIZE]; /**< The server that has the player, or "". */
    double holder_seconds;         /**< Until its own lease runs out, if it is not renewed. */
    Error failure;
} Taking;

/** Takes a player and reads their bags, in one transaction. It is safe to repeat. No release of this player
 * may be waiting in the world's writer. */
void player_lease_take(SqlLink *link, const WorldLease *lease, Taking *taking);

/* The rest run within a transaction that has checked the world's fence. */

/** Makes it fail with CODE_FENCED_OUT unless the player is this world's under that fence. */
void player_lease_check(SqlLink *link, const WorldLease *lease, const PlayerKey *key, int64_t fence);

/** For a tool: makes it fail if a server has the player, and keeps every server from them until it ends. */
void player_lease_require_free(SqlLink *link, const WorldLease *lease, const PlayerKey *key);

/** Frees the player if they are this world's. */
void player_lease_release(SqlLink *link, const WorldLease *lease, const PlayerKey *key);
