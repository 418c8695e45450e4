/** @file
 *  The player's own hand and what it holds, as seen from their eyes.
 */
#pragma once

#include "client/render/viewpoint.h"

/** All zero is an empty hand, raised. */
typedef struct Hand {
    Cell shown;
    double lowered;    /**< From 0 to 1. It dips out of sight to change what it holds. */
    double yaw, pitch; /**< They trail the view. */
} Hand;

void hand_add(Stage *stage, Hand *hand, const Viewpoint *viewpoint);
