/** @file
 *  The things that happen around the player and can be seen or heard. Particles and sounds each read
 *  them at their own pace.
 */
#pragma once

#include "common/world/world_view.h"

typedef enum EffectKind {
    EFFECT_STRUCK, /**< One blow of digging. */
    EFFECT_BROKE,
    EFFECT_PLACED,
    EFFECT_OPENED,
    EFFECT_CLOSED,
    EFFECT_STEP,
    EFFECT_LANDED,
    EFFECT_SPLASH,
    EFFECT_STROKE, /**< Of swimming. */
} EffectKind;

typedef struct Effect {
    EffectKind kind;
    Vec3 position;
    Cell cell;       /**< The block that it happened to or on. */
    double strength; /**< 1 is usual. */
} Effect;

enum { EFFECTS_KEPT = 128 };

/** All zero is empty. */
typedef struct Effects {
    Effect ring[EFFECTS_KEPT];
    size_t total;
} Effects;

struct Client;

void effects_add(Effects *effects, Effect effect);

/** Adds what it looks and sounds like when one block changes. */
void effects_note_change(Effects *effects, const Registry *registry, BlockPos block, Cell before, Cell after);

/** Adds what the players' movement causes. */
void effects_advance(struct Client *client, double seconds);

/** Returns the effect after `*cursor`, which starts at 0, or NULL. A reader that falls behind misses the
 * oldest. */
const Effect *effects_next(const Effects *effects, size_t *cursor);
