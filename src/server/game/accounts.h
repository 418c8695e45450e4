/** @file
 *  Everyone who has played in this world, or on any server of its database. A name belongs to the first key
 * that used it, whatever its case or Unicode form, until it is released; so a key that takes a new name keeps
 * the old one too.
 */
#pragma once

#include "common/base/text_map.h"
#include "server/storage/writer.h"

enum { FORMER_NAMES_MAX = 15 };

/** Each is also a word that `role` takes. It ends with NULL. */
extern const char *const ROLE_NAMES[];

/** The same with their articles. */
extern const char *const A_ROLE[];

/** A refusal, with a place for the name. */
#define NAME_IS_HELD \
    "the name %s belongs to another player here; choose another name, or bring the key file that it was first used with"

typedef struct KnownPlayer {
    PlayerRecord record;
    struct Player *player; /**< NULL unless they are on this server. */
    Buffer bags[2];        /**< Their characters as stored: for survival, and for creative mode. */
    int64_t fence; /**< Of their lease. A shared account has its bags here only while this is not 0: see
                      custody.h. */
    bool bags_are_apart;
    ARRAY(FormerName) former_names;
    ARRAY(struct Claim *) claims; /**< In order of number. See claims.h. */
    uint32_t last_host;           /**< Their address when they left, or 0. It is never stored. */
} KnownPlayer;

/** An entry keeps its address until accounts_free(). */
typedef struct Accounts {
    ARRAY(KnownPlayer *) known;
    TextMap by_name, by_key;
    Role first_role;
    int stand_in_names;      /**< How many have been tried. */
    bool is_shared;          /**< With other servers. */
    int64_t change_batch_id; /**< The newest batch that changes a shared account or a ruling. */
} Accounts;

typedef struct KeyText {
    char text[2 * PLAYER_KEY_SIZE + 1];
} KeyText;

/** The key in small hexadecimal digits. */
KeyText key_format(const PlayerKey *key);

static inline const char *known_name(const KnownPlayer *known) { return known->record.account.name; }

static inline Role known_role(const KnownPlayer *known) { return known->record.account.role; }

static inline const PlayerKey *known_key(const KnownPlayer *known) { return &known->record.account.key; }

/** Newcomers will get `first_role`. */
void accounts_load(Accounts *accounts, const StoreSummary *summary, Role first_role, bool is_shared);

void accounts_free(Accounts *accounts);

bool accounts_is_same_name(const char *a, const char *b);

/** True for a name such as `former_owner_1`. */
bool accounts_is_stand_in(const char *name);

/** Finds who holds a name, be it their present one or a former one. Returns NULL if nobody does. */
KnownPlayer *accounts_find(const Accounts *accounts, const char *name);

KnownPlayer *accounts_find_key(const Accounts *accounts, const PlayerKey *key);

/** Returns the account of a key that owns something. If that was lost to damage, a stand-in keeps the things
 *  until the key returns. */
KnownPlayer *accounts_of_owner(Accounts *accounts, const PlayerKey *key);

/** Checks that a key may use a name. */
bool accounts_admit(const Accounts *accounts, const PlayerKey *key, const char *name, Error *why);

/** Returns the account of a key that was admitted, made or renamed as needed. The caller saves it. `writer`
 * is NULL for a shared account that is stored under that name already. */
KnownPlayer *accounts_sign_in(Accounts *accounts, const PlayerKey *key, const char *name, Writer *writer);

/** Sets a role, and saves it. */
void accounts_set_role(Accounts *accounts, KnownPlayer *player, Role role, Writer *writer);

/** Takes a shared account as the database has it, and forgets its former names until they are adopted too. */
void accounts_adopt(Accounts *accounts, const Account *account);

void accounts_adopt_name(Accounts *accounts, const FormerName *former);

/** Frees a name that `holder` has. If it is their present one, they become `former_owner_N`. */
void accounts_release(Accounts *accounts, KnownPlayer *holder, const char *name, Writer *writer);

/** Checks all that accounts_make_owner() does. */
bool accounts_may_make_owner(const Accounts *accounts, const PlayerKey *key, const char *name, Error *why);

/** Gives a key a name, and makes it an operator. If another operator goes by the name, that is taken to be
 * the owner on another computer: it is renamed, and the key takes over its place and its bags.
 */
bool accounts_make_owner(Accounts *accounts, const PlayerKey *key, const char *name, Writer *writer,
                         Error *why);

/** Adds the player's record to the writer's batch. That leaves out the name and the role if they are shared.
 */
void accounts_save(const KnownPlayer *player, Writer *writer);

/** The same if only their whereabouts have changed. */
void accounts_save_whereabouts(const KnownPlayer *player, Writer *writer);

/** The same for one of their bags. */
void accounts_save_bag(const KnownPlayer *player, bool creative, Writer *writer);
