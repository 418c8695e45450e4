/** @file
 *  Many UDP datagrams in one call to the system. Entering the kernel costs about as much as its work on one.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { DATAGRAMS_PER_CALL = 64 };

/** A datagram, and whom it is from or for. */
typedef struct Envelope {
    uint32_t host; /**< In network byte order. */
    uint16_t port;
    uint8_t *bytes;
    size_t size;
} Envelope;

/** Sends each in turn. One that the system refuses is lost, as it might have been on the way. */
void datagrams_send(int descriptor, const Envelope *envelopes, size_t count);

/** Reads up to `count` datagrams, which is at most DATAGRAMS_PER_CALL, and returns how many. It never waits.
 *  Each `size` goes in as the room at `bytes`, and comes out as 0 if that was too little. */
size_t datagrams_receive(int descriptor, Envelope *envelopes, size_t count);
