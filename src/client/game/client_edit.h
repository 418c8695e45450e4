/** @file
 *  What the files behind client.h share.
 */
#pragma once

#include "client/game/client.h"

/** Takes a token at a pace that stays within the server's `limit`. */
static inline bool client_take_turn(const Client *client, RateBucket *bucket, RateLimit limit) {
    return rate_take(bucket, (RateLimit){limit.per_second * 0.9, limit.burst / 2}, client->now);
}

static inline bool client_has_room_for_edit(const Client *client) {
    return client->edits_sent - client->edits_answered < EDITS_AHEAD_MAX;
}

/** Gives any kind of edit its sequence and its place among the steps, and sends it. */
void client_send_edit(Client *client, Message *message);

/** The hotbar slot that places a block, or else the best one to put it in. */
int client_slot_for(const Client *client, Cell first_variant);
