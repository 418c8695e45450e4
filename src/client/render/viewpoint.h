/** @file
 *  Where the camera is: in the player's head, bobbing as they walk, or outside and kept clear of walls.
 */
#pragma once

#include "client/render/scene.h"
#include "client/render/stage.h"

/** What the camera remembers between frames. All zero is at rest. */
typedef struct Viewpoint {
    uint32_t epoch;
    Vec3 feet;         /**< Where the player is drawn. */
    double true_y;     /**< Before `step_lag`. */
    double step_lag;   /**< Turns the jolt of a stair into a glide. */
    double stride;     /**< In radians of the walk. */
    double bob;        /**< How much of the bobbing shows, from 0 to 1. */
    double rush, boom; /**< The widening of a sprint, from 0 to 1; and the camera's distance. */
    double fallen;     /**< From 0, alive, to 1, lying on the ground. */
    double exposure;
} Viewpoint;

/** Moves on by a frame, and sets the frame's camera and exposure. */
void viewpoint_update(Viewpoint *viewpoint, Stage *stage, const SceneOptions *options, PixelSize size);
