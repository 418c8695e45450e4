#include "client/mesh/skyline.h"

#include "common/base/random.h"
#include "support/test.h"

#include <math.h>

enum { RADIUS = 12, ACROSS = 2 * RADIUS + 1, SQUARE = 16, STEPS = 4000 };

typedef struct Field {
    float tops[ACROSS][ACROSS];
    float shift_x, shift_z; /* Of the corner of the square that the eyes are in. */
} Field;

/* Walks from the eyes toward a point, in small steps, until it comes to the point's own square. */
static bool is_blocked(const Field *field, int x, int z, const float point[3]) {
    for (int step = 1; step < STEPS; step++) {
        float share = (float)step / STEPS;
        int at_x = (int)floorf((point[0] * share - field->shift_x) / SQUARE),
            at_z = (int)floorf((point[2] * share - field->shift_z) / SQUARE);
        if (at_x == x && at_z == z) break;
        if (point[1] * share < field->tops[at_x + RADIUS][at_z + RADIUS]) return true;
    }
    return false;
}

static int outward(int step) { return step % 2 ? (step + 1) / 2 : -step / 2; }

TEST(the_skyline_hides_much_but_only_what_rays_do_not_reach) {
    Random random = {3};
    int hidden = 0, slits = 0;
    for (int round = 0; round < 4; round++) {
        Field field = {.shift_x = (float)-random_unit(&random) * SQUARE, .shift_z = (float)-round * 5};
        for (int i = 0; i < ACROSS * ACROSS; i++)
            field.tops[i / ACROSS][i % ACROSS] = (float)random_between(&random, -40, 20 - round * 10);
        Skyline skyline;
        skyline_reset(&skyline);
        for (int i = 0; i < ACROSS * ACROSS; i++) {
            int x = outward(i % ACROSS), z = outward(i / ACROSS);
            Footprint land = {field.shift_x + (float)(x * SQUARE), field.shift_z + (float)(z * SQUARE),
                              SQUARE};
            float hidden_to = skyline_hides_to(&skyline, land), top = field.tops[x + RADIUS][z + RADIUS];
            float point[3] = {land.x + (float)random_unit(&random) * SQUARE, hidden_to - 1,
                              land.z + (float)random_unit(&random) * SQUARE};
            slits += hidden_to > -INFINITY && !is_blocked(&field, x, z, point);
            hidden += top < hidden_to;
            skyline_add(&skyline, land, top);
        }
    }
    REQUIRE(hidden > 2 * ACROSS * ACROSS);
    /* Of 2,500 rays, a few slip between the corners of two pillars. */
    ck_assert_int_le(slits, 3);
}

TEST(a_narrowed_skyline_hides_what_is_out_of_view_unless_the_view_is_steep) {
    Skyline skyline;
    skyline_reset(&skyline);
    skyline_narrow(&skyline, (float[]){-1, 1, 1, -1}, (float[]){-1, -1, 1, 1});
    REQUIRE(skyline_hides_to(&skyline, (Footprint){0, 100, 10}) == -INFINITY);
    skyline_narrow(&skyline, (float[]){-1, 1, 1, -1}, (float[]){-1, -1, -2, -2});
    REQUIRE(skyline_hides_to(&skyline, (Footprint){0, 100, 10}) == INFINITY);
    REQUIRE(skyline_hides_to(&skyline, (Footprint){120, -100, 10}) == INFINITY);
    REQUIRE(skyline_hides_to(&skyline, (Footprint){95, -100, 10}) == -INFINITY);
    REQUIRE(skyline_hides_to(&skyline, (Footprint){-5, -100, 10}) == -INFINITY);
}
