/** @file
 *  How a player moves. Server and client run this one function on the same inputs and get the same
 *  bits: it uses only arithmetic that IEEE 754 fixes, and is built without fused multiply-adds.
 */
#pragma once

#include "common/sim/collision.h"

enum { STEPS_PER_SECOND = 60 };

typedef enum MoveKey {
    KEY_FORWARD = 1 << 0,
    KEY_BACK = 1 << 1,
    KEY_LEFT = 1 << 2,
    KEY_RIGHT = 1 << 3,
    KEY_JUMP = 1 << 4,
    KEY_SNEAK = 1 << 5,
    KEY_SPRINT = 1 << 6,
    KEY_FLY = 1 << 7, /**< Set for as long as the player is in flight. */
} MoveKey;

/** An angle in 65,536ths of a turn. */
typedef uint16_t Angle;

/** What a player does during one step. */
typedef struct MoveInput {
    uint8_t keys;
    Angle yaw, pitch;
} MoveInput;

typedef struct Body {
    Vec3 position; /**< The centre of the feet. */
    Vec3 velocity; /**< Blocks a second. */
    bool on_ground;
} Body;

/** Advances a body by 1/60 s. */
void movement_step(Body *body, MoveInput input, const WorldView *view);

/** True if all that the next step could touch is loaded. Until then the player waits. */
bool movement_can_step(const Body *body, const WorldView *view);

/** From how high a fall reaches this vertical speed. */
double movement_fall_height(double speed);

bool body_equal(const Body *a, const Body *b);

static inline Vec3 body_eyes(Vec3 feet) { return (Vec3){{feet.x, feet.y + PLAYER_EYE_HEIGHT, feet.z}}; }

Angle angle_from_degrees(double degrees);

/** Returns degrees from -180 up to 180. */
double angle_to_degrees(Angle angle);
