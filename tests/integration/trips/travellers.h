/** @file
 *  Bots that go back and forth between two worlds, and in each move some of their tokens into or out of a
 *  chest that they all share. Every token is an item of its own kind, so each can be followed. A ledger has
 * where each may be: one place after a confirmed move, and either of two after a move that was not confirmed.
 */
#pragma once

#include "common/base/random.h"
#include "integration/trips/realm.h"

enum { TRAVELLERS = 6, TOKENS_EACH = 6, TOKENS = TRAVELLERS * TOKENS_EACH };

/** What a bot has been asked, and has not yet answered. */
typedef enum Errand {
    ERRAND_JOIN,
    ERRAND_LOCATE,
    ERRAND_OPEN,
    ERRAND_LOOK,
    ERRAND_MOVE,
    ERRAND_TRAVEL
} Errand;

typedef struct Traveller {
    Child bot;
    char name[16];
    Random random;
    Errand errand;
    int realm; /**< Where it was last known to be. */
    int moves_left, token;
    unsigned destination; /**< Of that token. */
    double played_at;     /**< Of its last confirmed move or trip. */
} Traveller;

typedef struct Travellers {
    Realm *realms;
    Traveller all[TRAVELLERS];
    unsigned places[TOKENS]; /**< A bit for each realm's chest, and one for the owner's bag. */
    int trips, failed_trips, moves, unconfirmed_moves, audits;
} Travellers;

/** Writes the mod that has the tokens. Call it before the realms open. */
void travellers_write_mod(void);

/** Places the chests, joins the bots, hands out their tokens and sets them going. */
Travellers travellers_start(Realm realms[REALMS], Random *random);

/** Takes the answers that have come, holds them to the ledger, and asks the next. It does not wait. */
void travellers_poll(Travellers *travellers);

/** Whether each has moved an item or travelled since then. */
bool travellers_have_played(const Travellers *travellers, double since);

/** Kills the clients of about half of those in a realm, and joins them to the other. */
void travellers_desert(Travellers *travellers, int realm);

/** Requires that the database, at one moment, has each token exactly once, and where the ledger allows. */
void travellers_audit(Travellers *travellers);

void travellers_stop(Travellers *travellers);
