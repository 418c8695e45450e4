/** @file
 *  How a creature looks and sounds: boxes, each with a role that moves it. The origin is between its feet,
 *  and it faces -z.
 */
#pragma once

#include "common/content/block_type.h"

enum {
    MODEL_BOXES_MAX = 64,
    MODEL_TEXTURES_MAX = 8,
    MODEL_UNITS = 256,              /**< To a block. */
    MODEL_REACH = 16 * MODEL_UNITS, /**< No place or size is greater. */
    MODEL_TURN_MAX = 180,
    VOICE_PITCH_PERCENT_MIN = 50,
    VOICE_PITCH_PERCENT_MAX = 200,
};

typedef enum BoxRole {
    ROLE_BODY,
    ROLE_HEAD,     /**< Looks about and grazes. All such boxes turn about the pivot of the first. */
    ROLE_JAW,      /**< Moves with the head, and opens. */
    ROLE_LEG,      /**< Swings to and fro. */
    ROLE_SIDE_LEG, /**< Sticks out to the side, and rows. */
    ROLE_ARM,      /**< Swings like a leg, and strikes. */
    ROLE_WING,
    ROLE_TAIL,
    ROLE_COUNT
} BoxRole;

typedef enum CreatureVoice {
    VOICE_NONE,
    VOICE_BLEAT,
    VOICE_GRUNT,
    VOICE_CLUCK,
    VOICE_MOAN,
    VOICE_CHITTER,
    VOICE_COUNT
} CreatureVoice;

/** By BoxRole and CreatureVoice, each ending with NULL. */
extern const char *const BOX_ROLE_NAMES[], *const CREATURE_VOICE_NAMES[];

typedef struct ModelBox {
    BoxRole role;
    int32_t centre[3], size[3];
    int32_t pivot[3]; /**< What its role moves it about. */
    int32_t turn[3];  /**< Degrees about its centre, at rest: about z, then x, then y. */
    uint8_t phase;    /**< How far it is ahead in the stride, in 256ths. */
    uint8_t texture;  /**< Of the model's. It repeats, at 16 pixels a block. */
    uint8_t front;    /**< Is stretched over the front, unless it is the same as `texture`. */
    uint8_t tint[3];
    bool glows;
} ModelBox;

/** All zero is silent, and shows as one box with the placeholder texture. */
typedef struct CreatureModel {
    uint32_t texture_count, box_count;
    char textures[MODEL_TEXTURES_MAX][BLOCK_NAME_SIZE];
    ModelBox boxes[MODEL_BOXES_MAX];
    CreatureVoice voice;
    uint8_t voice_pitch_percent; /**< If it has a voice. */
} CreatureModel;
