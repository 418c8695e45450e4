/** @file
 *  What a world stores about who its players are, and what they may do.
 */
#pragma once

#include "common/protocol/messages.h"

/** Each may do all that those before it may. The values are stored. */
typedef enum Role { ROLE_GUEST, ROLE_PLAYER, ROLE_MODERATOR, ROLE_OPERATOR } Role;

/** Who a player is. Servers that share a database will share this, but not the Whereabouts. */
typedef struct Account {
    PlayerKey key;
    char name[PLAYER_NAME_SIZE];
    Role role;
    bool is_banned;
} Account;

/** Bans, the allow-list and claims. A summary has all of them, and a batch those that changed. */
typedef struct AccessRecords {
    int damaged; /**< Rows that a summary leaves out. */
} AccessRecords;

static inline bool access_records_is_empty(const AccessRecords *records) { return !records->damaged; }

static inline void access_records_free(AccessRecords *records) { *records = (AccessRecords){0}; }

/** The statements that format 4 adds for these. */
#define ACCESS_FORMAT_4 ""
