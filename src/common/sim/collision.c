#include "common/sim/collision.h"

double collision_snap(double value) { return round(value * COLLISION_GRID) / COLLISION_GRID; }

Vec3 collision_snap_point(Vec3 point) {
    return (Vec3){{collision_snap(point.x), collision_snap(point.y), collision_snap(point.z)}};
}

Hull hull_of_size(double width, double height) {
    return (Hull){floor(width / 2 * COLLISION_GRID) / COLLISION_GRID,
                  floor(height * COLLISION_GRID) / COLLISION_GRID};
}

/* How far a hull reaches from its feet, toward the negative and the positive end of an axis. */
static double below(Hull hull, int axis) { return axis == 1 ? 0 : hull.radius; }

static double above(Hull hull, int axis) { return axis == 1 ? hull.height : hull.radius; }

/* A fence reaches this far into the cell above it. */
static double overhang(int axis) { return axis == 1 ? 0.5 : 0; }

static int32_t round_down(double value) {
    int32_t cut = (int32_t)value;
    return cut - (cut > value);
}

static int32_t last_cell_before(double value) { return -round_down(-value) - 1; }

/* The cells whose boxes could overlap a hull. */
static BlockBox cells_around(Hull hull, Vec3 feet) {
    BlockBox box;
    for (int a = 0; a < 3; a++) {
        box.min.axis[a] = round_down(feet.axis[a] - below(hull, a) - overhang(a));
        box.max.axis[a] = last_cell_before(feet.axis[a] + above(hull, a));
    }
    return box;
}

/* The cells whose boxes could stop a move: those that the hull's leading side passes through. */
static BlockBox cells_ahead(Hull hull, Vec3 feet, int axis, double distance) {
    BlockBox box = cells_around(hull, feet);
    double side = feet.axis[axis] + (distance > 0 ? above(hull, axis) : -below(hull, axis));
    box.min.axis[axis] = round_down(distance > 0 ? side : side + distance - overhang(axis));
    box.max.axis[axis] = last_cell_before(distance > 0 ? side + distance : side);
    return box;
}

/* Nearly every cell is air or a cube, and neither needs its boxes worked out. Sets only those that count. */
static inline void find_obstacles(const WorldView *view, BlockPos block, bool is_inland, ShapeBoxes *boxes) {
    Cell cell = is_inland || block_in_world(block) ? view_cell(view, block) : CELL_UNLOADED;
    boxes->count = 0;
    if (!registry_is_solid(view->registry, cell)) return;
    const BlockType *type = registry_block(view->registry, cell);
    if (block_is_cube(type) && !type->passable)
        boxes->boxes[boxes->count++] = (ShapeBox){.max = {SHAPE_UNITS, SHAPE_UNITS, SHAPE_UNITS}};
    else *boxes = view_boxes_of(view, block, cell, BOXES_COLLIDED);
}

static bool is_within_world(BlockBox box) {
    bool within = true;
    for (int a = 0; a < 3; a++) within &= box.min.axis[a] >= -WORLD_LIMIT && box.max.axis[a] <= WORLD_LIMIT;
    return within;
}

/* How far a hull is from a box along an axis, forward or backward. Below 0 it is past the near side. */
static double gap_to(Hull hull, Vec3 feet, BlockPos block, ShapeBox box, int axis, bool forward) {
    double within = feet.axis[axis] - block.axis[axis];
    return forward ? (double)box.min[axis] / SHAPE_UNITS - (within + above(hull, axis))
                   : within - below(hull, axis) - (double)box.max[axis] / SHAPE_UNITS;
}

static bool overlaps_along(Hull hull, Vec3 feet, BlockPos block, ShapeBox box, int axis) {
    return gap_to(hull, feet, block, box, axis, true) < 0 && gap_to(hull, feet, block, box, axis, false) < 0;
}

static bool is_in_line(Hull hull, Vec3 feet, BlockPos block, ShapeBox box, int axis) {
    return overlaps_along(hull, feet, block, box, (axis + 1) % 3) &&
           overlaps_along(hull, feet, block, box, (axis + 2) % 3);
}

