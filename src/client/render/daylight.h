/** @file
 *  Where the sun is and what colour everything is, by the time of day.
 */
#pragma once

#include <cglm/cglm.h>

typedef struct Palette {
    vec3 zenith, horizon;
    vec3 glow; /**< Of the horizon on the sun's side. */
    float glow_strength;
    vec3 key, ambient; /**< The light of the sun or the moon, and of the whole sky. */
    vec3 cloud_lit, cloud_shaded;
} Palette;

typedef struct Daylight {
    vec3 sun, key; /**< Unit directions. The key is the sun by day and the moon by night. */
    mat3 heavens;  /**< Turns a direction into the frame of the stars, in which the sun is at +x. */
    float night;   /**< From 0 to 1. */
    float moon_phase;
    Palette palette;
} Daylight;

/** `days` counts from a midnight. */
Daylight daylight_at(double days);
