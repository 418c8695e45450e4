#include "common/sim/collision.h"

#define GRID 0x1p20

/* 0.6 wide and 1.8 tall, rounded inward to the grid. */
static const Vec3 BELOW = {{314572 / GRID, 0, 314572 / GRID}};
static const Vec3 ABOVE = {{314572 / GRID, 1887436 / GRID, 314572 / GRID}};

double collision_snap(double value) { return round(value * GRID) / GRID; }

Vec3 collision_snap_point(Vec3 point) {
    return (Vec3){{collision_snap(point.x), collision_snap(point.y), collision_snap(point.z)}};
}

/* The cells whose boxes could touch a player who moves from one place to another. A fence reaches into the
 * cell above it. */
static BlockBox cells_along(Vec3 from, Vec3 to) {
    BlockBox box;
    for (int a = 0; a < 3; a++) {
        box.min.axis[a] = (int32_t)floor(fmin(from.axis[a], to.axis[a]) - BELOW.axis[a] - (a == 1 ? 0.5 : 0));
        box.max.axis[a] = (int32_t)ceil(fmax(from.axis[a], to.axis[a]) + ABOVE.axis[a]) - 1;
    }
    return box;
}

/* How far the player is from a box along an axis, forward or backward. Below 0 they are past its near side.
 */
static double gap_to(Vec3 feet, BlockPos block, ShapeBox box, int axis, bool forward) {
    double within = feet.axis[axis] - block.axis[axis];
    return forward ? (double)box.min[axis] / SHAPE_UNITS - (within + ABOVE.axis[axis])
                   : within - BELOW.axis[axis] - (double)box.max[axis] / SHAPE_UNITS;
}

static bool overlaps_along(Vec3 feet, BlockPos block, ShapeBox box, int axis) {
    return gap_to(feet, block, box, axis, true) < 0 && gap_to(feet, block, box, axis, false) < 0;
}

static bool is_in_line(Vec3 feet, BlockPos block, ShapeBox box, int axis) {
    return overlaps_along(feet, block, box, (axis + 1) % 3) &&
           overlaps_along(feet, block, box, (axis + 2) % 3);
}

bool collision_overlaps(Vec3 feet, BlockPos block, const ShapeBoxes *boxes) {
    for (int i = 0; i < boxes->count; i++)
        if (is_in_line(feet, block, boxes->boxes[i], 0) && overlaps_along(feet, block, boxes->boxes[i], 0))
            return true;
    return false;
}

bool collision_fits(const WorldView *view, Vec3 feet) {
    BlockBox near = cells_along(feet, feet);
    FOR_BOX (BlockPos, block, near) {
        ShapeBoxes boxes = view_boxes(view, block, BOXES_COLLIDED);
        if (collision_overlaps(feet, block, &boxes)) return false;
    }
    return true;
}

double collision_sweep(const WorldView *view, Vec3 feet, int axis, double distance) {
    if (distance == 0) return 0;
    Vec3 end = feet;
    end.axis[axis] += distance;
    BlockBox near = cells_along(feet, end);
    double room = fabs(distance);
    FOR_BOX (BlockPos, block, near) {
        ShapeBoxes boxes = view_boxes(view, block, BOXES_COLLIDED);
        for (int i = 0; i < boxes.count; i++) {
            double gap = gap_to(feet, block, boxes.boxes[i], axis, distance > 0);
            if (gap >= 0 && gap < room && is_in_line(feet, block, boxes.boxes[i], axis)) room = gap;
        }
    }
    return distance > 0 ? room : 0 - room;
}

bool collision_is_standing(const WorldView *view, Vec3 feet) {
    return collision_sweep(view, feet, 1, -0.5) == 0;
}

static int32_t shell_of(BlockPos block, BlockPos centre) {
    int32_t x = abs(block.x - centre.x), y = abs(block.y - centre.y), z = abs(block.z - centre.z);
    return MAX(x, MAX(y, z));
}

bool collision_nearest_free(const WorldView *view, Vec3 wanted, int radius, Vec3 *found) {
    *found = wanted;
    if (collision_fits(view, wanted)) return true;
    BlockPos centre = block_at(wanted);
    double best = INFINITY;
    for (int shell = 0; shell <= radius && shell - 1 < best; shell++) {
        BlockBox box = box_around(centre, shell);
        FOR_BOX (BlockPos, block, box) {
            if (shell_of(block, centre) != shell) continue;
            Vec3 feet = block_floor(block);
            double distance = vec3_distance(feet, wanted);
            if (distance >= best || !collision_fits(view, feet)) continue;
            best = distance;
            *found = feet;
        }
    }
    return isfinite(best);
}
