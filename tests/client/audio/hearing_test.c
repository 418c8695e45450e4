#include "client/audio/hearing.h"

#include "support/box_world.h"
#include "support/test.h"

static Listener standing(void) { return (Listener){POINT(0.5, 1.5, 0.5), 0, box_world_start(0)}; }

static Tone from(const Listener *listener, double east, double south) {
    return hearing_tone(listener, vec3_add(listener->head, POINT(east, 0, south)), 1);
}

static double power(Tone tone) { return tone.left * tone.left + tone.right * tone.right; }

TEST(a_sound_is_panned_by_where_the_head_faces_at_a_constant_power) {
    Listener listener = standing();
    for (int yaw = 0; yaw < 360; yaw += 15) {
        listener.yaw = yaw;
        Tone around[4]; /* Ahead, right, behind, left. */
        for (int i = 0; i < 4; i++) {
            Vec3 line = vec3_scale(view_direction(yaw + 90 * i, 0), 5);
            around[i] = from(&listener, line.x, line.z);
            ck_assert_double_eq_tol(power(around[i]), power(around[0]), 1e-5);
        }
        ck_assert_float_eq_tol(around[0].left, around[0].right, 1e-5);
        REQUIRE(around[1].right > 4 * around[1].left && around[1].left > 0);
        REQUIRE(around[3].left > 4 * around[3].right);
        REQUIRE(around[0].muffle < 0.01 && around[2].muffle > 0.2);
    }
}

TEST(a_sound_fades_with_distance_to_nothing) {
    Listener listener = standing();
    ck_assert_float_eq_tol(from(&listener, 0, 0).left, 1, 1e-6);
    for (int far = 1; far <= HEARING_RANGE; far++)
        REQUIRE(power(from(&listener, 0, -far)) < power(from(&listener, 0, 1 - far)));
    REQUIRE(from(&listener, 0, 0.5 - HEARING_RANGE).left < 0.005);
    REQUIRE(power(from(&listener, 0, -1e9)) == 0);
}

TEST(hearing_is_the_same_far_from_the_origin) {
    Listener near = standing(), far = near;
    far.head.x -= 1e9;
    Tone here = from(&near, 3, 4), there = from(&far, 3, 4);
    REQUIRE(here.left == there.left && here.right == there.right && here.muffle == there.muffle);
}

TEST(walls_and_water_muffle_but_the_block_that_sounds_does_not) {
    Listener listener = standing();
    Tone open = from(&listener, 0, -6);
    box_world_fill(AT(0, 1, -6), AT(0, 1, -6), STONE);
    REQUIRE(from(&listener, 0, -6).left == open.left);
    REQUIRE(hearing_tone(&listener, POINT(5.5, -0.5, 0.5), 1).muffle < 0.01);
    box_world_fill(AT(-5, 0, -3), AT(5, 5, -2), STONE);
    Tone walled = from(&listener, 0, -6);
    REQUIRE(walled.muffle > 0.7 && walled.left < 0.7 * open.left && walled.left > 0);
    box_world_fill(AT(-9, 0, -9), AT(9, 1, 9), WATER);
    REQUIRE(hearing_is_under_water(&listener) && from(&listener, 0, -6).muffle > 0.9);
}

static Shore shore_of(const Listener *listener, ShoreKind kind) {
    Shore shores[SHORE_KIND_COUNT];
    hearing_find_shores(listener, shores);
    return shores[kind];
}

TEST(a_liquid_that_shines_seethes_and_does_not_lap) {
    Listener listener = standing();
    box_world_fill(AT(-3, -1, -3), AT(3, -1, 3), WATER);
    REQUIRE(shore_of(&listener, SHORE_LAVA).amount == 0);
    listener.view->registry->blocks.items[WATER].light[0] = LIGHT_MAX;
    REQUIRE(shore_of(&listener, SHORE_LAVA).amount > 0.5 && shore_of(&listener, SHORE_WATER).amount == 0);
}

TEST(the_shore_is_the_nearest_open_water_and_a_lake_outdoes_a_puddle) {
    Listener listener = standing();
    box_world_fill(AT(-3, -4, -3), AT(3, -2, 3), WATER);
    REQUIRE(shore_of(&listener, SHORE_WATER).amount == 0);

    box_world_fill(AT(5, -1, 0), AT(5, -1, 0), WATER);
    Shore puddle = shore_of(&listener, SHORE_WATER);
    REQUIRE(vec3_distance(puddle.nearest, POINT(5.5, 0, 0.5)) == 0 && puddle.amount > 0 &&
            puddle.amount < 0.2);

    box_world_fill(AT(-99, -3, -99), AT(-3, -1, 99), WATER);
    Shore lake = shore_of(&listener, SHORE_WATER);
    REQUIRE(vec3_distance(lake.nearest, POINT(-2.5, 0, 0.5)) == 0 && lake.amount > 0.8);
}
