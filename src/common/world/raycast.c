#include "common/world/raycast.h"

/* `from` counts from the corner of the box's cell. Keeps the nearer of this hit and the one in `hit`. */
static void meet_box(ShapeBox box, Vec3 from, Vec3 direction, RayHit *hit) {
    double enter = 0, leave = INFINITY;
    Face face = FACE_TOP;
    for (int a = 0; a < 3; a++) {
        double low = (double)box.min[a] / SHAPE_UNITS - from.axis[a],
               high = (double)box.max[a] / SHAPE_UNITS - from.axis[a];
        if (direction.axis[a] == 0) {
            if (low > 0 || high <= 0) return;
            continue;
        }
        bool backward = direction.axis[a] < 0;
        double near = (backward ? high : low) / direction.axis[a];
        leave = fmin(leave, (backward ? low : high) / direction.axis[a]);
        if (near < enter) continue;
        enter = near;
        face = (Face)(2 * a + backward);
    }
    if (enter > leave || leave == 0 || enter >= hit->distance) return;
    *hit = (RayHit){hit->block, face, enter, from.y + direction.y * enter};
}

static bool meet_cell(const WorldView *view, Vec3 from, Vec3 direction, RayStop stop, RayHit *hit) {
    ShapeBoxes boxes =
        stop == RAY_AT_LIQUIDS && view_is_liquid(view, hit->block) &&
                !block_is_flowing(view_block(view, hit->block))
            ? shape_boxes(SHAPE_CUBE, 0, 0, BOXES_AIMED)
            : view_boxes(view, hit->block, stop == RAY_AT_OBSTACLES ? BOXES_COLLIDED : BOXES_AIMED);
    for (int i = 0; i < boxes.count; i++)
        meet_box(boxes.boxes[i], vec3_sub(from, block_corner(hit->block)), direction, hit);
    return isfinite(hit->distance);
}

bool raycast(const WorldView *view, Vec3 from, Vec3 direction, double range, RayStop stop, RayHit *hit) {
    *hit = (RayHit){.block = block_at(from), .distance = INFINITY};
    double next_border[3], border_gap[3];
    for (int a = 0; a < 3; a++) {
        double within = from.axis[a] - hit->block.axis[a];
        border_gap[a] = direction.axis[a] != 0 ? 1 / fabs(direction.axis[a]) : INFINITY;
        next_border[a] = (direction.axis[a] < 0 ? within : 1 - within) * border_gap[a];
    }
    while (!meet_cell(view, from, direction, stop, hit)) {
        int a = next_border[0] < next_border[1] ? 0 : 1;
        if (next_border[2] < next_border[a]) a = 2;
        if (next_border[a] > range) return false;
        next_border[a] += border_gap[a];
        hit->block.axis[a] += direction.axis[a] < 0 ? -1 : 1;
    }
    return hit->distance <= range && view_cell(view, hit->block) != CELL_UNLOADED;
}
