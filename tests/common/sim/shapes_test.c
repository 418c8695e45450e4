/* How a player collides with each shape. The ground's top is at y = 0, and the block is at 0 0 -2. */
#include "common/sim/movement.h"
#include "common/world/raycast.h"
#include "support/shape_blocks.h"
#include "support/test.h"

#define NEAR(a, b) ck_assert_double_eq_tol(a, b, 1e-4)
#define PASSES (-9)

static const WorldView *view;

static Body run(Vec3 feet, unsigned keys, double yaw, double seconds) {
    Body body = {.position = collision_snap_point(feet), .on_ground = collision_is_standing(view, feet)};
    for (int step = 0; step < seconds * STEPS_PER_SECOND; step++) {
        movement_step(&body, (MoveInput){(uint8_t)keys, angle_from_degrees(yaw), 0}, view);
        REQUIRE(collision_fits(view, body.position));
    }
    return body;
}

TEST(every_shape_stops_and_bears_a_player_where_it_is_drawn) {
    static const struct {
        const char *name;
        double stands_at; /* The height of a player who drops onto its middle. */
        double stops_at; /* The z of its side that stops a player who flies north through its middle, just off
                            the ground. */
    } CASES[] = {
        {"cube", 1, -1},
        {"pillar[x]", 1, -1},
        {"slab", 0.5, -1},
        {"slab[top]", 1, -1},
        {"slab[double]", 1, -1},
        {"stairs", 1, -1},
        {"stairs[south,top]", 1, -1},
        {"fence", 1.5, -1.375},
        {"pane", 1, -1},
        {"door", 0, -1.8125},
        {"door[south]", 0, -1},
        {"door[north,open]", 0, PASSES},
        {"ladder", 0, -1.9375},
        {"sign", 0, PASSES},
        {"sign[north,wall]", 0, PASSES},
        {"torch", 0, PASSES},
        {"torch[east]", 0, PASSES},
        {"plant", 0, PASSES},
        {"mat", 0.0625, -1},
        {"fronted[east,on]", 1, -1},
        {"bed[west,head]", 0.5625, -1},
        {"headstone", 0.9375, -1.25},
        {"headstone[east]", 0.9375, -1.125},
        {"chair", 0.375, -1},
        {"chair[west]", 0.375, -1},
        {"mist", 0, PASSES},
    };
    unsigned shapes_seen = 0;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        view = shape_world_start(0);
        put(0, 0, -2, CASES[i].name);
        shapes_seen |= 1U << view_block(view, AT(0, 0, -2))->shape;
        NEAR(run(POINT(0.5, 3, -1.5), 0, 0, 2).position.y, CASES[i].stands_at);
        double z = run(POINT(0.5, 0.01, 0.5), KEY_FLY | KEY_FORWARD, 0, 2).position.z;
        if (CASES[i].stops_at == PASSES) REQUIRE(z < PASSES);
        else NEAR(z - 0.3, CASES[i].stops_at);
    }
    ck_assert_uint_eq(shapes_seen, (1U << SHAPE_COUNT) - 1);
}

