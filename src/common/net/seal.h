/** @file
 *  Packets after the handshake. Each is the low 32 bits of its number on its channel, then the message under
 *  ChaCha20-Poly1305. The nonce holds the sender, the channel and the whole number, so a packet is good only
 *  in the place that it was made for.
 */
#pragma once

#include "common/net/noise.h"

enum {
    SEAL_NUMBER_SIZE = 4,
    SEAL_OVERHEAD = SEAL_NUMBER_SIZE + NOISE_TAG_SIZE,
    /** How far behind the newest an unreliable packet may be, and still count, once. */
    SEAL_WINDOW = 64,
};

/** One side of a connection. Start with the first three set. The owner ends with secret_wipe(). */
typedef struct Seal {
    Sender side;
    NoiseKey sending, receiving;
    uint64_t sent[CHANNEL_COUNT];
    uint64_t next[CHANNEL_COUNT]; /**< One past the newest that has been opened. */
    uint64_t window;              /**< Bit n: the unreliable packet n before the newest has been opened. */
} Seal;

/** Writes `message.size + SEAL_OVERHEAD` bytes. */
void seal_close(Seal *seal, Channel channel, Span message, uint8_t *out);

/** Decrypts a packet in place, and points `message` into it. Returns false, with `seal` as it was, for one
 *  that is altered, replayed, or on a reliable channel out of turn. */
bool seal_open(Seal *seal, Channel channel, uint8_t *packet, size_t size, Span *message);
