/** @file
 *  The client's connection. A thread of its own keeps ENet serviced, so a slow frame neither delays
 *  acknowledgements, which the server would take for a slow link, nor lets the connection time out.
 */
#pragma once

#include "common/net/host.h"

typedef struct Link Link;

typedef struct LinkStats {
    NetTraffic traffic;
    unsigned round_trip_ms;
} LinkStats;

/** Starts to connect. Returns NULL on failure; the caller ends with link_close(). */
Link *link_open(Address address, Error *error);

/** Hangs up, gives that a moment to arrive, and frees the link. */
void link_close(Link *link);

/** Returns the next event, whose packet lasts until the next call. `peer` is not set. */
bool link_poll(Link *link, NetEvent *event);

/** Sleeps until there is an event, or for at most `seconds`. */
void link_wait(Link *link, double seconds);

void link_send(Link *link, const Message *message);

LinkStats link_stats(Link *link);