bool hull_overlaps(Hull hull, Vec3 feet, BlockPos block, const ShapeBoxes *boxes) {
    for (int i = 0; i < boxes->count; i++)
        if (is_in_line(hull, feet, block, boxes->boxes[i], 0) &&
            overlaps_along(hull, feet, block, boxes->boxes[i], 0))
            return true;
    return false;
}

/* Unlike FOR_BOX it counts in plain integers. A union is stored by the member and loaded whole, and each such
 * load stalls. */
#define FOR_CELLS(box)                                       \
    for (int32_t y = (box).min.y; y <= (box).max.y; y++)     \
        for (int32_t z = (box).min.z; z <= (box).max.z; z++) \
            for (int32_t x = (box).min.x; x <= (box).max.x; x++)

bool hull_fits(const WorldView *view, Hull hull, Vec3 feet) {
    BlockBox near = cells_around(hull, feet);
    bool is_inland = is_within_world(near);
    FOR_CELLS(near) {
        ShapeBoxes boxes;
        find_obstacles(view, (BlockPos){{x, y, z}}, is_inland, &boxes);
        if (boxes.count && hull_overlaps(hull, feet, (BlockPos){{x, y, z}}, &boxes)) return false;
    }
    return true;
}

static inline double room_among(const WorldView *view, Hull hull, Vec3 feet, int axis, bool forward,
                                BlockBox near, double room) {
    bool is_inland = is_within_world(near);
    FOR_CELLS(near) {
        ShapeBoxes boxes;
        find_obstacles(view, (BlockPos){{x, y, z}}, is_inland, &boxes);
        for (int i = 0; i < boxes.count; i++) {
            BlockPos block = {{x, y, z}};
            double gap = gap_to(hull, feet, block, boxes.boxes[i], axis, forward);
            if (gap < 0 || gap >= room || !is_in_line(hull, feet, block, boxes.boxes[i], axis)) continue;
            if (gap == 0) return 0;
            room = gap;
        }
    }
    return room;
}

/* Layer by layer from the top, since the ground is mostly near and what lies under it is far in memory. */
static double room_below(const WorldView *view, Hull hull, Vec3 feet, BlockBox near, double room) {
    int32_t bottom = near.min.y;
    for (int32_t y = near.max.y; y >= bottom && room > 0 && room > feet.y - (y + 1 + overhang(1)); y--) {
        near.min.y = near.max.y = y;
        room = room_among(view, hull, feet, 1, false, near, room);
    }
    return room;
}

double hull_sweep(const WorldView *view, Hull hull, Vec3 feet, int axis, double distance) {
    if (distance == 0) return 0;
    BlockBox near = cells_ahead(hull, feet, axis, distance);
    if (distance > 0) return room_among(view, hull, feet, axis, true, near, distance);
    return 0 - (axis == 1 ? room_below(view, hull, feet, near, -distance)
                          : room_among(view, hull, feet, axis, false, near, -distance));
}

static bool add_barriers(Passage *passage, BlockPos block, const ShapeBoxes *boxes) {
    if (passage->count + boxes->count > PASSAGE_BARRIERS_MAX) return false;
    for (int i = 0; i < boxes->count; i++) {
        Barrier *barrier = &passage->barriers[passage->count++];
        for (int a = 0; a < 3; a++) {
            barrier->low.axis[a] =
                block.axis[a] + (double)boxes->boxes[i].min[a] / SHAPE_UNITS - above(passage->hull, a);
            barrier->high.axis[a] =
                block.axis[a] + (double)boxes->boxes[i].max[a] / SHAPE_UNITS + below(passage->hull, a);
        }
    }
    return true;
}

