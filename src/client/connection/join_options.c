#include "client/connection/join_options.h"

#include "client/connection/identity.h"
#include "common/base/text.h"
#include "common/protocol/player_name.h"

bool join_options_read(JoinOptions *options, const Args *args, int default_view_distance, Error *error) {
    int view_distance =
        (int)args_integer(args, "--view-distance", 0, VIEW_DISTANCE_MAX, default_view_distance);
    *options = (JoinOptions){.view_distance = MAX(view_distance, VIEW_DISTANCE_MIN)};
    text_copy(options->server, sizeof options->server, args_text(args, "--connect", ""));

    return join_options_identify(options, args_text(args, "--name", join_options_login_name()), args, error);
}

const char *join_options_login_name(void) {
    const char *login = getenv("USER");
    Error error;
    return login && player_name_check(login, &error) ? login : "Player";
}

bool join_options_identify(JoinOptions *options, const char *name, const Args *args, Error *error) {
    if (!player_name_check(name, error)) return false;
    text_copy(options->name, sizeof options->name, name);
    Path own_key = identity_default_path(name);
    return identity_load(args_text(args, "--identity", own_key.text), &options->key, error);
}
