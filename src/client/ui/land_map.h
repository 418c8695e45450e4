/** @file
 *  A shaded picture of the loaded land from above, one pixel a block, with north at the top. It is drawn a
 *  little each frame, over and over, so that it follows the world without holding up a frame.
 */
#pragma once

#include "client/game/client.h"
#include "client/ui/canvas.h"

typedef struct LandMap LandMap;

/** Covers what the player can see from where they stand. The caller frees it with land_map_destroy(). */
LandMap *land_map_create(const Client *client, const Tiles *tiles);

void land_map_destroy(LandMap *map);

/** Draws on for about `seconds`. */
void land_map_update(LandMap *map, double seconds);

/** Land that is not loaded is transparent. */
const Picture *land_map_picture(const LandMap *map);

/** Finds a position's place in the picture. */
Point land_map_locate(const LandMap *map, Vec3 position);
