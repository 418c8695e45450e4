/** @file
 *  The instruments that every sound is played on. Each adds one layer to a track from the time `at`.
 *  Times are in seconds, and a `decay` is the time to fall to 1/e. A `level` of 0 adds nothing.
 */
#pragma once

#include "track.h"

typedef struct Envelope {
    double attack, decay;
} Envelope;

/** A struck solid, as a bank of ringing modes. Their pitches are fixed, so takes sound like one object
 *  struck in different places. */
typedef struct Modes {
    double level, low_hz, high_hz;
    int count;
    double decay; /**< Of the lowest. Higher modes die sooner. */
} Modes;

/** Noise through a band that sweeps: a thud, a scuff, a rustle or a wash. */
typedef struct Noise {
    double level, from_hz, to_hz, q;
    Envelope envelope;
    double flutter; /**< From 0, steady, to 1, ragged. */
} Noise;

/** A crunch: many tiny collisions at random times, a few of them much louder than the rest. */
typedef struct Grains {
    double level, low_hz, high_hz, per_second;
    double cycles; /**< The decay of one grain, in its own periods. */
    Envelope envelope;
} Grains;

/** Air bubbles in water. Each rings at the Minnaert frequency of its radius, and rises in pitch. */
typedef struct Bubbles {
    double level, small_mm, large_mm, per_second;
    Envelope envelope;
} Bubbles;

/** A throat: a train of puffs through two resonances, which glide from one vowel to another. */
typedef struct Throat {
    double level, seconds;
    double hz[3];        /**< The pitch at the start, the middle and the end. */
    double vowels[2][2]; /**< The two resonances at the start, and at the end. */
    double rasp, breath; /**< From 0 to 1: how uneven the puffs are, and how much air goes with them. */
    double quaver, quaver_hz;
} Throat;

/** A longer `contact`, as of a sole against that of a pick, excites fewer of the high modes. */
void synth_modes(Track *track, double at, Modes modes, double contact);

void synth_noise(Track *track, double at, Noise noise);

void synth_grains(Track *track, double at, Grains grains);

void synth_bubbles(Track *track, double at, Bubbles bubbles);

void synth_throat(Track *track, double at, Throat throat);

/** A dry hinge: a joint that sticks and slips at a changing rate, and each time jolts `body`. */
void synth_creak(Track *track, double at, Modes body, double seconds, double from_hz, double to_hz);
