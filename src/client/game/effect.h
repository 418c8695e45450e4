/** @file
 *  One thing that happens around the player and can be seen or heard.
 */
#pragma once

#include "common/protocol/survival_messages.h"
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
    EFFECT_WITHERED,
    EFFECT_QUENCHED, /**< Lava meets water. */

    EFFECT_PICKED_UP,
    EFFECT_DROPPED,
    EFFECT_ATE,
    EFFECT_DRANK,
    EFFECT_CRAFTED,
    EFFECT_EQUIPPED,
    EFFECT_WORE_OUT,
    EFFECT_LID_OPENED,
    EFFECT_LID_CLOSED,

    EFFECT_SWUNG,
    EFFECT_HURT,
    EFFECT_PLAYER_DIED,
    EFFECT_CALLED, /**< This and the next two are in a creature's voice. */
    EFFECT_CRIED,
    EFFECT_CREATURE_DIED,
    EFFECT_VANISHED,

    EFFECT_NAMED, /**< A sound that a mod plays. */
    EFFECT_KIND_COUNT
} EffectKind;

typedef struct Effect {
    EffectKind kind;
    Vec3 position;
    Cell cell;       /**< The block that it happened to or on. */
    double strength; /**< 1 is usual. */

    /* Only if it happened to a player or a creature, or they did it. */
    EntityId subject;
    bool is_own; /**< The subject is this client's player. */
    double at;   /**< The client's time. */
    ItemId item;
    CreatureVoice voice;
    uint8_t voice_pitch_percent;

    char sound[BLOCK_NAME_SIZE]; /**< The asset of an EFFECT_NAMED. */
} Effect;
