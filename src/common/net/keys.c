#include "common/net/keys.h"

#include "common/base/parse.h"
#include "common/base/private_file.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

enum { FINGERPRINT_DIGITS = 32, GROUP_DIGITS = 4 };

/* It also picks the fastest code for this processor, and is safe to repeat from any thread. */
static void start_sodium(void) {
    if (sodium_init() < 0) abort();
}

void secret_generate(uint8_t bytes[KEY_SIZE]) {
    start_sodium();
    randombytes_buf(bytes, KEY_SIZE);
}

void secret_wipe(void *bytes, size_t size) {
    if (size) sodium_memzero(bytes, size);
}

static void derive_public_key(KeyPair *pair) {
    start_sodium();
    if (crypto_scalarmult_base(pair->public_key.bytes, pair->secret) != 0) abort();
}

void key_pair_from_secret(KeyPair *pair, const uint8_t secret[KEY_SIZE]) {
    memmove(pair->secret, secret, KEY_SIZE);
    derive_public_key(pair);
}

void key_pair_generate(KeyPair *pair) {
    secret_generate(pair->secret);
    derive_public_key(pair);
}

static bool create(const char *path, Error *error) {
    uint8_t secret[KEY_SIZE];
    char text[2 * sizeof secret + 1];
    secret_generate(secret);
    sodium_bin2hex(text, sizeof text, secret, sizeof secret);
    text[sizeof text - 1] = '\n';
    bool ok = folder_create(path_parent(path).text, error) &&
              file_create_private(path, (Span){(const uint8_t *)text, sizeof text}, error);
    secret_wipe(secret, sizeof secret);
    secret_wipe(text, sizeof text);
    return ok;
}

static bool parse_secret(KeyPair *pair, const char *digits) {
    size_t size = 0;
    return sodium_hex2bin(pair->secret, KEY_SIZE, digits, strlen(digits), NULL, &size, NULL) == 0 &&
           size == KEY_SIZE;
}

bool key_pair_load(KeyPair *pair, const char *path, Error *error) {
    Buffer file = {0};
    bool ok = (file_exists(path) || create(path, error)) && file_read_text(path, &file, error);
    if (ok && !parse_secret(pair, file.size ? parse_trim((char *)file.data) : ""))
        ok = FAIL(error,
                  "%s is not a key file: it should hold 64 hexadecimal digits; put back a copy, or move it "
                  "away to start again with a new key",
                  path);
    secret_wipe(file.data, file.capacity);
    buffer_free(&file);
    if (!ok) return false;
    private_file_tighten(path);
    derive_public_key(pair);
    return true;
}

bool public_key_equal(const PublicKey *a, const PublicKey *b) { return !memcmp(a, b, sizeof *a); }

static Fingerprint in_groups(const char digits[FINGERPRINT_DIGITS]) {
    Fingerprint out = {""};
    for (size_t i = 0, at = 0; i < FINGERPRINT_DIGITS; i++) {
        if (i && i % GROUP_DIGITS == 0) out.text[at++] = '-';
        out.text[at++] = digits[i];
    }
    return out;
}

Fingerprint fingerprint_of(const PublicKey *key) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    char digits[FINGERPRINT_DIGITS + 1];
    crypto_hash_sha256(hash, key->bytes, sizeof key->bytes);
    return in_groups(sodium_bin2hex(digits, sizeof digits, hash, FINGERPRINT_DIGITS / 2));
}

bool fingerprint_parse(const char *text, Fingerprint *fingerprint, Error *error) {
    char digits[FINGERPRINT_DIGITS];
    size_t count = 0;
    const char *at = text;
    for (; *at; at++) {
        if (strchr("-: \t\r", *at)) continue;
        if (!isxdigit((unsigned char)*at) || count == FINGERPRINT_DIGITS) break;
        digits[count++] = (char)tolower((unsigned char)*at);
    }
    if (*at || count != FINGERPRINT_DIGITS)
        return FAIL(error,
                    "a key's fingerprint is eight groups of four hexadecimal digits, as the server logs "
                    "it when it starts");
    *fingerprint = in_groups(digits);
    return true;
}

PasswordHash password_hash(const char *password, const PublicKey *server) {
    PasswordHash hash = {{0}};
    if (*password)
        crypto_generichash(hash.bytes, sizeof hash.bytes, (const uint8_t *)password, strlen(password),
                           server->bytes, sizeof server->bytes);
    return hash;
}

bool password_is_none(const PasswordHash *hash) { return sodium_is_zero(hash->bytes, sizeof hash->bytes); }
