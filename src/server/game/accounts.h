/** @file
 *  Everyone who has played in this world. A name belongs to the first key that used it, whatever its case
 *  or Unicode form.
 */
#pragma once

#include "server/storage/writer.h"

typedef struct KnownPlayer {
    PlayerRecord record;
    Buffer bags[2]; /**< Their characters as stored: for survival, and for creative mode. */
    char folded_name[PLAYER_NAME_SIZE * 2];
} KnownPlayer;

/** All zero is empty. An entry keeps its address until accounts_free(). */
typedef struct Accounts {
    ARRAY(KnownPlayer *) known;
} Accounts;

void accounts_load(Accounts *accounts, const StoreSummary *summary);

void accounts_free(Accounts *accounts);

/** Returns NULL for a name that nobody has. */
KnownPlayer *accounts_find(const Accounts *accounts, const char *name);

KnownPlayer *accounts_find_key(const Accounts *accounts, const PlayerKey *key);

/** Checks that a key may play under a name. */
bool accounts_admit(const Accounts *accounts, const PlayerKey *key, const char *name, Error *why);

/** Returns the account of a key, made or renamed as needed, or NULL if it may not play under this name. */
KnownPlayer *accounts_sign_in(Accounts *accounts, const PlayerKey *key, const char *name, Error *why);

/** Lets a key in under a name, as an operator, whatever ban it had. If another operator has the name, that is
 *  taken to be the owner on another computer: it is renamed, and the key takes over its place and its bags.
 */
bool accounts_make_owner(Accounts *accounts, const PlayerKey *key, const char *name, Writer *writer,
                         Error *why);

/** Adds the player's record to the writer's batch. */
void accounts_save(const KnownPlayer *player, Writer *writer);

/** The same for one of their bags. */
void accounts_save_bag(const KnownPlayer *player, bool creative, Writer *writer);
