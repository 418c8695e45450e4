#include "common/world/raycast.h"
#include "support/box_world.h"
#include "support/test.h"

TEST(negative_blocks_fall_into_the_right_chunk) {
    static const int32_t CASES[][3] = {{0, 0, 0},
                                       {31, 0, 31},
                                       {32, 1, 0},
                                       {-1, -1, 31},
                                       {-32, -1, 0},
                                       {-33, -2, 31},
                                       {-WORLD_LIMIT, -62500000, 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        for (int a = 0; a < 3; a++) {
            BlockPos block = {0};
            block.axis[a] = CASES[i][0];
            ck_assert_int_eq(block_chunk(block).axis[a], CASES[i][1]);
            ck_assert_int_eq(block_local(block).axis[a], CASES[i][2]);
        }
    REQUIRE(block_equal(block_at(POINT(-0.01, 0, -1)), AT(-1, 0, -1)));
}

TEST(a_box_is_cut_at_chunk_borders) {
    BlockBox box = box_between(AT(40, 0, 5), AT(-2, 0, 3));
    ck_assert_double_eq(chunk_box_count(box_chunks(box)), 3);
    LocalBox west = box_within(box, CHUNK(-1, 0, 0)), east = box_within(box, CHUNK(1, 0, 0));
    REQUIRE(west.min.x == 30 && west.max.x == 31 && east.min.x == 0 && east.max.x == 8 && east.min.z == 3);
}

TEST(yaw_0_looks_north_and_90_east) {
    REQUIRE(vec3_distance(view_direction(0, 0), POINT(0, 0, -1)) < 1e-9);
    REQUIRE(vec3_distance(view_direction(90, 0), POINT(1, 0, 0)) < 1e-9);
    REQUIRE(vec3_distance(view_direction(17, 90), POINT(0, 1, 0)) < 1e-9);
}

TEST(a_ray_names_the_face_that_it_enters_by_anywhere) {
    static const int32_t PLACES[] = {0, -32, 1000000000};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        for (int face = 0; face < FACE_COUNT; face++) {
            BlockPos target = AT(PLACES[i], PLACES[i], PLACES[i]), water = block_beside(target, face);
            const WorldView *view = box_world_start(INT32_MIN);
            box_world_fill(target, target, GLASS);
            box_world_fill(water, water, WATER);
            Vec3 outward = vec3_sub(block_centre(water), block_centre(target));
            Vec3 from = vec3_add(block_centre(target), vec3_scale(outward, 4));
            RayHit hit;
            REQUIRE(raycast(view, from, vec3_scale(outward, -1), 3.6, RAY_AT_BLOCKS, &hit));
            REQUIRE(block_equal(hit.block, target) && (int)hit.face == face);
            REQUIRE(!raycast(view, from, vec3_scale(outward, -1), 3.4, RAY_AT_BLOCKS, &hit));
            REQUIRE(raycast(view, from, vec3_scale(outward, -1), 3.4, RAY_AT_LIQUIDS, &hit) &&
                    block_equal(hit.block, water));
        }
}
