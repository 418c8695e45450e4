#include "common/net/noise.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#define PROTOCOL_NAME "Noise_XX_25519_ChaChaPoly_SHA256"

_Static_assert(sizeof PROTOCOL_NAME - 1 == NOISE_HASH_SIZE, "the name is the first hash as it stands");

typedef struct CipherNonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} CipherNonce;

static CipherNonce cipher_nonce(uint64_t nonce) {
    CipherNonce out = {{0}};
    for (int i = 0; i < 8; i++) out.bytes[4 + i] = (uint8_t)(nonce >> 8 * i);
    return out;
}

void noise_encrypt(const NoiseKey *key, uint64_t nonce, Span associated, Span plain, uint8_t *out) {
    crypto_aead_chacha20poly1305_ietf_encrypt(out, NULL, plain.size ? plain.data : out, plain.size,
                                              associated.data, associated.size, NULL,
                                              cipher_nonce(nonce).bytes, key->bytes);
}

bool noise_decrypt(const NoiseKey *key, uint64_t nonce, Span associated, Span sealed, uint8_t *out) {
    return sealed.size >= NOISE_TAG_SIZE && crypto_aead_chacha20poly1305_ietf_decrypt(
                                                out, NULL, NULL, sealed.data, sealed.size, associated.data,
                                                associated.size, cipher_nonce(nonce).bytes, key->bytes) == 0;
}

/* HKDF with two outputs. `first` may be the chaining key. */
static void derive(const uint8_t chaining_key[NOISE_HASH_SIZE], Span input, uint8_t first[NOISE_HASH_SIZE],
                   uint8_t second[NOISE_HASH_SIZE]) {
    uint8_t key[NOISE_HASH_SIZE], block[NOISE_HASH_SIZE + 1] = {1};
    crypto_auth_hmacsha256(key, input.size ? input.data : block, input.size, chaining_key);
    crypto_auth_hmacsha256(first, block, 1, key);
    memcpy(block, first, NOISE_HASH_SIZE);
    block[NOISE_HASH_SIZE] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    secret_wipe(key, sizeof key);
    secret_wipe(block, sizeof block);
}

static void mix_hash(Noise *noise, Span bytes) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, noise->hash, sizeof noise->hash);
    if (bytes.size) crypto_hash_sha256_update(&state, bytes.data, bytes.size);
    crypto_hash_sha256_final(&state, noise->hash);
}

static bool mix_shared_secret(Noise *noise, const KeyPair *own, const PublicKey *remote) {
    uint8_t shared[crypto_scalarmult_BYTES];
    if (crypto_scalarmult(shared, own->secret, remote->bytes) != 0) return false;
    derive(noise->chaining_key, (Span){shared, sizeof shared}, noise->chaining_key, noise->key.bytes);
    noise->nonce = 0;
    secret_wipe(shared, sizeof shared);
    return true;
}

static void encrypt_and_hash(Noise *noise, Span plain, Buffer *out) {
    size_t size = plain.size + NOISE_TAG_SIZE;
    uint8_t *sealed = buffer_extend(out, size);
    noise_encrypt(&noise->key, noise->nonce++, (Span){noise->hash, sizeof noise->hash}, plain, sealed);
    mix_hash(noise, (Span){sealed, size});
}

static bool decrypt_and_hash(Noise *noise, Span sealed, uint8_t *out) {
    if (!noise_decrypt(&noise->key, noise->nonce++, (Span){noise->hash, sizeof noise->hash}, sealed, out))
        return false;
    mix_hash(noise, sealed);
    return true;
}

static void append_and_hash(Noise *noise, Span bytes, Buffer *out) {
    buffer_append(out, bytes.data, bytes.size);
    mix_hash(noise, bytes);
}

void noise_start(Noise *noise, bool is_initiator, Span prologue, const uint8_t ephemeral_secret[KEY_SIZE]) {
    *noise = (Noise){.is_initiator = is_initiator};
    memcpy(noise->hash, PROTOCOL_NAME, NOISE_HASH_SIZE);
    memcpy(noise->chaining_key, noise->hash, NOISE_HASH_SIZE);
    /* Its public half waits for noise_write(), so that a connection costs next to nothing until then. */
    memcpy(noise->ephemeral.secret, ephemeral_secret, KEY_SIZE);
    mix_hash(noise, prologue);
}

/* Counts a message, and returns its number from 0. */
static int take_turn(Noise *noise, bool writes) {
    assert(noise->messages < NOISE_MESSAGES && (noise->messages % 2 == 0) == (noise->is_initiator == writes));
    (void)writes;
    return noise->messages++;
}

/* In XX, the key exchange that follows `s` is always between that key and the reader's ephemeral one. */
bool noise_write(Noise *noise, const KeyPair *own, Span payload, Buffer *out) {
    int number = take_turn(noise, true);
    if (number < 2) {
        key_pair_from_secret(&noise->ephemeral, noise->ephemeral.secret);
        append_and_hash(noise, (Span){noise->ephemeral.public_key.bytes, KEY_SIZE}, out);
    }
    if (number == 0) {
        append_and_hash(noise, payload, out);
        return true;
    }
    if (number == 1 && !mix_shared_secret(noise, &noise->ephemeral, &noise->remote_ephemeral)) return false;
    encrypt_and_hash(noise, (Span){own->public_key.bytes, KEY_SIZE}, out);
    if (!mix_shared_secret(noise, own, &noise->remote_ephemeral)) return false;
    encrypt_and_hash(noise, payload, out);
    return true;
}

bool noise_read(Noise *noise, Span message, Buffer *payload) {
    int number = take_turn(noise, false);
    Reader reader = {.rest = message};
    if (number < 2) {
        Span key = reader_take(&reader, KEY_SIZE);
        if (reader.failed) return false;
        memcpy(noise->remote_ephemeral.bytes, key.data, KEY_SIZE);
        mix_hash(noise, key);
    }
    if (number == 0) {
        append_and_hash(noise, reader.rest, payload);
        return true;
    }
    Span sealed_key = reader_take(&reader, KEY_SIZE + NOISE_TAG_SIZE);
    if (reader.failed || reader.rest.size < NOISE_TAG_SIZE) return false;
    if (number == 1 && !mix_shared_secret(noise, &noise->ephemeral, &noise->remote_ephemeral)) return false;
    return decrypt_and_hash(noise, sealed_key, noise->remote_static.bytes) &&
           mix_shared_secret(noise, &noise->ephemeral, &noise->remote_static) &&
           decrypt_and_hash(noise, reader.rest, buffer_extend(payload, reader.rest.size - NOISE_TAG_SIZE));
}

void noise_split(const Noise *noise, NoiseKey *sending, NoiseKey *receiving) {
    assert(noise->messages == NOISE_MESSAGES);
    derive(noise->chaining_key, (Span){0}, (noise->is_initiator ? sending : receiving)->bytes,
           (noise->is_initiator ? receiving : sending)->bytes);
}
