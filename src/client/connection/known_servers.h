/** @file
 *  What the client remembers of the servers that it has met: the fingerprint of each one's key, and the hash
 * of its password if the player typed one. Each server has a private file of its own in `servers/` in the
 * user's data folder, so that programs that run at once never undo each other's.
 */
#pragma once

#include "common/base/files.h"
#include "common/net/keys.h"

enum { PASSWORD_SIZE = 512 };

/** How to treat a server. All zero takes any key, gives no password, and touches no file. */
typedef struct Trust {
    bool remembers;
    /** Otherwise a change of key on this machine is only logged: many worlds take turns on its ports. */
    bool pins_loopback;
    Fingerprint expected; /**< Unless "", no other key will do, and this one replaces any before it. */
    char password[PASSWORD_SIZE]; /**< With "", the remembered one is given. */
    bool keeps_password;
    /** `expected` is another server's word, and not the player's. It then changes nothing that is remembered.
     */
    bool is_hearsay;
    PasswordHash accepted; /**< Unless none, the server with the `expected` key took this before. */
} Trust;

typedef struct Acquaintance {
    Fingerprint now;
    Fingerprint before;    /**< What was remembered, or "". */
    PasswordHash password; /**< The one to give. */
} Acquaintance;

typedef enum Verdict {
    VERDICT_TRUSTED,
    VERDICT_CHANGED, /**< The key is not the remembered one. The player may accept it through `expected`. */
    VERDICT_REFUSED,
} Verdict;

/** `HOST` and `host:29500` have the same file. */
Path known_servers_path(const char *address);

/** Judges the key that the server at `address` has proved, and remembers it if it is trusted. */
Verdict known_servers_check(const Trust *trust, const char *address, bool is_loopback, const PublicKey *key,
                            Acquaintance *server, Error *why);

/** Call it once the server has let the player in. It remembers the password, if `trust` says so. */
void known_servers_keep_password(const Trust *trust, const char *address, const Acquaintance *server);

/** Reads the text of such a file, which it cuts up, into `before` and `password`. */
bool known_servers_parse(char *text, Acquaintance *server);
