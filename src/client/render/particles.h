/** @file
 *  Chips, dust, spray, smoke and sparks. They are only for show, and each client has its own.
 */
#pragma once

#include "client/render/stage.h"
#include "common/base/random.h"

typedef struct Particle {
    Vec3 position, velocity;
    double seconds_left, gravity;
    double drag; /**< How fast the air slows it, per second. */
    float size;
    TilePart part;
    Rgba dye;
    bool glows;
} Particle;

/** All zero is empty. The owner frees `live` with ARRAY_FREE. */
typedef struct Particles {
    ARRAY(Particle) live;
    size_t effects_read;
    Random random;
} Particles;

/** Starts particles for the client's new effects, moves all on, and adds them to the stage. */
void particles_add(Stage *stage, Particles *particles);
