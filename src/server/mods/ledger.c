#include "server/mods/ledger.h"

#include "common/base/json.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "server/mods/notices.h"

#include <inttypes.h>
#include <string.h>

/* A mod may take half of every tick for ever, and more for as long as its debt stays small. */
#define SHARE_SECONDS (0.5 / TICKS_PER_SECOND)
#define DEBT_MAX_SECONDS 0.5

enum {
    FREE_STRIKES = 2, /**< One odd input should not take a callback away from everyone. */
    REST_DOUBLINGS = 6,
    STRIKES_LAST_TICKS = 60 * TICKS_PER_SECOND,
    RETELL_TICKS = 60 * TICKS_PER_SECOND,
    PLACES_MAX = 256,
    CAUSES_A_LINE = 8,
};

void ledger_free(Ledger *ledger) {
    ARRAY_FREE(ledger->runaways);
    ARRAY_FREE(ledger->failures);
}

static double *second_of(Ledger *ledger, uint32_t second) {
    return &ledger->recent_seconds[second % LEDGER_SECONDS];
}

void ledger_advance(Ledger *ledger, uint32_t tick) {
    if (!ledger->ticks_seen) {
        ledger->tick = tick;
        ledger->ticks_seen = 1;
    }
    uint32_t passed = tick - ledger->tick;
    if (!passed) return;
    uint32_t then = ledger->tick / TICKS_PER_SECOND, seconds = tick / TICKS_PER_SECOND - then;
    for (uint32_t i = 1; i <= MIN(seconds, LEDGER_SECONDS); i++) *second_of(ledger, then + i) = 0;
    ledger->debt_seconds = MAX(ledger->debt_seconds - ledger->forgiven_seconds - passed * SHARE_SECONDS, 0);
    ledger->forgiven_seconds = 0;
    ledger->tick = tick;
    ledger->ticks_seen += passed;
    for (size_t i = ledger->runaways.count; i--;)
        if (tick > ledger->runaways.items[i].rests_until + STRIKES_LAST_TICKS)
            ARRAY_REMOVE(ledger->runaways, i, 1);
}

void ledger_charge(Ledger *ledger, double seconds, bool ran_away) {
    ledger->total_seconds += seconds;
    *second_of(ledger, ledger->tick / TICKS_PER_SECOND) += seconds;
    ledger->debt_seconds += seconds;
    if (ran_away) ledger->forgiven_seconds += seconds;
}

bool ledger_is_behind(const Ledger *ledger) { return ledger->debt_seconds >= DEBT_MAX_SECONDS / 2; }

bool ledger_is_overdrawn(const Ledger *ledger) { return ledger->debt_seconds >= DEBT_MAX_SECONDS; }

static Runaway *runaway_of(const Ledger *ledger, FunctionId function) {
    for (size_t i = 0; i < ledger->runaways.count; i++) {
        Runaway *runaway = &ledger->runaways.items[i];
        if (runaway->function.source == function.source && runaway->function.line == function.line)
            return runaway;
    }
    return NULL;
}

uint32_t ledger_strike(Ledger *ledger, FunctionId function) {
    if (!runaway_of(ledger, function)) ARRAY_PUSH(ledger->runaways, (Runaway){.function = function});
    Runaway *runaway = runaway_of(ledger, function);
    runaway->strikes++;
    uint32_t seconds =
        runaway->strikes > FREE_STRIKES ? 1U << MIN(runaway->strikes - FREE_STRIKES - 1, REST_DOUBLINGS) : 0;
    runaway->rests_until = ledger->tick + seconds * TICKS_PER_SECOND;
    return seconds;
}

bool ledger_is_resting(const Ledger *ledger, FunctionId function) {
    const Runaway *runaway = runaway_of(ledger, function);
    return runaway && ledger->tick < runaway->rests_until;
}

/* A number in the words does not make another failure. A name may, but only so many for one line. */
static Failure *failure_of(Ledger *ledger, const char *text) {
    const char *end = strstr(text, ": ");
    size_t length = end ? (size_t)(end - text) : strlen(text);
    Error place, cause = {""};
    error_set(&place, "%.*s", (int)length, text);
    for (size_t kept = 0; text[length] && kept + 1 < sizeof cause.text; length++)
        if (!strchr("0123456789.-", text[length])) cause.text[kept++] = text[length];
    Failure wanted = {.place = text_hash(place.text), .cause = text_hash(cause.text)};
    for (size_t i = 0, causes = 0; i < ledger->failures.count; i++) {
        Failure *failure = &ledger->failures.items[i];
        if (failure->place == wanted.place && (failure->cause == wanted.cause || ++causes == CAUSES_A_LINE))
            return failure;
    }
    if (ledger->failures.count < PLACES_MAX) ARRAY_PUSH(ledger->failures, wanted);
    return &ledger->failures.items[ledger->failures.count - 1];
}

static bool is_power_of_ten(uint64_t number) {
    while (number % 10 == 0) number /= 10;
    return number == 1;
}

bool ledger_report(Ledger *ledger, const Mod *mod, Game *game, const char *text) {
    Failure *failure = failure_of(ledger, text);
    ledger->failure_count++;
    if (!is_power_of_ten(++failure->count) && ledger->tick - failure->told_at < RETELL_TICKS) return false;
    failure->told_at = ledger->tick;
    char times[48] = "";
    if (failure->count > 1) text_format(times, sizeof times, " (%" PRIu64 " times)", failure->count);
    Error line;
    text_clean(line.text, sizeof line.text, text, strlen(text));
    error_set(&line, "mod %s failed%s: %s", mod->name, times, line.text);
    log_error("%s", line.text);
    notice_operators(game, "%s", line.text);
    return true;
}

void ledger_write_status(const Ledger *ledger, const Mod *mod, Buffer *json) {
    double recent = 0;
    for (size_t i = 0; i < LEDGER_SECONDS; i++) recent += ledger->recent_seconds[i];
    uint32_t window = (LEDGER_SECONDS - 1) * TICKS_PER_SECOND + ledger->tick % TICKS_PER_SECOND + 1;
    json_open(json, mod->name, '{');
    json_number(json, "ms_per_tick", 1000 * recent / CLAMP(ledger->ticks_seen, 1, window));
    json_number(json, "total_ms", 1000 * ledger->total_seconds);
    json_number(json, "load_ms", 1000 * ledger->load_seconds);
    json_integer(json, "memory_bytes", (int64_t)ledger->memory_bytes);
    json_integer(json, "failures", (int64_t)ledger->failure_count);
    json_close(json, '}');
}