TEST(a_blocks_own_boxes_turn_with_it_for_bodies_rays_and_light) {
    static const char *const CHAIRS[] = {"chair", "chair[east]", "chair[south]", "chair[west]"};
    static const int32_t PLACES[] = {0, -33, 1000000000};
    for (int i = 0; i < FACING_COUNT * (int)COUNT_OF(PLACES); i++) {
        int facing = i % FACING_COUNT, axis = (int)facing_face(facing) / 2;
        int32_t at = PLACES[i / FACING_COUNT];
        view = shape_world_start(0);
        put(at, 0, at, CHAIRS[facing]);
        Vec3 ahead = {{0, 0, 0}};
        ahead.axis[axis] = facing_face(facing) % 2 ? 1 : -1;
        /* From over the seat, the back is five sixteenths ahead, and there is nothing behind. */
        Vec3 eyes = POINT(at + 0.5, 0.75, at + 0.5), feet = POINT(at + 0.5, 0.375, at + 0.5);
        RayHit hit;
        REQUIRE(raycast(view, eyes, ahead, 3, RAY_AT_OBSTACLES, &hit) &&
                hit.face == (facing_face(facing) ^ 1));
        NEAR(hit.distance, 0.3125);
        REQUIRE(!raycast(view, eyes, vec3_sub(POINT(0, 0, 0), ahead), 3, RAY_AT_OBSTACLES, &hit));
        NEAR(fabs(collision_sweep(view, feet, axis, ahead.axis[axis])), 0.0125);
        NEAR(fabs(collision_sweep(view, feet, axis, -ahead.axis[axis])), 1);
        ck_assert_uint_eq(block_closed_faces(view_block(view, AT(at, 0, at))), 1U << FACE_BOTTOM);
    }
    ShapeBoxes halves = {2, {{{0, 0, 0}, {8, 16, 2}}, {{8, 0, 0}, {16, 16, 5}}}};
    ck_assert_uint_eq(shape_covered_faces(&halves), 1U << FACE_NORTH);
    halves.boxes[1].min[0]++;
    ck_assert_uint_eq(shape_covered_faces(&halves), 0);
}

TEST(a_block_that_is_not_solid_is_still_aimed_at) {
    view = shape_world_start(0);
    put(0, 0, -2, "mist");
    RayHit hit;
    REQUIRE(raycast(view, POINT(0.5, 0.5, 0.5), POINT(0, 0, -1), 5, RAY_AT_BLOCKS, &hit) &&
            hit.block.z == -2);
    REQUIRE(!raycast(view, POINT(0.5, 0.5, 0.5), POINT(0, 0, -1), 5, RAY_AT_OBSTACLES, &hit));
}

TEST(stairs_of_every_facing_and_slabs_are_walked_up_without_a_jump) {
    static const char *const STAIRS[] = {"stairs", "stairs[east]", "stairs[south]", "stairs[west]"};
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        view = shape_world_start(0);
        BlockPos at = AT(0, 0, 0);
        for (int step = 0; step < 12; step++) {
            at = block_beside(at, (int)facing_face(facing));
            put(at.x, MIN(step, 3), at.z, step < 3 ? STAIRS[facing] : "slab");
        }
        NEAR(run(POINT(0.5, 0, 0.5), KEY_FORWARD, facing * 90, 1.5).position.y, 3.5);
        /* From behind, stairs are a wall. */
        view = shape_world_start(0);
        at = block_beside(AT(0, 0, 0), (int)facing_face(facing + 2));
        put(at.x, 0, at.z, STAIRS[facing]);
        Body body = run(POINT(0.5, 0, 0.5), KEY_FORWARD, facing * 90 + 180, 1);
        NEAR(vec3_distance(body.position, POINT(0.5, 0, 0.5)), 0.2);
    }
}

TEST(a_low_ceiling_keeps_a_player_off_a_slab_and_a_top_slab_stops_a_jump) {
    view = shape_world_start(0);
    put(0, 0, -2, "slab");
    put(0, 2, -2, "stone");
    NEAR(run(POINT(0.5, 0, 0.5), KEY_FORWARD, 0, 1).position.z, -0.7);
    put(0, 2, -2, "slab[top]");
    REQUIRE(run(POINT(0.5, 0, 0.5), KEY_FORWARD, 0, 1).position.z < -2);
    put(0, 2, 0, "slab[top]");
    NEAR(run(POINT(0.5, 0, 0.5), KEY_FLY | KEY_JUMP, 0, 1).position.y, 0.7);
}

TEST(a_sneaking_player_goes_down_a_slab_but_not_off_a_block) {
    view = shape_world_start(-9);
    put(0, 0, 0, "stone");
    put(0, 0, -1, "slab");
    Body body = run(POINT(0.5, 1, 0.5), KEY_FORWARD | KEY_SNEAK, 0, 4);
    NEAR(body.position.y, 0.5);
    REQUIRE(body.position.z < -1.2);
}

