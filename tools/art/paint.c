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

Pebble paint_pebbles(int seed, int x, int y, int across) {
    double size = (double)TILE / across, nearest = INFINITY, second = INFINITY;
    Pebble pebble = {0};
    for (int row = -2; row < across + 2; row++)
        for (int column = -2; column < across + 2; column++) {
            int i = wrap(column, across), j = wrap(row, across);
            double dx = x + 0.5 - (column + 0.5 * (j % 2) + 0.6 * paint_speck(seed, i, j)) * size;
            double dy = y + 0.5 - (row + 0.6 * paint_speck(seed + 1, i, j)) * size;
            double distance = sqrt(dx * dx + dy * dy);
            second = MIN(second, MAX(distance, nearest));
            if (distance >= nearest) continue;
            nearest = distance;
            pebble = (Pebble){.tone = paint_speck(seed + 2, i, j), .lit = -(dx + dy) / size};
        }
    pebble.edge = second - nearest;
    return pebble;
}
