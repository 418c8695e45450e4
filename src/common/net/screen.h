/** @file
 *  Looks over a datagram before ENet does. ENet allocates what a sender asks for, before any of it can be
 *  authenticated: a whole packet and a table of up to a million fragments for the first byte of one, and a
 *  place in a queue for each empty packet, which its own limit on waiting bytes does not count.
 */
#pragma once

#include "common/base/bytes.h"

enum {
    /** The peer of a datagram that asks for a new connection. */
    SCREEN_NO_PEER = 0xfff,
    /** A larger packet may come in fragments. */
    SCREEN_WHOLE_MAX = 1200,
};

/** Returns the index of the peer that a datagram is addressed to. */
size_t screen_peer(Span datagram);

/** True if it holds only what Hewn's use of ENet sends, and no packet of more than `packet_limit` bytes. */
bool screen_passes(Span datagram, size_t packet_limit);
