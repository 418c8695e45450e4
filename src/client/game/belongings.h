/** @file
 *  What the client knows of its player's bag and health: the server's word, with the requests that it has not
 *  yet run on top.
 */
#pragma once

#include "common/protocol/messages.h"

typedef struct PendingRequest {
    uint32_t sequence;
    int selected;
    BagRequest request;
} PendingRequest;

/** All zero knows nothing yet. */
typedef struct Belongings {
    Bag bag;         /**< What to show. */
    BagMessage told; /**< Its revision is 0 until the first has come. */
    Vitals vitals;
    double told_at, vitals_at;
    ARRAY(PendingRequest) pending;
} Belongings;

void belongings_free(Belongings *own);

void belongings_receive_bag(Belongings *own, const Catalog *catalog, const BagMessage *message, double now);

/** Shows a request's outcome at once, where that can be known. */
void belongings_predict(Belongings *own, const Catalog *catalog, uint32_t sequence,
                        const BagRequest *request);

/** Ends the predictions up to an edit that has been answered. */
void belongings_settle(Belongings *own, const Catalog *catalog, uint32_t sequence);

/** Seconds until an item can be used again, or 0. */
double belongings_cooldown(const Belongings *own, ItemId item, double now);

/** The open furnace as it is by now. */
FurnaceProgress belongings_furnace(const Belongings *own, double now);
