/** @file
 *  The X25519 keys by which players and servers are known. A key file holds the secret as 64 hexadecimal
 *  digits.
 */
#pragma once

#include "common/protocol/messages.h"

enum { KEY_SIZE = PLAYER_KEY_SIZE };

typedef PlayerKey PublicKey;

/** Whoever is done with one calls secret_wipe() on it. */
typedef struct KeyPair {
    PublicKey public_key;
    uint8_t secret[KEY_SIZE];
} KeyPair;

/** What people compare: the first half of a public key's SHA-256, as `3f2a-91bc-...` in eight groups. */
typedef struct Fingerprint {
    char text[40];
} Fingerprint;

/** Fills `bytes` from the system's source of randomness. */
void secret_generate(uint8_t bytes[KEY_SIZE]);

/** Zeroes memory in a way that the compiler cannot leave out. */
void secret_wipe(void *bytes, size_t size);

/** Any bytes are a secret. */
void key_pair_from_secret(KeyPair *pair, const uint8_t secret[KEY_SIZE]);

void key_pair_generate(KeyPair *pair);

/** Reads a key file, making it first if it is missing. A damaged one is an error, and is left alone. */
bool key_pair_load(KeyPair *pair, const char *path, Error *error);

bool public_key_equal(const PublicKey *a, const PublicKey *b);

Fingerprint fingerprint_of(const PublicKey *key);

/** Reads one as people pass it on: in either case, with hyphens, colons, spaces or nothing between digits. */
bool fingerprint_parse(const char *text, Fingerprint *fingerprint, Error *error);

/** What stands for a join password in a Hello. It is of use at no server with another key. "" gives none. */
PasswordHash password_hash(const char *password, const PublicKey *server);

bool password_is_none(const PasswordHash *hash);
