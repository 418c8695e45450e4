#include "common/sim/collision.h"

#define GRID 0x1p20

/* 0.6 wide and 1.8 tall, rounded inward to the grid. */
static const Vec3 BELOW = {{314572 / GRID, 0, 314572 / GRID}};
static const Vec3 ABOVE = {{314572 / GRID, 1887436 / GRID, 314572 / GRID}};

double collision_snap(double value) { return round(value * GRID) / GRID; }

Vec3 collision_snap_point(Vec3 point) {
    return (Vec3){{collision_snap(point.x), collision_snap(point.y), collision_snap(point.z)}};
}

BlockBox collision_blocks(Vec3 feet) {
    BlockBox box = {.min = block_at(vec3_sub(feet, BELOW))};
    for (int a = 0; a < 3; a++) box.max.axis[a] = (int32_t)ceil(feet.axis[a] + ABOVE.axis[a]) - 1;
    return box;
}

bool collision_overlaps(Vec3 feet, BlockPos block) {
    BlockBox box = collision_blocks(feet);
    for (int a = 0; a < 3; a++)
        if (block.axis[a] < box.min.axis[a] || block.axis[a] > box.max.axis[a]) return false;
    return true;
}

static bool any_solid(const WorldView *view, BlockBox box) {
    FOR_BOX (BlockPos, block, box)
        if (view_is_solid(view, block)) return true;
    return false;
}

bool collision_fits(const WorldView *view, Vec3 feet) { return !any_solid(view, collision_blocks(feet)); }

double collision_sweep(const WorldView *view, Vec3 feet, int axis, double distance) {
    BlockBox layer = collision_blocks(feet);
    bool forward = distance > 0;
    double edge = feet.axis[axis] + (forward ? ABOVE.axis[axis] : -BELOW.axis[axis]);
    for (int32_t at = forward ? layer.max.axis[axis] + 1 : layer.min.axis[axis] - 1;;
         at += forward ? 1 : -1) {
        double gap = (forward ? at : at + 1) - edge;
        if (fabs(gap) >= fabs(distance)) return distance;
        layer.min.axis[axis] = layer.max.axis[axis] = at;
        if (any_solid(view, layer)) return gap;
    }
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
