/** @file
 *  How a creature holds itself at one moment. That follows from its Being and the time, so nothing is kept
 *  between frames.
 */
#pragma once

#include "client/game/herd.h"

#include <cglm/cglm.h>

typedef struct CreaturePose {
    mat4 body, head; /**< Frames for the model's places, in blocks. Legs hang from `stance`. */
    mat4 stance;
    double time;         /**< Seconds, which differ from one creature to the next. */
    double stride, pace; /**< Radians of the walk, and how much of it shows, from 0 to 1. */
    double rear, lunge;  /**< The two halves of a blow, each from 0 to 1. */
    double flutter;      /**< Of its wings, from 0 to 1. */
} CreaturePose;

/** `feet` is the frame of the world with its origin at the creature. `seconds` drives what it does when idle.
 */
void creature_pose(CreaturePose *pose, const Being *being, const CreatureType *type, mat4 feet, double now,
                   double seconds);

/** Writes the frame in which a box lies at the place that its model gives. */
void creature_pose_box(CreaturePose *pose, const ModelBox *box, mat4 frame);
