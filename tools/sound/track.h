/** @file
 *  One sound while it is being made: layers are added to it, and then it is mastered into a WAV file.
 */
#pragma once

#include "filter.h"

#include "common/base/bytes.h"
#include "common/base/random.h"

typedef struct Track {
    double *samples;
    int count;
    bool loops; /**< What runs over the end comes back at the start, so a loop has no seam. */
    Random random;
} Track;

/** Returns silence. The caller frees it with track_free(). */
Track track_create(double seconds, bool loops, uint64_t seed);

void track_free(Track *track);

/** Returns a number from `low` to `high`. Call it once in an expression, as C fixes no order for two. */
double track_random(Track *track, double low, double high);

/** Like track_random(), with each octave as likely as any other. */
double track_random_octaves(Track *track, double low, double high);

void track_add(Track *track, int index, double value);

/** Mixes `layer` in from the time `at`, and frees it. Layers of equal `level` have equal energy. */
void track_mix(Track *track, Track *layer, double at, double level);

/** Removes rumble and DC, sets the loudness that all sounds share, and fades out a track that ends. */
void track_master(Track *track);

/** Appends a 16-bit mono WAV file. */
void track_encode(const Track *track, Buffer *out);
