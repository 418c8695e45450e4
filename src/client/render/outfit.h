/** @file
 *  A player's colours. They follow from the name, so everyone sees the same.
 */
#pragma once

#include "client/platform/image.h"

typedef enum Dye { DYE_NONE, DYE_SKIN, DYE_HAIR, DYE_SHIRT, DYE_TROUSERS, DYE_COUNT } Dye;

typedef struct Outfit {
    Rgba dyes[DYE_COUNT];
} Outfit;

Outfit outfit_of(const char *name);
