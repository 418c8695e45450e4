/* The clouds: red is their cover, and green how sunlit they are. */
#include "paint.h"

#include "common/base/memory.h"

enum { EDGE = 256 };

static double thickness(int x, int y) {
    double sum = 0, strength = 1;
    for (int blobs = 7; blobs < EDGE / 2; blobs = blobs * 2 + 1) {
        sum += paint_blobs(50 + blobs, (x + blobs * 3.0) / EDGE, (y + blobs * 5.0) / EDGE, blobs, blobs) *
               strength;
        strength *= 0.52;
    }
    return sum;
}

static uint8_t channel(double value) { return (uint8_t)(CLAMP(value, 0, 1) * 255); }

static Rgba clouds(const Artwork *art, int x, int y) {
    (void)art;
    double here = thickness(x, y), sunward = thickness(x - 2, y + 2);
    return (Rgba){channel((here - 0.1) * 6), channel(1.05 + (here - sunward) * 2.5 - (here - 0.1) * 1.3), 0,
                  255};
}

const Artwork SKY_ART[] = {{"clouds.png", clouds, NULL, EDGE}, {0}};
