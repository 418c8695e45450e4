#include "client/connection/known_servers.h"

#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/private_file.h"
#include "common/base/text.h"
#include "common/net/address.h"

#include <ctype.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

enum { HOST_BYTES_MAX = 200 };

Path known_servers_path(const char *address) {
    NamedAddress named = {"", 0};
    address_split(address, DEFAULT_PORT, &named, &(Error){""});
    Buffer host = {0}, name = {0};
    for (const unsigned char *at = (const unsigned char *)named.host; *at; at++)
        buffer_printf(&host, isalnum(*at) || strchr(".-", *at) ? "%c" : "%%%02x", tolower(*at));
    buffer_printf(&name, "servers/%.*s", HOST_BYTES_MAX, buffer_text(&host));
    if (host.size > HOST_BYTES_MAX) buffer_printf(&name, "~%016" PRIx64, text_hash(buffer_text(&host)));
    buffer_printf(&name, "_%u", named.port);
    Path path = path_of_user_data(buffer_text(&name));
    buffer_free(&host);
    buffer_free(&name);
    return path;
}

bool known_servers_parse(char *text, Acquaintance *server) {
    char *line_end = strchr(text, '\n');
    if (line_end) *line_end = 0;
    const char *digits = line_end ? parse_trim(line_end + 1) : "";
    size_t size = 0, whole = sizeof server->password.bytes;
    return fingerprint_parse(text, &server->before, &(Error){""}) &&
           sodium_hex2bin(server->password.bytes, whole, digits, strlen(digits), NULL, &size, NULL) == 0 &&
           (!size || size == whole);
}

static bool recall(const char *path, Acquaintance *server, Error *error) {
    if (!file_exists(path)) return true;
    Buffer file = {0};
    bool ok =
        file_read_text(path, &file, error) &&
        ((file.size && known_servers_parse((char *)file.data, server)) || FAIL(error, "%s is damaged", path));
    if (!ok) *server = (Acquaintance){.now = server->now};
    secret_wipe(file.data, file.capacity);
    buffer_free(&file);
    return ok;
}

/* A player whose disk is full or read-only can still play. */
static void remember(const char *address, const Acquaintance *server) {
    char digits[2 * sizeof server->password + 1] = "", text[sizeof server->now + sizeof digits + 1];
    if (!password_is_none(&server->password))
        sodium_bin2hex(digits, sizeof digits, server->password.bytes, sizeof server->password.bytes);
    text_format(text, sizeof text, "%s\n%s%s", server->now.text, digits, *digits ? "\n" : "");
    Error error;
    if (!private_file_replace(known_servers_path(address).text, (Span){(const uint8_t *)text, strlen(text)},
                              &error))
        log_warning("the key of %s is not remembered: %s", address, error.text);
    secret_wipe(digits, sizeof digits);
    secret_wipe(text, sizeof text);
}

static Verdict compare_with_memory(const Trust *trust, const char *address, bool is_loopback,
                                   Acquaintance *server, Error *why) {
    bool is_strict = !trust->expected.text[0] && (!is_loopback || trust->pins_loopback);
    if (!recall(known_servers_path(address).text, server, why) && is_strict) {
        error_set(why,
                  "its key cannot be checked, because %s; delete that file to take the key on trust again",
                  why->text);
        return VERDICT_REFUSED;
    }
    if (!strcmp(server->before.text, server->now.text)) return VERDICT_TRUSTED;
    server->password = (PasswordHash){{0}};
    if (trust->is_hearsay) return VERDICT_TRUSTED;
    if (server->before.text[0] && is_strict) {
        error_set(
            why,
            "its key has changed from %s to %s. Its host may have started a new world, or someone may be "
            "posing as the server. If the host confirms the new key, add --server-key %s",
            server->before.text, server->now.text, server->now.text);
        return VERDICT_CHANGED;
    }
    if (server->before.text[0] && !trust->expected.text[0])
        log_warning("the key of %s has changed from %s to %s; going on, since it is on this machine", address,
                    server->before.text, server->now.text);
    remember(address, server);
    return VERDICT_TRUSTED;
}

Verdict known_servers_check(const Trust *trust, const char *address, bool is_loopback, const PublicKey *key,
                            Acquaintance *server, Error *why) {
    *server = (Acquaintance){.now = fingerprint_of(key)};
    if (trust->expected.text[0] && strcmp(trust->expected.text, server->now.text) != 0) {
        error_set(why, "its key is %s, and not the expected %s; ask its host which is right",
                  server->now.text, trust->expected.text);
        return VERDICT_REFUSED;
    }
    Verdict verdict =
        trust->remembers ? compare_with_memory(trust, address, is_loopback, server, why) : VERDICT_TRUSTED;
    if (verdict == VERDICT_TRUSTED && trust->password[0])
        server->password = password_hash(trust->password, key);
    if (verdict == VERDICT_TRUSTED && !password_is_none(&trust->accepted)) server->password = trust->accepted;
    return verdict;
}

void known_servers_keep_password(const Trust *trust, const char *address, const Acquaintance *server) {
    if (trust->remembers && trust->keeps_password) remember(address, server);
}
