/** @file
 *  Runs the real client offscreen, and looks at its pixels.
 */
#pragma once

#include "client/platform/image.h"
#include "support/programs.h"

/** Starts hewn offscreen at 480 x 270 with a script on standard input, and requires that it joins. */
Child join_with_screen(const Host *host, const char *name);

/** Waits for the view, and takes a screenshot. The caller frees it. */
Image take_picture(Child *client);

/** The mean colour of a patch of 9 x 9 pixels, whose centre is given as shares of the width and height. */
Rgba colour_at(const Image *picture, double across, double down);

/** Takes a picture, and returns colour_at(). */
Rgba colour_seen(Child *client, double across, double down);

/** Sums the differences of the three channels. */
int colour_distance(Rgba a, Rgba b);

/** The share of the pixels that clearly differ. */
double pictures_differ(const Image *a, const Image *b);

#define REQUIRE_COLOUR(pixel, condition)                                                 \
    do {                                                                                 \
        Rgba c = (pixel);                                                                \
        if (!(condition)) ck_abort_msg("%d %d %d is not %s", c.r, c.g, c.b, #condition); \
    } while (0)
