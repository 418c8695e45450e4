/** @file
 *  The names of slots in scripts and mods, such as `bag:3` and `head`.
 */
#pragma once

#include "common/sim/bag.h"

typedef struct PlaceName {
    char text[16];
} PlaceName;

PlaceName place_name(Place place);

/** `selected` is the hotbar slot that `main_hand` stands for. */
bool place_parse(const char *text, int selected, Place *place, Error *error);
