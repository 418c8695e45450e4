/** @file
 *  What one mod has cost and how it has failed, and so whether it may run now. Time is counted in the game's
 *  ticks.
 */
#pragma once

#include "server/game/game.h"
#include "server/mods/mod.h"

enum { LEDGER_SECONDS = 10 };

/** Names a function by where it is written, so that all its closures count as one. */
typedef struct FunctionId {
    const char *source; /**< Only compared. */
    int line;
} FunctionId;

typedef struct Runaway {
    FunctionId function;
    uint32_t strikes, rests_until;
} Runaway;

typedef struct Failure {
    uint64_t place; /**< A hash of the file and the line. */
    uint64_t cause; /**< A hash of the words after those, without their numbers. */
    uint64_t count;
    uint32_t told_at;
} Failure;

/** All zero is a clean one. The owner calls ledger_free(). */
typedef struct Ledger {
    size_t memory_bytes;
    double load_seconds, total_seconds;
    double recent_seconds[LEDGER_SECONDS]; /**< A ring, by the second of the game. */
    uint32_t tick, ticks_seen;
    double debt_seconds;     /**< Time taken beyond the mod's share of each tick. */
    double forgiven_seconds; /**< The part of that which runaways took in this tick. They rest instead. */
    uint64_t failure_count;
    ARRAY(Runaway) runaways;
    ARRAY(Failure) failures;
} Ledger;

void ledger_free(Ledger *ledger);

/** Catches up with the game's tick. */
void ledger_advance(Ledger *ledger, uint32_t tick);

void ledger_charge(Ledger *ledger, double seconds, bool ran_away);

/** True while the mod has taken so much time that what can wait should. */
bool ledger_is_behind(const Ledger *ledger);

/** True while it has taken too much to be called at all. */
bool ledger_is_overdrawn(const Ledger *ledger);

/** Notes that a function ran away. Returns the seconds for which it now rests. */
uint32_t ledger_strike(Ledger *ledger, FunctionId function);

bool ledger_is_resting(const Ledger *ledger, FunctionId function);

/** Logs a failure and tells the operators of `game`, which may be NULL. Most repeats are only counted, and
 *  return false. */
bool ledger_report(Ledger *ledger, const Mod *mod, Game *game, const char *text);

void ledger_write_status(const Ledger *ledger, const Mod *mod, Buffer *json);
