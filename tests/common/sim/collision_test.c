/* The collision code looks at as few cells as it can. Its twin here looks at all that are near. */
#include "common/base/random.h"
#include "common/sim/collision.h"
#include "support/shape_blocks.h"
#include "support/test.h"

enum { EDGE = 8, PLAIN_REACH = 5 };

static Cell cells[EDGE][EDGE][EDGE];

static Cell repeating_cell(void *world, BlockPos block) {
    (void)world;
    return cells[block.x & (EDGE - 1)][block.y & (EDGE - 1)][block.z & (EDGE - 1)];
}

/* The gaps from the hull's high side to the box, and from the box to the hull's low side, on each axis. */
static void find_gaps(Hull hull, Vec3 feet, BlockPos block, ShapeBox box, Vec3 *ahead, Vec3 *behind) {
    for (int a = 0; a < 3; a++) {
        double low = feet.axis[a] - (a == 1 ? 0 : hull.radius),
               high = feet.axis[a] + (a == 1 ? hull.height : hull.radius);
        ahead->axis[a] = block.axis[a] + (double)box.min[a] / SHAPE_UNITS - high;
        behind->axis[a] = low - (block.axis[a] + (double)box.max[a] / SHAPE_UNITS);
    }
}

static double plain_sweep(const WorldView *view, Hull hull, Vec3 feet, int axis, double distance,
                          bool *fits) {
    double room = fabs(distance);
    BlockBox near = box_around(block_at(feet), PLAIN_REACH);
    *fits = true;
    FOR_BOX (BlockPos, block, near) {
        ShapeBoxes boxes = view_boxes(view, block, BOXES_COLLIDED);
        for (int i = 0; i < boxes.count; i++) {
            Vec3 ahead, behind;
            find_gaps(hull, feet, block, boxes.boxes[i], &ahead, &behind);
            int overlaps = 0;
            for (int a = 0; a < 3; a++) overlaps |= (ahead.axis[a] < 0 && behind.axis[a] < 0) << a;
            *fits &= overlaps != 7;
            double gap = distance > 0 ? ahead.axis[axis] : behind.axis[axis];
            if ((overlaps | 1 << axis) == 7 && gap >= 0) room = MIN(room, gap);
        }
    }
    return distance > 0 ? room : -room;
}

/* Mostly on the sixteenths, where sides touch. */
static double length_up_to(Random *random, double most) {
    double length = random_unit(random) * most;
    return random_unit(random) < 0.7 ? round(length * 4) / 4 + (random_unit(random) < 0.3 ? 1.0 / 16 : 0)
                                     : collision_snap(length);
}

static void scatter_blocks(Random *random, const Registry *registry, double air_share) {
    for (int i = 0; i < EDGE * EDGE * EDGE; i++) {
        Cell any = (Cell)random_between(random, 0, (int)registry->blocks.count - 1);
        double roll = random_unit(random) - air_share;
        cells[i % EDGE][i / EDGE % EDGE][i / EDGE / EDGE] = roll < 0      ? CELL_AIR
                                                            : roll < 0.05 ? cell_named("fence")
                                                            : roll < 0.1  ? STONE
                                                                          : any;
    }
}

TEST(sweeps_and_fits_agree_with_a_look_at_every_cell) {
    WorldView view = {shape_world_start(0)->registry, repeating_cell, NULL};
    Random random = {11};
    int stopped = 0, fitted = 0, stood = 0;
    for (int round = 0; round < 4000; round++) {
        if (round % 50 == 0) scatter_blocks(&random, view.registry, 0.75);
        Hull hull = round % 2 ? PLAYER_HULL
                              : (Hull){0.125 + length_up_to(&random, 0.5), 0.25 + length_up_to(&random, 2)};
        Vec3 feet;
        for (int a = 0; a < 3; a++) feet.axis[a] = length_up_to(&random, 2 * EDGE) - EDGE;
        if (round % 10 == 0) feet.x = WORLD_LIMIT - length_up_to(&random, 2);
        int axis = round % 3;
        double distance = (length_up_to(&random, 2) + 1.0 / 16) * (random_unit(&random) < 0.5 ? -1 : 1);
        bool fits;
        double room = plain_sweep(&view, hull, feet, axis, distance, &fits);
        REQUIRE(hull_sweep(&view, hull, feet, axis, distance) == room &&
                hull_fits(&view, hull, feet) == fits);
        stopped += room != distance;
        fitted += fits;
        bool stands = plain_sweep(&view, PLAYER_HULL, feet, 1, -0.5, &fits) == 0;
        REQUIRE(collision_is_standing(&view, feet) == stands);
        stood += stands;
    }
    REQUIRE(stopped > 500 && fitted > 500 && stood > 50);
}

TEST(a_passage_gives_the_same_sweeps_within_what_it_covers_and_beyond) {
    WorldView view = {shape_world_start(0)->registry, repeating_cell, NULL};
    Random random = {12};
    int stopped = 0, overfull = 0;
    for (int round = 0; round < 6000; round++) {
        if (round % 50 == 0) scatter_blocks(&random, view.registry, round % 500 ? 0.75 : 0.1);
        Hull hull = round % 2 ? PLAYER_HULL
                              : (Hull){0.125 + length_up_to(&random, 0.5), 0.25 + length_up_to(&random, 2)};
        Vec3 feet, move;
        for (int a = 0; a < 3; a++) {
            feet.axis[a] = length_up_to(&random, 2 * EDGE) - EDGE;
            move.axis[a] = length_up_to(&random, 2) - 1;
        }
        if (round % 10 == 0) feet.x = WORLD_LIMIT - length_up_to(&random, 2);
        Passage passage;
        passage_survey(&passage, &view, hull, feet, move);
        overfull += passage.count < 0;
        for (int turn = 0; turn < 4; turn++) {
            int axis = (round + turn) % 3;
            double moved = passage_sweep(&passage, feet, axis, move.axis[axis]), down = -1 / COLLISION_GRID;
            REQUIRE(moved == hull_sweep(&view, hull, feet, axis, move.axis[axis]));
            stopped += moved != move.axis[axis];
            feet.axis[axis] += moved;
            REQUIRE(passage_sweep(&passage, feet, 1, down) == hull_sweep(&view, hull, feet, 1, down));
        }
    }
    REQUIRE(stopped > 3000 && overfull > 50);
}
