/** @file
 *  The coats and faces of the creatures.
 */
#pragma once

#include "paint.h"

/** Ends with a zeroed row. */
extern const Artwork CREATURE_ART[];
