/** @file
 *  What someone on the path can do to one direction of a connection, without its keys.
 */
#pragma once

#include "common/base/random.h"
#include "common/protocol/messages.h"

/** Each is the share, from 0 to 1, of what it befalls. All zero is none. */
typedef struct Mischief {
    double garble;               /**< A datagram has one bit flipped, which may be in ENet's headers. */
    double repeat;               /**< A datagram is followed by a copy of an earlier one. */
    double alter[CHANNEL_COUNT]; /**< A packet has one bit flipped. */
    double
        replay[CHANNEL_COUNT]; /**< A packet gives its place to an earlier one, so ENet takes that for new. */
} Mischief;

/** Start with `random` set. The owner calls tamperer_free(). */
typedef struct Tamperer {
    Random random;
    Buffer datagram;               /**< An earlier one. */
    Buffer packets[CHANNEL_COUNT]; /**< The last that went through unchanged. */
} Tamperer;

/** Reads `garble PERCENT`, `repeat PERCENT`, `alter PERCENT CHANNEL` or `replay PERCENT CHANNEL`. */
bool mischief_set(Mischief *mischief, char *words, Error *error);

/** Writes what becomes of a datagram into the empty `out`, and returns one to send after it, or no bytes. */
Span tamperer_apply(Tamperer *tamperer, const Mischief *mischief, Span datagram, Buffer *out);

void tamperer_free(Tamperer *tamperer);
