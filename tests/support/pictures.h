/** @file
 *  Runs the real client offscreen, and looks at its pixels.
 */
#pragma once

#include "client/platform/image.h"
#include "support/programs.h"

/** Starts hewn offscreen at 480 x 270 with a script on standard input, and requires that it joins. */
Child join_with_screen(const Host *host, const char *name);

/** A flat world at an endless noon, in which Ada stands at 0.5 0 0.5 and looks toward -z. Her screen shows
 * neither hand nor interface. */
typedef struct Studio {
    Host server;
    Child client;
} Studio;

Studio studio_open(void);

/** The server's arguments in studio_open(). */
#define STUDIO FLAT, CREATIVE, "--set", "day_minutes=0", "--set", "mobs=off"

/** Gives the server other arguments. */
Studio studio_open_with(const char *const *arguments);

void studio_close(Studio *studio);

/** Takes pictures until one differs from the first in this share of its pixels. */
void require_change(Child *client, double share);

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
