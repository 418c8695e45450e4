#include "client/mesh/skyline.h"

#include "common/base/memory.h"

#include <math.h>

enum { QUARTER = SKYLINE_RAYS / 4, HALF = SKYLINE_RAYS / 2, LAST = SKYLINE_RAYS - 1 };

/* In rays, and perhaps beyond one turn. */
typedef struct Arc {
    float from, to;
} Arc;

/* It rises with the angle, which is all that matters, and needs no arctangent. */
static float bearing(float x, float z) {
    float share = z / (fabsf(x) + fabsf(z));
    return (x >= 0 ? 5 + share : 7 - share) * QUARTER;
}

static Arc arc_of(const float x[4], const float z[4]) {
    float first = bearing(x[0], z[0]);
    Arc arc = {first, first};
    for (int i = 1; i < 4; i++) {
        float next = bearing(x[i], z[i]);
        if (fabsf(next - first) > HALF) next += copysignf(SKYLINE_RAYS, first - next);
        arc = (Arc){MIN(arc.from, next), MAX(arc.to, next)};
    }
    return arc;
}

/* A footprint as the eyes see it. */
typedef struct Sight {
    Arc arc;
    float nearest, farthest;
} Sight;

/* Returns false if the eyes are over it. */
static bool sight_of(Footprint land, Sight *sight) {
    float half = land.edge / 2, x = fabsf(land.x + half), z = fabsf(land.z + half);
    float gap_x = MAX(x - half, 0), gap_z = MAX(z - half, 0);
    sight->nearest = sqrtf(gap_x * gap_x + gap_z * gap_z);
    sight->farthest = sqrtf((x + half) * (x + half) + (z + half) * (z + half));
    if (sight->nearest < 1) return false;
    sight->arc = arc_of((float[]){land.x, land.x + land.edge, land.x, land.x + land.edge},
                        (float[]){land.z, land.z, land.z + land.edge, land.z + land.edge});
    return true;
}

void skyline_reset(Skyline *skyline) {
    for (int ray = 0; ray < SKYLINE_RAYS; ray++) skyline->slopes[ray] = -INFINITY;
}

void skyline_narrow(Skyline *skyline, const float x[4], const float z[4]) {
    for (int i = 0; i < 4; i++)
        if (fabsf(x[i]) + fabsf(z[i]) == 0) return;
    Arc arc = arc_of(x, z);
    if (arc.to - arc.from > HALF * 0.9F) return;
    for (int ray = (int)arc.to + 3; ray < (int)arc.from - 2 + SKYLINE_RAYS; ray++)
        skyline->slopes[ray & LAST] = INFINITY;
}

void skyline_add(Skyline *skyline, Footprint land, float top) {
    Sight sight;
    if (!sight_of(land, &sight)) return;
    float slope = top / (top > 0 ? sight.farthest : sight.nearest);
    for (int ray = (int)ceilf(sight.arc.from); ray <= (int)sight.arc.to; ray++)
        skyline->slopes[ray & LAST] = MAX(skyline->slopes[ray & LAST], slope);
}

float skyline_hides_to(const Skyline *skyline, Footprint land) {
    Sight sight;
    if (!sight_of(land, &sight)) return -INFINITY;
    float slope = INFINITY;
    for (int ray = (int)sight.arc.from; ray <= (int)sight.arc.to + 1; ray++)
        slope = MIN(slope, skyline->slopes[ray & LAST]);
    return slope * (slope > 0 ? sight.nearest : sight.farthest);
}
