/** @file
 *  How high the solid land reaches in each direction around the eyes. Land is added from near to far, and
 *  what lies under the line so far is hidden. Places count from the eyes. Rays are about a pixel apart, and a
 *  narrower slit between two hills counts as closed.
 */
#pragma once

#include <stdbool.h>

enum { SKYLINE_RAYS = 2048 };

typedef struct Skyline {
    float slopes[SKYLINE_RAYS];
} Skyline;

/** A level square, from its least corner. */
typedef struct Footprint {
    float x, z, edge;
} Footprint;

/** Starts with nothing hidden. */
void skyline_reset(Skyline *skyline);

/** Counts as hidden all but the directions between those of four lines, such as the edges of the view. If
 * they do not lie well within a half circle, it does nothing. */
void skyline_narrow(Skyline *skyline, const float x[4], const float z[4]);

/** Adds land that is solid from a height down. */
void skyline_add(Skyline *skyline, Footprint land, float top);

/** All that is on a footprint is hidden below the returned height, which may be infinite either way. */
float skyline_hides_to(const Skyline *skyline, Footprint land);
