/** @file
 *  Who joins which server, as `hewn` and `hewn-bot` read it from their command lines.
 */
#pragma once

#include "common/base/args.h"
#include "common/protocol/messages.h"

/** The rows that both programs have in their table of options. */
/* clang-format off */
#define JOIN_OPTIONS \
    {"--connect", "HOST:PORT", "the server to join; the port is 29500 unless given"}, \
    {"--name", "NAME", "your name there; default: your login name"}, \
    {"--identity", "FILE", "your key file, made if missing; default: one for each name"}, \
    {"--view-distance", "BLOCKS", "how far to see, up to 1024; less than 64 counts as 64"}, \
    {"--script", "FILE", "run these commands and leave; - is standard input"}
/* clang-format on */

typedef struct JoinOptions {
    char server[300]; /**< HOST or HOST:PORT. */
    char name[PLAYER_NAME_SIZE];
    PlayerKey key;
    int view_distance;
    bool skips_assets; /**< For a client that neither draws nor plays sounds. */
} JoinOptions;

/** Reads the options, checks the name and loads the key. */
bool join_options_read(JoinOptions *options, const Args *args, int default_view_distance, Error *error);

/** The name of a player who has not chosen one. */
const char *join_options_login_name(void);

/** Checks and sets the name, and loads its key or the one that `--identity` names. */
bool join_options_identify(JoinOptions *options, const char *name, const Args *args, Error *error);
