#include "common/world/raycast.h"

bool raycast(const WorldView *view, Vec3 from, Vec3 direction, double range, bool at_liquids, RayHit *hit) {
    *hit = (RayHit){block_at(from), FACE_TOP};
    double next_border[3], border_gap[3];
    for (int a = 0; a < 3; a++) {
        double within = from.axis[a] - hit->block.axis[a];
        border_gap[a] = direction.axis[a] != 0 ? 1 / fabs(direction.axis[a]) : INFINITY;
        next_border[a] = (direction.axis[a] < 0 ? within : 1 - within) * border_gap[a];
    }
    while (!view_is_solid(view, hit->block) && !(at_liquids && view_is_liquid(view, hit->block))) {
        int a = next_border[0] < next_border[1] ? 0 : 1;
        if (next_border[2] < next_border[a]) a = 2;
        if (next_border[a] > range) return false;
        next_border[a] += border_gap[a];
        bool backward = direction.axis[a] < 0;
        hit->block.axis[a] += backward ? -1 : 1;
        hit->face = (Face)(2 * a + backward);
    }
    return view_cell(view, hit->block) != CELL_UNLOADED;
}
