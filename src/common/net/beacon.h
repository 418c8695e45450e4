/** @file
 *  The server's side of discovery. It only ever answers, at a limited rate and with no more bytes than it was
 *  asked with, so a forged sender gains nothing by it.
 */
#pragma once

#include "common/net/address.h"
#include "common/protocol/query.h"

enum { BEACON_BUCKETS = 256 };

/** The owner keeps `card.players` up to date. */
typedef struct Beacon {
    ServerCard card;
    bool answers_searches;
    int descriptor; /**< Of the discovery port, or -1. */
    RateBucket rate, rate_by_sender[BEACON_BUCKETS];
} Beacon;

/** Starts a beacon that answers direct queries only. The caller ends with beacon_close(). */
void beacon_open(Beacon *beacon, const char *name, uint16_t game_port, int max_players);

/** Answers searches too, and listens for them on a port that other servers may share. If that fails, it
 *  still answers those that reach the game port. */
bool beacon_serve_lan(Beacon *beacon, Address discovery_address, Error *error);

void beacon_close(Beacon *beacon);

/** Looks at a datagram that came in on `descriptor`, and may answer there. False if it is no query. */
bool beacon_consider(Beacon *beacon, int descriptor, Address from, Span datagram, double now);

/** Handles what has reached the discovery port. */
void beacon_poll(Beacon *beacon, double now);
