/** @file
 *  What a world stores about who its players are, and what they may do.
 */
#pragma once

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/protocol/messages.h"

/** Each may do all that those before it may. The values are stored. */
typedef enum Role { ROLE_GUEST, ROLE_PLAYER, ROLE_MODERATOR, ROLE_OPERATOR } Role;

/** Who a player is. Servers that share a database share this, but not the Whereabouts. */
typedef struct Account {
    PlayerKey key;
    char name[PLAYER_NAME_SIZE];
    Role role;
} Account;

/** How the name starts that an account gets when its own is released. A number follows. */
#define STAND_IN_PREFIX "former_owner_"

/** Two names are the same if these are. */
typedef struct FoldedName {
    char text[PLAYER_NAME_SIZE * 2];
} FoldedName;

static inline FoldedName name_fold(const char *name) {
    FoldedName folded;
    text_fold(folded.text, sizeof folded.text, name);
    return folded;
}

typedef enum AccountChangeKind {
    ACCOUNT_TAKES_NAME, /**< It is made if it is new, and keeps its old name as a former one. */
    ACCOUNT_FREES_NAME, /**< The name in the change, which may be a former one. */
    ACCOUNT_TAKES_ROLE,
} AccountChangeKind;

/** How a server writes to an account that it shares, so as to undo nothing that another has written. */
typedef struct AccountChange {
    AccountChangeKind kind;
    Account account;
} AccountChange;

/** A name that a key has played under, and still holds. It is shared like an Account. */
typedef struct FormerName {
    PlayerKey key;
    char name[PLAYER_NAME_SIZE];
    bool removed; /**< In a batch, this deletes the record. */
} FormerName;

/** The values are stored. */
typedef enum RulingKind { RULING_BAN = 1, RULING_MUTE, RULING_ALLOW } RulingKind;

/** The values are stored. */
typedef enum SubjectKind { SUBJECT_KEY = 1, SUBJECT_NAME, SUBJECT_ADDRESS } SubjectKind;

/** Whom a ruling is about. */
typedef struct Subject {
    SubjectKind kind;
    /** A key in small hexadecimal digits, a name that nobody holds, or a range such as `192.0.2.0/24`. */
    char text[PLAYER_NAME_SIZE];
} Subject;

enum { REASON_SIZE = 256 };

/** A ban, a mute or a place on the allow-list. It is shared like an Account. */
typedef struct Ruling {
    RulingKind kind;
    Subject subject;
    char player[PLAYER_NAME_SIZE]; /**< Whose address it was, or "". */
    char author[PLAYER_NAME_SIZE]; /**< "" for the console. */
    char reason[REASON_SIZE];
    int64_t since_ms, until_ms; /**< Since 1970. An end of 0 is none. */
    bool removed;               /**< In a batch, this deletes the record. */
} Ruling;

/** Ground at every height. Both corners belong to it. */
typedef struct Plot {
    int32_t min_x, min_z, max_x, max_z;
} Plot;

enum { CLAIM_SIDE_MAX = 2048, CLAIM_MEMBERS_MAX = 16 };

/** Protected land of one world. Claims never overlap, so the least corner tells them apart. */
typedef struct ClaimRecord {
    Plot plot;
    PlayerKey owner;
    int number; /**< What the owner calls it, from 1. */
    int member_count;
    PlayerKey members[CLAIM_MEMBERS_MAX];
    bool removed; /**< In a batch, this deletes the record. */
} ClaimRecord;

/** Where an operator has put the spawn point of one world. */
typedef struct SpawnRecord {
    BlockPos block;
    char setting[48]; /**< The `spawn` setting at that time: "auto", or "X Y Z". */
    bool removed;     /**< In a batch, this deletes the record. */
} SpawnRecord;

/** A summary has all of these. A batch has those that changed, oldest first. */
typedef struct AccessRecords {
    ARRAY(AccountChange) changes; /**< Only in a batch for PostgreSQL. */
    ARRAY(FormerName) names;
    ARRAY(Ruling) rulings;
    ARRAY(ClaimRecord) claims;
    bool has_spawn;
    SpawnRecord spawn;
    int damaged;      /**< Rows that a summary leaves out. */
    int64_t revision; /**< In PostgreSQL, it rises with every change to an account or a ruling. */
} AccessRecords;

static inline bool access_records_is_empty(const AccessRecords *records) {
    return !records->changes.count && !records->names.count && !records->rulings.count &&
           !records->claims.count && !records->has_spawn;
}

static inline void access_records_free(AccessRecords *records) {
    free(records->changes.items);
    free(records->names.items);
    free(records->rulings.items);
    free(records->claims.items);
    *records = (AccessRecords){0};
}
