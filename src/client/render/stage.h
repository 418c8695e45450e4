/** @file
 *  What the builders of a frame's moving parts read, and what they add to.
 */
#pragma once

#include "client/game/client.h"
#include "client/render/batch.h"

typedef struct Stage {
    const Client *client;
    const Lighting *lighting;
    const Tiles *tiles;
    Frame *frame;
    double elapsed; /**< Seconds since the last frame; 0 while the world is paused. */

    Batch bodies;  /**< Solid, and casting shadows. */
    Batch details; /**< Solid. */
    Batch decals, letters;
    Batch hand; /**< Drawn in front of everything. */
} Stage;

static inline Finish stage_finish_at(const Stage *stage, Vec3 point) {
    return finish_at(stage->lighting, &stage->client->world->view, point);
}

/** Makes `model` the frame whose origin is at a point of the world. */
static inline void stage_place(const Stage *stage, Vec3 point, mat4 model) {
    vec3 relative;
    camera_relative(&stage->frame->camera, point, relative);
    glm_translate_make(model, relative);
}

/** Moves `*value` toward `wanted`, closing about two thirds of the gap in `seconds`. */
static inline void stage_ease(const Stage *stage, double *value, double wanted, double seconds) {
    *value += (wanted - *value) * (1 - exp(-stage->elapsed / seconds));
}

/** Adds a soft patch on the ground under some feet, without which their owner seems to float. */
void stage_add_shade(Stage *stage, Vec3 feet, float width, double darkness);

/** The Finish.flush of someone who was hurt at this time of the client's, or 0 for never. */
uint8_t stage_flush(const Stage *stage, double hurt_at);
