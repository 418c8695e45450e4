/** @file
 *  The client's connection. A thread of its own keeps ENet serviced, so a slow frame neither delays
 *  acknowledgements, which the server would take for a slow link, nor lets the connection time out.
 *  In between, it decodes the land that has arrived.
 */
#pragma once

#include "client/connection/decoded_land.h"
#include "common/net/host.h"

typedef struct Link Link;

typedef struct LinkStats {
    NetTraffic traffic;
    unsigned round_trip_ms;
    size_t backlog; /**< See net_backlog(). */
} LinkStats;

/** Starts to connect. Returns NULL on failure; the caller ends with link_close(). */
Link *link_open(Address address, Error *error);

/** Takes over a connection whose NET_OFFERED was the last event, and repeats that. */
Link *link_adopt(NetHost *host, NetPeer *peer);

/** Starts to hang up, without waiting. */
void link_hang_up(Link *link);

/** True once link_close() would not have to wait. */
bool link_has_hung_up(Link *link);

/** Hangs up, gives that a moment to arrive, and frees the link. */
void link_close(Link *link);

/** Returns the next event, whose packet lasts until the next call. `peer` is not to be used. The packet of
 *  NET_OFFERED is the server's PublicKey, and that of NET_FAILED is the cause, as text with its 0. */
bool link_poll(Link *link, NetEvent *event);

/** What has been decoded of the last event's packet, or NULL. It lasts as long as that does. */
DecodedLand *link_decoded_land(Link *link);

/** Sleeps until there is an event, or for at most `seconds`. */
void link_wait(Link *link, double seconds);

/** Answers NET_OFFERED, which shows the server who this is. Messages can be sent from then on. */
bool link_proceed(Link *link, const KeyPair *own, Error *error);

void link_send(Link *link, const Message *message);

/** False while so much has been sent that whatever can wait should: see MESSAGE_RATE_LIMIT. */
bool link_has_room(Link *link);

LinkStats link_stats(Link *link);
