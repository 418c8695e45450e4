/** @file
 *  The recordings of one sound: NAME_1.wav, NAME_2.wav and so on, in the game's `sounds` folder.
 */
#pragma once

#include "client/platform/speaker.h"
#include "common/base/memory.h"
#include "common/base/random.h"

/** All zero is a sound with no takes. */
typedef struct Takes {
    ARRAY(Clip) clips;
    size_t last;
} Takes;

/** Loads every take, and logs each that cannot be played. The caller ends with takes_free(). */
Takes takes_load(const char *folder, const char *name);

void takes_free(Takes *takes);

/** Returns any take but the last one picked, or NULL if there is none. */
const Clip *takes_pick(Takes *takes, Random *random);
