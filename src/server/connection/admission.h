/** @file
 *  The limits on those who are not in yet: how often handshakes are answered, how often the password may be
 *  guessed, and how often a refusal is logged. Its size is fixed, however many addresses come.
 */
#pragma once

#include "common/net/keys.h"

/* A handshake costs the server four multiplications on the curve. One that is over a limit waits its turn. */
#define HANDSHAKE_RATE_LIMIT ((RateLimit){200, 100})
/* While a busy server misses ticks. A newcomer's view costs as much as seconds of play, so those who are on
 * would pay for a rush with lag. */
#define BEHIND_HANDSHAKE_RATE_LIMIT ((RateLimit){20, 4})
/* Its burst grows to the players that an address may have, who all come back at once after a handover. */
#define ADDRESS_HANDSHAKE_RATE_LIMIT ((RateLimit){10, 20})
#define WRONG_PASSWORD_RATE_LIMIT ((RateLimit){0.1, 5})
#define NEW_ACCOUNT_RATE_LIMIT ((RateLimit){1.0 / 600, 100})
#define REFUSAL_LOG_RATE_LIMIT ((RateLimit){0.2, 20})

enum { ADMISSION_SLOTS = 4096 };

typedef struct AddressRecord {
    RateBucket handshakes, wrong_passwords, new_accounts;
} AddressRecord;

/** The owner ends with secret_wipe(). */
typedef struct Admission {
    int max_per_address; /**< 0 is no limit. */
    PasswordHash password;
    RateBucket handshakes, handshakes_while_behind, log;
    double ticked_at, behind_until;
    uint64_t unlogged;
    /** Addresses share a record now and then, but cannot choose with whom, nor push their own out. */
    uint8_t slot_key[KEY_SIZE];
    AddressRecord records[ADMISSION_SLOTS];
} Admission;

/** Wrong passwords are limited for each address even if `max_per_address` is 0. */
void admission_start(Admission *admission, int max_per_address, PasswordHash password);

/** Call it every tick. After one that is late, a busy server answers fewer handshakes for a second. */
void admission_note_tick(Admission *admission, bool is_busy, double now);

/** True if a handshake from `host` may be answered now, and then counts it. */
bool admission_take_handshake(Admission *admission, uint32_t host, double now);

/** True if the server has no password, or this is it. Giving none does not count as a guess. */
bool admission_check_password(Admission *admission, uint32_t host, const PasswordHash *given, double now,
                              Error *why);

/** True if `host` may bring one more key that the world does not know, each of which is kept for ever. */
bool admission_take_account(Admission *admission, uint32_t host, double now, Error *why);

/** Logs a refusal, unless there have been too many. */
void admission_log(Admission *admission, const char *address, const char *why, double now);

/** Logs how many refusals were left out, once there is room again. Call it every tick. */
void admission_log_rest(Admission *admission, double now);
