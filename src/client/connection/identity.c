#include "client/connection/identity.h"

#include "common/base/parse.h"
#include "common/base/text.h"

#include <sodium.h>
#include <string.h>

Path identity_default_path(const char *name) {
    char folded[PLAYER_NAME_SIZE];
    text_fold(folded, sizeof folded, name);
    Buffer file = {0};
    buffer_printf(&file, "keys/");
    for (const char *at = folded; *at; at++) {
        if (strchr("/\\%.:*?\"<>|", *at) && file.size < 200) buffer_printf(&file, "%%%02x", *at);
        else if (*at != '/') buffer_append(&file, at, 1);
    }
    buffer_printf(&file, ".key");
    Path path = path_of_user_data(buffer_text(&file));
    buffer_free(&file);
    return path;
}

static bool create(const char *path, Error *error) {
    uint8_t secret[crypto_scalarmult_SCALARBYTES];
    char text[2 * sizeof secret + 1];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(text, sizeof text, secret, sizeof secret);
    text[sizeof text - 1] = '\n';
    return folder_create(path_parent(path).text, error) &&
           file_create_private(path, (Span){(const uint8_t *)text, sizeof text}, error);
}

bool identity_load(const char *path, PlayerKey *public_key, Error *error) {
    if (sodium_init() < 0) return FAIL(error, "libsodium did not start");
    Buffer file = {0};
    bool ok = (file_exists(path) || create(path, error)) && file_read_text(path, &file, error);
    if (ok) {
        const char *digits = file.size ? parse_trim((char *)file.data) : "";
        uint8_t secret[crypto_scalarmult_SCALARBYTES];
        size_t size = 0;
        if (sodium_hex2bin(secret, sizeof secret, digits, strlen(digits), NULL, &size, NULL) != 0 ||
            size != sizeof secret || crypto_scalarmult_base(public_key->bytes, secret) != 0)
            ok = FAIL(error, "%s is not a key file: it should hold 64 hexadecimal digits", path);
    }
    buffer_free(&file);
    return ok;
}
