/** @file
 *  A game's tie to the other servers of its database. It keeps the accounts and rulings in memory up to date,
 *  and passes on requests for players. A notification only says when to look, so one that is lost costs time
 *  and nothing else. One worker of its own talks to the database, and its answers come in order.
 */
#pragma once

#include "server/game/game.h"
#include "server/storage/world_lease.h"

#include <stdatomic.h>

struct Sharing {
    WorldLease lease;
    JobPool *worker;
    SqlLink link; /**< The worker's. */
    atomic_bool is_closing;

    int64_t revision; /**< Of the accounts and rulings in memory. */
    bool is_behind, is_reading;
    double read_at, rests_until;
    int64_t awaited_batch_id; /**< No news is read until it has landed. */

    /* See custody.h. */
    TextMap holdings;
    size_t ticket_count;
    int64_t release_batch_id;
};

/** Sets `game->sharing` if the game has a fleet, whose lease must be owned. */
void sharing_open(Game *game, const StoreSummary *summary);

/** Every player must have left, and every ticket been dropped. */
void sharing_close(Game *game);

/** Takes in the worker's answers, and reads the news if that is due. */
void sharing_update(Game *game);
