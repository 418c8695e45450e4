/** @file
 *  Small messages that share one packet, and so one seal, one acknowledgement and one place in ENet's queues.
 *  Only a server makes bundles.
 */
#pragma once

#include "common/protocol/messages.h"

/** All zero is empty. The owner calls bundle_free(). */
typedef struct Bundle {
    Channel channel;
    size_t count;
    Buffer bytes;
} Bundle;

/** Returns false if the message is for another channel, or the packet would outgrow a datagram. */
bool bundle_add(Bundle *bundle, Channel channel, Span message);

/** The packet for a bundle that is not empty. One message alone needs no wrapping. */
Span bundle_packet(const Bundle *bundle);

void bundle_clear(Bundle *bundle);

void bundle_free(Bundle *bundle);

/** If a packet is a bundle, steps to its first message and returns true. */
bool bundle_open(Span *packet);

/** Steps past the next message and returns it. One that is cut short comes out empty, and is the last. */
Span bundle_take(Span *rest);
