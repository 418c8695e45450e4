/** @file
 *  The things that happen around the player and can be seen or heard. Particles and sounds each read
 *  them at their own pace.
 */
#pragma once

#include "client/game/walker.h"
#include "common/protocol/messages.h"

enum { EFFECTS_KEPT = 128, OTHER_WALKERS_MAX = 64 };

/** Other players' movement causes effects within this many blocks. */
#define EFFECTS_RANGE 32.0

/** From a creature's `died_at` to the puff in which it goes. */
#define CREATURE_DYING_SECONDS 0.75

typedef struct OtherWalker {
    PlayerId id;
    Walker walker;
} OtherWalker;

/** All zero is empty. */
typedef struct Effects {
    Effect ring[EFFECTS_KEPT];
    size_t total;

    Walker self;
    OtherWalker others[OTHER_WALKERS_MAX]; /**< The first that are in range. */
    int other_count;
    double attacked_at; /**< The last blow of this player that has been heard. */
    double advanced_at;
} Effects;

struct Client;

void effects_add(Effects *effects, Effect effect);

/** Adds what it looks and sounds like when a player changes one block. */
void effects_note_change(Effects *effects, const Registry *registry, BlockPos block, Cell before, Cell after);

/** The same for a block that changes by itself, which mostly goes unnoticed. */
void effects_note_natural_change(Effects *effects, const Registry *registry, BlockPos block, Cell before,
                                 Cell after);

/** Adds what the server says has happened near by. */
void effects_note_happening(struct Client *client, const Happening *happening);

/** Adds what the players and the creatures cause as they move about. */
void effects_advance(struct Client *client, double seconds);

/** Returns the effect after `*cursor`, which starts at 0, or NULL. A reader that falls behind misses the
 * oldest. */
const Effect *effects_next(const Effects *effects, size_t *cursor);

/** Returns the newest effect of a kind that has this subject, or NULL. */
const Effect *effects_latest(const Effects *effects, EffectKind kind, EntityId subject);
