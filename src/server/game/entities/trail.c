#include "server/game/entities/trail.h"

enum { KEPT = REWIND_TICKS + 1 };

void trail_add(Trail *trail, uint16_t clock, Vec3 position) {
    uint32_t at = trail->count++ % KEPT;
    trail->clocks[at] = clock;
    trail->positions[at] = position;
}

Vec3 trail_at(const Trail *trail, uint16_t clock) {
    uint32_t newest = trail->count - 1, oldest = trail->count - MIN(trail->count, KEPT), at = newest;
    while (at > oldest && (int16_t)(trail->clocks[at % KEPT] - clock) > 0) at--;
    if (at == newest) return trail->positions[at % KEPT];
    uint32_t from = at % KEPT, to = (at + 1) % KEPT;
    int past = (int16_t)(clock - trail->clocks[from]),
        span = (uint16_t)(trail->clocks[to] - trail->clocks[from]);
    /* Nobody saw the way that a teleport took. */
    if (past <= 0 || span >= ENTITY_CLOCK_LEAP) return trail->positions[from];
    return vec3_lerp(trail->positions[from], trail->positions[to], (double)past / span);
}
