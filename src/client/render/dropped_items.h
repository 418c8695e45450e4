/** @file
 *  Items that lie in the world, and those that fly to whoever has picked them up.
 */
#pragma once

#include "client/render/stage.h"

void dropped_items_add(Stage *stage, Vec3 own_feet);