TEST(fences_and_panes_join_up_and_a_fence_cannot_be_jumped) {
    static const char *const NAMES[] = {"fence", "pane"};
    for (int i = 0; i < 2; i++) {
        view = shape_world_start(0);
        put(-1, 0, -2, "stone");
        put(0, 0, -2, NAMES[i]);
        put(1, 0, -2, NAMES[i]);
        NEAR(run(POINT(1, 0, 0.5), KEY_FORWARD, 0, 1).position.z - 0.3, i ? -1.4375 : -1.375);
        /* Beyond the last post there is no rail. */
        REQUIRE(run(POINT(1.95, 0, 0.5), KEY_FORWARD, 0, 1).position.z < -2);
        double z = run(POINT(1, 0, 0.5), KEY_FORWARD | KEY_JUMP, 0, 3).position.z;
        REQUIRE(i ? z < -2 : z > -1.1);
    }
}

TEST(a_ladder_is_climbed_held_and_slid_down) {
    view = shape_world_start(0);
    box_world_fill(AT(0, 0, -9), AT(0, 5, -1), STONE);
    box_world_fill(AT(0, 0, 0), AT(0, 5, 0), cell_named("ladder"));
    Body body = run(POINT(0.5, 0, 0.5), KEY_FORWARD, 0, 3);
    REQUIRE(body.position.y == 6 && body.position.z < -0.5);
    NEAR(run(POINT(0.5, 0, 0.5), KEY_JUMP, 0, 1).position.y, 3);
    NEAR(run(POINT(0.5, 4, 0.5), KEY_SNEAK, 0, 1).position.y, 4);
    body = run(POINT(0.5, 5, 0.5), 0, 0, 1);
    REQUIRE(body.position.y > 2 && body.position.y < 2.3);
}

TEST(stairs_are_the_same_a_billion_blocks_out) {
    Vec3 moved[2];
    for (int i = 0; i < 2; i++) {
        int far = -1000000000 * i;
        view = shape_world_start(far);
        put(far, far, far - 1, "stairs");
        put(far, far + 1, far - 2, "fence");
        Vec3 start = POINT(far + 0.5, far, far + 0.5);
        moved[i] = vec3_sub(run(start, KEY_FORWARD, 3, 1).position, start);
    }
    REQUIRE(moved[0].y == 1 && vec3_distance(moved[0], moved[1]) == 0);
}

TEST(aim_follows_the_shape_and_not_the_cell) {
    view = shape_world_start(0);
    put(0, 0, -2, "slab");
    put(0, 0, -3, "plant");
    put(0, 0, -5, "stone");
    RayHit hit;
    REQUIRE(raycast(view, POINT(0.5, 0.25, 0), POINT(0, 0, -1), 9, RAY_AT_BLOCKS, &hit));
    REQUIRE(hit.block.z == -2 && hit.face == FACE_SOUTH && hit.distance == 1 && hit.height == 0.25);
    REQUIRE(raycast(view, POINT(0.5, 0.75, 0), POINT(0, 0, -1), 9, RAY_AT_BLOCKS, &hit) && hit.block.z == -3);
    REQUIRE(raycast(view, POINT(0.1, 0.75, 0), POINT(0, 0, -1), 9, RAY_AT_BLOCKS, &hit) && hit.block.z == -5);
    REQUIRE(raycast(view, POINT(0.5, 0.75, 0), POINT(0, 0, -1), 9, RAY_AT_OBSTACLES, &hit) &&
            hit.block.z == -5);
    REQUIRE(raycast(view, POINT(0.5, 3, -1.5), POINT(0, -1, 0), 9, RAY_AT_BLOCKS, &hit));
    REQUIRE(hit.face == FACE_TOP && hit.distance == 2.5);
}

TEST(a_bucket_is_aimed_through_a_stream_at_its_source) {
    view = shape_world_start(0);
    put(0, 0, -1, "water[1]");
    put(0, 0, -2, "water");
    RayHit hit;
    REQUIRE(raycast(view, POINT(0.5, 0.5, 0.5), POINT(0, 0, -1), 6, RAY_AT_LIQUIDS, &hit) &&
            hit.block.z == -2);
}
