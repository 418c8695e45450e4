#include "client/connection/join_options.h"

#include "client/connection/identity.h"
#include "common/base/text.h"
#include "common/protocol/player_name.h"

#include <string.h>

bool join_options_read(JoinOptions *options, const Args *args, int default_view_distance, Error *error) {
    int view_distance =
        (int)args_integer(args, "--view-distance", 0, VIEW_DISTANCE_MAX, default_view_distance);
    *options = (JoinOptions){.view_distance = MAX(view_distance, VIEW_DISTANCE_MIN),
                             .trust = join_options_trust(args)};
    text_copy(options->server, sizeof options->server, args_text(args, "--connect", ""));

    return join_options_identify(options, args_text(args, "--name", join_options_login_name()), args, error);
}

Trust join_options_trust(const Args *args) {
    Trust trust = {.remembers = true, .pins_loopback = args_has(args, "--pin-loopback")};
    const char *from_environment = getenv("HEWN_PASSWORD");
    const char *password = args_text(args, "--password", from_environment ? from_environment : "");
    if (strlen(password) >= sizeof trust.password)
        args_reject(args, "a password has at most %zu bytes", sizeof trust.password - 1);
    text_copy(trust.password, sizeof trust.password, password);
    Error error;
    if (args_has(args, "--server-key") &&
        !fingerprint_parse(args_text(args, "--server-key", ""), &trust.expected, &error))
        args_reject(args, "--server-key: %s", error.text);
    return trust;
}

size_t join_options_land_cache(const Args *args) {
    enum { DEFAULT_MIB = 256, MOST_MIB = 4095 };
    return (size_t)args_integer(args, "--land-cache", 0, MOST_MIB, DEFAULT_MIB) << 20;
}

Path join_options_key_path(const char *name, const Args *args) {
    Path path = identity_default_path(name);
    if (args_has(args, "--identity"))
        text_copy(path.text, sizeof path.text, args_text(args, "--identity", ""));
    return path;
}

const char *join_options_login_name(void) {
    const char *login = getenv("USER");
    Error error;
    return login && player_name_check(login, &error) ? login : "Player";
}

bool join_options_identify(JoinOptions *options, const char *name, const Args *args, Error *error) {
    options->land_cache_bytes = join_options_land_cache(args);
    if (!player_name_check(name, error)) return false;
    text_copy(options->name, sizeof options->name, name);
    return key_pair_load(&options->identity, join_options_key_path(name, args).text, error);
}
