#include "common/base/random.h"
#include "server/game/grid.h"
#include "support/test.h"

enum { MEMBERS = 300 };

typedef struct Member {
    GridSpot spot;
    Vec3 position;
    bool is_in;
} Member;

static Vec3 point_near(Random *random, Vec3 centre, int range) {
    /* Whole blocks, so that many lie exactly on a border or at the radius. */
    for (int a = 0; a < 3; a++)
        centre.axis[a] += floor_div(random_between(random, -range, range), a == 1 ? 8 : 1);
    return centre;
}

/* Returns how many it found. */
static size_t check_search(const Grid *grid, const Member *members, Vec3 point, double radius) {
    GridFinds finds = {0};
    grid_find(grid, point, radius, &finds);
    int times_found[MEMBERS] = {0};
    for (size_t i = 0; i < finds.count; i++) {
        GridFind find = finds.items[i];
        REQUIRE(find.tag < MEMBERS && find.member == &members[find.tag]);
        REQUIRE(fabs(sqrtf(find.distance_squared) - vec3_distance(members[find.tag].position, point)) <
                0.001);
        times_found[find.tag]++;
    }
    for (int i = 0; i < MEMBERS; i++)
        REQUIRE(times_found[i] == (members[i].is_in && vec3_distance(members[i].position, point) <= radius));
    size_t count = finds.count;
    ARRAY_FREE(finds);
    return count;
}

static void check_around(Vec3 centre) {
    static const double RADII[] = {0, 5, 16, 64, 128, 1024};
    Member members[MEMBERS] = {0};
    Grid grid = {.edge = 16};
    Random random = {7};
    size_t found = 0;
    for (int round = 0; round < 6000; round++) {
        uint32_t index = (uint32_t)random_between(&random, 0, MEMBERS - 1);
        Member *member = &members[index];
        bool walks = member->is_in && round % 2;
        member->position = point_near(&random, walks ? member->position : centre, walks ? 4 : 150);
        member->is_in = random_unit(&random) < 0.8;
        if (member->is_in) grid_put(&grid, &member->spot, member->position, member, index);
        else grid_remove(&grid, &member->spot);
        found += check_search(&grid, members, point_near(&random, member->position, round % 5),
                              RADII[(size_t)round % COUNT_OF(RADII)]);
    }
    REQUIRE(found > 100000);
    for (int i = 0; i < MEMBERS; i++) grid_remove(&grid, &members[i].spot);
    REQUIRE(!grid.columns.count);
    grid_free(&grid);
}

TEST(the_grid_finds_what_a_look_at_everyone_finds) {
    check_around((Vec3){0});
    check_around((Vec3){{WORLD_LIMIT - 200, 0, 200 - WORLD_LIMIT}});
}
