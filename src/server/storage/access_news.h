/** @file
 *  What a server has to learn from the others: changed accounts and rulings, and requests for its players.
 */
#pragma once

#include "server/storage/access_records.h"
#include "server/storage/world_lease.h"

/** News for a Fleet, with no text: there is a new revision. */
#define TOPIC_ACCESS "access"

typedef struct PlayerRequest {
    PlayerKey key;
    char asker[PLAYER_NAME_SIZE]; /**< The name of a server. */
} PlayerRequest;

/** All as of one moment. Free it with access_news_free(). */
typedef struct AccessNews {
    ARRAY(Account) accounts;
    /** Every former name of those accounts, the rulings that were made or removed, and the revision. */
    AccessRecords access;
    int64_t last_batch_id; /**< The reader's own newest that had landed. */
    ARRAY(PlayerRequest) requests;
} AccessNews;

/** Reads what is newer than a revision, in a transaction of its own. */
bool access_news_read(SqlLink *link, const WorldLease *lease, int64_t revision, AccessNews *news,
                      Error *error);

void access_news_free(AccessNews *news);
