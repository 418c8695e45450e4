/** @file
 *  Who joins which server, as `hewn` and `hewn-bot` read it from their command lines.
 */
#pragma once

#include "client/connection/known_servers.h"
#include "common/base/args.h"

/** The rows that both programs have in their table of options. */
/* clang-format off */
#define JOIN_OPTIONS \
    {"--connect", "HOST:PORT", "the server to join; the port is 29500 unless given"}, \
    {"--name", "NAME", "your name there; default: your login name"}, \
    {"--identity", "FILE", "your key file, made if missing; default: one for each name"}, \
    {"--password", "TEXT", "the server's password; or set HEWN_PASSWORD, which ps does not show"}, \
    {"--server-key", "FINGERPRINT", "join only a server with this key, and remember it from now on"}, \
    {"--pin-loopback", "", "stop at a changed key even if the server is on this machine"}, \
    {"--view-distance", "BLOCKS", "how far to see, up to 1024; less than 64 counts as 64"}, \
    {"--land-cache", "MIB", "disk space for land that servers have sent; default 256, and 0 keeps none"}, \
    {"--script", "FILE", "run these commands and leave; - is standard input"}
/* clang-format on */

/** It holds secrets: the owner ends with secret_wipe(). */
typedef struct JoinOptions {
    char server[300]; /**< HOST or HOST:PORT. */
    char name[PLAYER_NAME_SIZE];
    KeyPair identity;
    Trust trust;
    int view_distance;
    size_t land_cache_bytes; /**< 0 keeps no land, nor does a `trust` that remembers nothing. */
    bool skips_assets;       /**< For a client that neither draws nor plays sounds. */
} JoinOptions;

/** Reads the options, checks the name and loads the key. */
bool join_options_read(JoinOptions *options, const Args *args, int default_view_distance, Error *error);

/** Reads what the command line and the environment say of the server's key and password. */
Trust join_options_trust(const Args *args);

/** Reads `--land-cache`, in bytes. */
size_t join_options_land_cache(const Args *args);

/** The key file of a name: its own, or the one that `--identity` names. */
Path join_options_key_path(const char *name, const Args *args);

/** The name of a player who has not chosen one. */
const char *join_options_login_name(void);

/** Checks and sets the name, loads its key, and sets the size of the cache. */
bool join_options_identify(JoinOptions *options, const char *name, const Args *args, Error *error);
