#include "client/connection/identity.h"

#include "common/base/text.h"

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
