/** @file
 *  What the declarations for the generator share.
 */
#pragma once

#include "server/mods/api.h"

#define API_ZONE_FIELDS "heat_min", "heat_max", "humidity_min", "humidity_max", "y_min", "y_max"

/** Reads `biomes`, `on` and the zone of something that stands on the ground. */
Habitat api_read_standing_place(const Fields *fields);
