/** @file
 *  One thing that happens around the player and can be seen or heard.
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
    EFFECT_KIND_COUNT
} EffectKind;

typedef struct Effect {
    EffectKind kind;
    Vec3 position;
    Cell cell;       /**< The block that it happened to or on. */
    double strength; /**< 1 is usual. */
} Effect;