void passage_survey(Passage *passage, const WorldView *view, Hull hull, Vec3 feet, Vec3 move) {
    passage->view = view;
    passage->hull = hull;
    passage->count = 0;
    for (int a = 0; a < 3; a++) {
        passage->low.axis[a] = feet.axis[a] + MIN(move.axis[a], 0);
        passage->high.axis[a] = feet.axis[a] + MAX(move.axis[a], 0);
    }
    passage->low.y -= 1 / COLLISION_GRID;
    BlockBox near = {cells_around(hull, passage->low).min, cells_around(hull, passage->high).max};
    bool is_inland = is_within_world(near);
    FOR_CELLS(near) {
        ShapeBoxes boxes;
        find_obstacles(view, (BlockPos){{x, y, z}}, is_inland, &boxes);
        if (!boxes.count || add_barriers(passage, (BlockPos){{x, y, z}}, &boxes)) continue;
        passage->count = -1;
        return;
    }
}

static bool covers(const Passage *passage, Vec3 feet, int axis, double distance) {
    double end = feet.axis[axis] + distance;
    int within = (passage->count >= 0) & (end >= passage->low.axis[axis]) & (end <= passage->high.axis[axis]);
    for (int a = 0; a < 3; a++)
        within &= (feet.axis[a] >= passage->low.axis[a]) & (feet.axis[a] <= passage->high.axis[a]);
    return within;
}

static int spans(const Barrier *barrier, Vec3 feet, int axis) {
    return (feet.axis[axis] > barrier->low.axis[axis]) & (feet.axis[axis] < barrier->high.axis[axis]);
}

double passage_sweep(const Passage *passage, Vec3 feet, int axis, double distance) {
    if (distance == 0) return 0;
    if (!covers(passage, feet, axis, distance))
        return hull_sweep(passage->view, passage->hull, feet, axis, distance);
    double room = fabs(distance);
    for (int i = 0; i < passage->count; i++) {
        const Barrier *barrier = &passage->barriers[i];
        double gap = distance > 0 ? barrier->low.axis[axis] - feet.axis[axis]
                                  : feet.axis[axis] - barrier->high.axis[axis];
        if ((gap >= 0) & spans(barrier, feet, (axis + 1) % 3) & spans(barrier, feet, (axis + 2) % 3))
            room = MIN(room, gap);
    }
    return distance > 0 ? room : 0 - room;
}

double hull_distance(Hull hull, Vec3 feet, Vec3 point) {
    Vec3 gap = vec3_sub(point, feet);
    for (int a = 0; a < 3; a++) gap.axis[a] -= CLAMP(gap.axis[a], -below(hull, a), above(hull, a));
    return vec3_length(gap);
}

double hull_meet_ray(Hull hull, Vec3 feet, Vec3 from, Vec3 direction) {
    double enter = 0, leave = INFINITY;
    for (int a = 0; a < 3; a++) {
        double offset = feet.axis[a] - from.axis[a], low = offset - below(hull, a),
               high = offset + above(hull, a);
        if (direction.axis[a] == 0 && (low > 0 || high < 0)) return INFINITY;
        if (direction.axis[a] == 0) continue;
        enter = fmax(enter, (direction.axis[a] < 0 ? high : low) / direction.axis[a]);
        leave = fmin(leave, (direction.axis[a] < 0 ? low : high) / direction.axis[a]);
    }
    return enter <= leave ? enter : INFINITY;
}

bool collision_is_standing(const WorldView *view, Vec3 feet) {
    return collision_sweep(view, feet, 1, -1 / COLLISION_GRID) == 0;
}

static int32_t shell_of(BlockPos block, BlockPos centre) {
    int32_t x = abs(block.x - centre.x), y = abs(block.y - centre.y), z = abs(block.z - centre.z);
    return MAX(x, MAX(y, z));
}

bool hull_nearest_free(const WorldView *view, Hull hull, Vec3 wanted, int radius, Vec3 *found) {
    *found = wanted;
    if (hull_fits(view, hull, wanted)) return true;
    BlockPos centre = block_at(wanted);
    double best = INFINITY;
    for (int shell = 0; shell <= radius && shell - 1 < best; shell++) {
        BlockBox box = box_around(centre, shell);
        FOR_BOX (BlockPos, block, box) {
            if (shell_of(block, centre) != shell) continue;
            Vec3 feet = block_floor(block);
            double distance = vec3_distance(feet, wanted);
            if (distance >= best || !hull_fits(view, hull, feet)) continue;
            best = distance;
            *found = feet;
        }
    }
    return isfinite(best);
}
