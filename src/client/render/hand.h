/** @file
 *  The player's own hands and what they hold, as seen from their eyes.
 */
#pragma once

#include "client/render/viewpoint.h"

typedef struct Hand {
    ItemId shown;
    double lowered; /**< From 0 to 1. It dips out of sight to change what it holds. */
} Hand;

/** All zero is empty hands. The off hand shows only while it holds something. */
typedef struct Hands {
    Hand main, off;
    double yaw, pitch; /**< They trail the view. */
} Hands;

void hands_add(Stage *stage, Hands *hands, const Viewpoint *viewpoint);
