/** @file
 *  Noise_XX_25519_ChaChaPoly_SHA256, as revision 34 of the Noise Protocol Framework defines it:
 *
 *      -> e
 *      <- e, ee, s, es
 *      -> s, se
 *
 *  It knows nothing of Hewn's packets, and draws no random numbers of its own.
 */
#pragma once

#include "common/net/keys.h"

enum { NOISE_HASH_SIZE = 32, NOISE_TAG_SIZE = 16, NOISE_MESSAGES = 3 };

typedef struct NoiseKey {
    uint8_t bytes[32];
} NoiseKey;

/** One side of a handshake. It is of no use after a failure. The owner ends with secret_wipe(). */
typedef struct Noise {
    bool is_initiator;
    int messages; /**< How many are written or read. */
    uint8_t chaining_key[NOISE_HASH_SIZE], hash[NOISE_HASH_SIZE];
    NoiseKey key;
    uint64_t nonce;
    KeyPair ephemeral;
    PublicKey remote_ephemeral;
    PublicKey remote_static; /**< Proved once the message that brought it has been read. */
} Noise;

/** `ephemeral_secret` must be random, and is never to be used again. */
void noise_start(Noise *noise, bool is_initiator, Span prologue, const uint8_t ephemeral_secret[KEY_SIZE]);

/** Appends the next message. The first needs no `own` key. Fails if the other side sent a key of low order.
 */
bool noise_write(Noise *noise, const KeyPair *own, Span payload, Buffer *out);

/** Reads the next message, and appends what it carries to `payload`. */
bool noise_read(Noise *noise, Span message, Buffer *payload);

/** After the third message, gives the keys of the two directions. */
void noise_split(const Noise *noise, NoiseKey *sending, NoiseKey *receiving);

/** Writes `plain.size + NOISE_TAG_SIZE` bytes. A key must never be used twice with one nonce. */
void noise_encrypt(const NoiseKey *key, uint64_t nonce, Span associated, Span plain, uint8_t *out);

/** Writes `sealed.size - NOISE_TAG_SIZE` bytes, if they are genuine. `out` may be `sealed.data`. */
bool noise_decrypt(const NoiseKey *key, uint64_t nonce, Span associated, Span sealed, uint8_t *out);
