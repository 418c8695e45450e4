#include "paint.h"

#include "common/base/memory.h"
#include "common/base/random.h"

#include <math.h>

Rgba paint_colour(uint32_t rgb) {
    return (Rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

Rgba paint_tone(const Ramp *ramp, double tone) {
    int step = (int)floor(tone * RAMP_STEPS);
    return paint_colour(ramp->colours[CLAMP(step, 0, RAMP_STEPS - 1)]);
}

double paint_speck(int seed, int x, int y) {
    return random_unit(&(Random){random_at((uint64_t)seed, x, y, 0)}) - 0.5;
}

static int wrap(int value, int period) { return (value % period + period) % period; }

double paint_blobs(int seed, double u, double v, int across, int down) {
    int left = (int)floor(u * across), top = (int)floor(v * down);
    double s = u * across - left, t = v * down - top, sum = 0;
    s = s * s * (3 - 2 * s);
    t = t * t * (3 - 2 * t);
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++)
            sum += paint_speck(seed, wrap(left + i, across), wrap(top + j, down)) * (i ? s : 1 - s) *
                   (j ? t : 1 - t);
    return sum;
}
