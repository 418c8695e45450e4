/** @file
 *  What the interface remembers by watching the client: what came into the bag.
 */
#pragma once

#include "client/game/client.h"

enum { PICKUPS_KEPT = 5 };

#define PICKUP_SECONDS 3.5

typedef struct Pickup {
    ItemId item;
    int count;
    double at;
} Pickup;

/** All zero has seen nothing. */
typedef struct Reminders {
    Pickup pickups[PICKUPS_KEPT]; /**< Newest first. */

    bool is_new; /**< The player came with next to nothing, and has opened neither bag nor recipes since. */

    Bag seen;
    uint32_t seen_revision;
    bool seen_creative;
} Reminders;

/** Call it every frame. */
void reminders_update(Reminders *reminders, const Client *client);
