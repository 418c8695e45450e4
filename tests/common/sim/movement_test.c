#include "common/base/random.h"
#include "common/sim/movement.h"
#include "support/box_world.h"
#include "support/test.h"

static Body standing(double x, double y, double z) {
    return (Body){.position = POINT(x, y, z), .on_ground = true};
}

/* Returns the highest that the feet came. */
static double hold(Body *body, const WorldView *view, unsigned keys, double yaw, int steps) {
    double highest = body->position.y;
    for (int i = 0; i < steps; i++) {
        movement_step(body, (MoveInput){(uint8_t)keys, angle_from_degrees(yaw), 0}, view);
        highest = MAX(highest, body->position.y);
    }
    return highest;
}

static double cruising_speed(unsigned keys, double yaw) {
    const WorldView *view = box_world_start(0);
    Body body = standing(0.5, 0, 0.5);
    hold(&body, view, keys, yaw, 60);
    Vec3 before = body.position;
    hold(&body, view, keys, yaw, 60);
    return vec3_distance(before, body.position);
}

TEST(speed_depends_on_gait_and_not_on_direction) {
    for (int yaw = 0; yaw < 360; yaw += 17) {
        ck_assert_double_eq_tol(cruising_speed(KEY_FORWARD, yaw), 4.5, 1e-4);
        ck_assert_double_eq_tol(cruising_speed(KEY_FORWARD | KEY_LEFT, yaw), 4.5, 1e-4);
        ck_assert_double_eq_tol(cruising_speed(KEY_BACK | KEY_RIGHT | KEY_SPRINT, yaw), 6.5, 1e-4);
        ck_assert_double_eq_tol(cruising_speed(KEY_RIGHT | KEY_SNEAK, yaw), 1.5, 1e-4);
        ck_assert_double_eq_tol(cruising_speed(KEY_FORWARD | KEY_RIGHT | KEY_FLY, yaw), 11, 1e-4);
    }
    ck_assert_double_eq(cruising_speed(KEY_FORWARD | KEY_BACK, 0), 0);
}

TEST(keys_move_relative_to_the_yaw) {
    const WorldView *view = box_world_start(0);
    Body north = standing(0.5, 0, 0.5), east = north, aside = north;
    hold(&north, view, KEY_FORWARD, 0, 60);
    hold(&east, view, KEY_FORWARD, 90, 60);
    hold(&aside, view, KEY_RIGHT, 0, 60);
    REQUIRE(north.position.x == 0.5 && north.position.z < -3.5);
    REQUIRE(east.position.z == 0.5 && east.position.x > 4.5);
    REQUIRE(vec3_distance(aside.position, east.position) == 0);
}

TEST(a_jump_clears_one_block_and_not_two) {
    const WorldView *view = box_world_start(0);
    Body body = standing(0.5, 0, 0.5);
    double height = hold(&body, view, KEY_JUMP, 0, 30);
    REQUIRE(height > 1.2 && height < 1.45);
    box_world_fill(AT(-2, 0, -3), AT(2, 0, -9), STONE);
    box_world_fill(AT(-2, 1, -7), AT(2, 2, -9), STONE);
    hold(&body, view, KEY_FORWARD | KEY_JUMP, 0, 300);
    hold(&body, view, 0, 0, 60);
    REQUIRE(body.on_ground && body.position.y == 1);
    ck_assert_double_eq_tol(body.position.z, -5.7, 1e-5);
}

TEST(sneaking_never_falls_off_an_edge) {
    for (int yaw = 0; yaw < 360; yaw += 15) {
        const WorldView *view = box_world_start(-5);
        box_world_fill(AT(-1, -1, -1), AT(-1, -1, -1), STONE);
        Body body = standing(-0.5, 0, -0.5);
        hold(&body, view, KEY_FORWARD | KEY_SNEAK, yaw, 200);
        REQUIRE(body.position.y == 0 && vec3_distance(body.position, POINT(-0.5, 0, -0.5)) > 0.75);
        hold(&body, view, KEY_FORWARD, yaw, 90);
        REQUIRE(body.position.y == -5);
    }
}

TEST(a_swimmer_sinks_slowly_rises_and_climbs_out) {
    const WorldView *view = box_world_start(0);
    box_world_fill(AT(-4, -20, -4), AT(4, -1, 4), WATER);
    Body body = {.position = POINT(0.5, -3, 0.5)};
    hold(&body, view, 0, 0, 60);
    REQUIRE(body.position.y < -3.5 && body.position.y > -4.5);
    hold(&body, view, KEY_JUMP, 0, 180);
    REQUIRE(body.position.y > -1 && body.position.y < 0);
    hold(&body, view, KEY_JUMP | KEY_FORWARD, 0, 200);
    hold(&body, view, 0, 0, 60);
    REQUIRE(body.position.y == 0 && body.position.z < -5);
}

