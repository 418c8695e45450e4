#include "server/connection/admission.h"

#include "common/base/log.h"
#include "common/net/address.h"
#include "common/protocol/messages.h"

#include <inttypes.h>
#include <sodium.h>

#define LATE_TICKS 1.25
#define BEHIND_SECONDS 1.0

void admission_start(Admission *admission, int max_per_address, PasswordHash password) {
    *admission = (Admission){.max_per_address = max_per_address, .password = password};
    secret_generate(admission->slot_key);
}

static AddressRecord *record_of(Admission *admission, uint32_t host) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)&host, sizeof host, admission->slot_key);
    return &admission->records[(hash[0] | hash[1] << 8) % ADMISSION_SLOTS];
}

void admission_note_tick(Admission *admission, bool is_busy, double now) {
    bool is_late = now - admission->ticked_at > LATE_TICKS / TICKS_PER_SECOND;
    if (is_late && is_busy) admission->behind_until = now + BEHIND_SECONDS;
    admission->ticked_at = now;
}

bool admission_take_handshake(Admission *admission, uint32_t host, double now) {
    RateLimit limit = ADDRESS_HANDSHAKE_RATE_LIMIT;
    limit.burst = fmax(limit.burst, admission->max_per_address);
    bool is_behind = now < admission->behind_until;
    RateBucket *all = is_behind ? &admission->handshakes_while_behind : &admission->handshakes;
    RateLimit limit_of_all = is_behind ? BEHIND_HANDSHAKE_RATE_LIMIT : HANDSHAKE_RATE_LIMIT;
    /* An address that is over its own limit uses up nothing of the others' share. */
    return rate_allows(all, limit_of_all, 1, now) &&
           (!admission->max_per_address || rate_take(&record_of(admission, host)->handshakes, limit, now)) &&
           rate_take(all, limit_of_all, now);
}

bool admission_check_password(Admission *admission, uint32_t host, const PasswordHash *given, double now,
                              Error *why) {
    if (password_is_none(&admission->password)) return true;
    if (password_is_none(given)) return FAIL(why, "this server needs a password");
    RateBucket *guesses = &record_of(admission, host)->wrong_passwords;
    RateLimit limit = WRONG_PASSWORD_RATE_LIMIT;
    /* The right one is refused too, or the answer would still tell a guesser which it is. */
    if (!rate_allows(guesses, limit, 1, now))
        return FAIL(why, "too many wrong passwords have come from your address; try again in %.0f s",
                    ceil((guesses->used + 1 - limit.burst) / limit.per_second));
    if (sodium_memcmp(given, &admission->password, sizeof *given) == 0) return true;
    guesses->used++;
    return FAIL(why, "the password is wrong");
}

bool admission_take_account(Admission *admission, uint32_t host, double now, Error *why) {
    return !admission->max_per_address || address_is_loopback((Address){.host = host}) ||
           rate_take(&record_of(admission, host)->new_accounts, NEW_ACCOUNT_RATE_LIMIT, now) ||
           FAIL(why, "too many new players have come from your address; try again in %.0f minutes",
                1 / NEW_ACCOUNT_RATE_LIMIT.per_second / 60);
}

void admission_log(Admission *admission, const char *address, const char *why, double now) {
    if (rate_take(&admission->log, REFUSAL_LOG_RATE_LIMIT, now)) log_info("turned %s away: %s", address, why);
    else admission->unlogged++;
}

void admission_log_rest(Admission *admission, double now) {
    if (!admission->unlogged || !rate_take(&admission->log, REFUSAL_LOG_RATE_LIMIT, now)) return;
    log_warning("turned %" PRIu64 " more away, too fast to log each", admission->unlogged);
    admission->unlogged = 0;
}