TEST(a_flier_hovers_climbs_and_descends) {
    const WorldView *view = box_world_start(0);
    Body body = {.position = POINT(0.5, 20, 0.5)};
    hold(&body, view, KEY_FLY, 0, 60);
    REQUIRE(body.position.y == 20);
    REQUIRE(hold(&body, view, KEY_FLY | KEY_JUMP, 0, 60) > 27);
    hold(&body, view, KEY_FLY | KEY_SNEAK, 0, 300);
    REQUIRE(body.position.y == 0 && body.on_ground);
}

TEST(the_fastest_fall_stops_at_a_thin_floor) {
    const WorldView *view = box_world_start(INT32_MIN);
    box_world_fill(AT(0, -700, 0), AT(0, -700, 0), GLASS);
    Body body = {.position = POINT(0.5, 0, 0.5)};
    hold(&body, view, 0, 0, 1200);
    REQUIRE(body.position.y == -699 && body.on_ground);
}

TEST(unloaded_land_is_solid_and_makes_the_player_wait) {
    const WorldView *view = box_world_start(-100);
    Body body = {.position = POINT(16.5, 1, 16.5)};
    REQUIRE(movement_can_step(&body, view));
    box_world_fill(AT(0, -32, 0), AT(31, -1, 31), CELL_UNLOADED);
    REQUIRE(!movement_can_step(&body, view));
    hold(&body, view, 0, 0, 120);
    REQUIRE(body.position.y == 0);
}

TEST(the_edge_of_the_world_is_a_wall) {
    const WorldView *view = box_world_start(0);
    Body body = standing(WORLD_LIMIT - 1.5, 0, 0.5);
    hold(&body, view, KEY_FORWARD, 90, 120);
    ck_assert_double_eq_tol(body.position.x, WORLD_LIMIT + 0.7, 1e-5);
}

/* Blunders about among obstacles near `base`, and returns the end relative to it. */
static Vec3 wander(BlockPos base) {
    const WorldView *view = box_world_start(base.y);
    Random random = {5};
    for (int i = 0; i < 60; i++) {
        BlockPos at =
            AT(base.x + random_between(&random, -14, 14), base.y, base.z + random_between(&random, -14, 14));
        if (abs(at.x - base.x) > 2)
            box_world_fill(at, AT(at.x + 1, at.y + i % 3, at.z + 1), i % 4 ? STONE : WATER);
    }
    Body body = standing(base.x + 0.5, base.y, base.z + 0.5);
    for (int i = 0; i < 300; i++) {
        unsigned keys = (unsigned)random_between(&random, 0, KEY_FLY - 1);
        hold(&body, view, keys, random_between(&random, 0, 359), 12);
        REQUIRE(collision_fits(view, body.position));
    }
    return vec3_sub(body.position, block_corner(base));
}

TEST(movement_is_the_same_to_the_bit_anywhere_in_the_world) {
    const BlockPos places[] = {AT(-1, -33, -32), AT(1000000000, 0, 0),
                               AT(-1000000000, 1000000000, 1999999000)};
    Vec3 home = wander(AT(0, 0, 0));
    for (size_t i = 0; i < COUNT_OF(places); i++) REQUIRE(vec3_distance(wander(places[i]), home) == 0);
    /* Pinned, because a server and a client of different builds must agree. */
    ck_assert_int_eq(lround(home.x * 0x1p20), 12812930);
    ck_assert_int_eq(lround(home.z * 0x1p20), 3361651);
}

TEST(a_buried_player_is_given_the_nearest_free_place) {
    const WorldView *view = box_world_start(0);
    Vec3 found;
    REQUIRE(collision_nearest_free(view, POINT(0.25, 0, 0.75), 8, &found) && found.x == 0.25);
    box_world_fill(AT(-5, 0, -5), AT(2, 9, 5), STONE);
    REQUIRE(collision_nearest_free(view, POINT(0.5, 0, 0.5), 8, &found));
    REQUIRE(vec3_distance(found, POINT(3.5, 0, 0.5)) == 0);
    REQUIRE(!collision_nearest_free(view, POINT(0.5, -50, 0.5), 8, &found));
}

TEST(a_stream_carries_a_player_away_from_its_source_but_can_be_waded_up) {
    const WorldView *view = box_world_start(0);
    for (int run = 0; run <= LIQUID_REACH_MAX; run++)
        box_world_fill(AT(-run, 0, -9), AT(-run, 0, 9), registry_variant(view->registry, WATER, run));
    Body at_source = standing(0.5, 0, 0.5), adrift = standing(-1.5, 0, 0.5);
    hold(&at_source, view, 0, 0, 120);
    hold(&adrift, view, 0, 0, 120);
    REQUIRE(at_source.position.x == 0.5 && adrift.position.x < -3 && adrift.position.z == 0.5);
    hold(&adrift, view, KEY_FORWARD, 90, 240);
    REQUIRE(adrift.position.x > 0);
    Body in_shallows = standing(-5.5, 0, 0.5);
    REQUIRE(hold(&in_shallows, view, KEY_JUMP, 0, 30) > 1.2);
}
