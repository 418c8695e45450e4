#include "common/base/random.h"
#include "server/connection/view_grid.h"
#include "support/test.h"

enum { VIEW = 96, EDGE = 11, PLACES = EDGE * EDGE * EDGE };

static const Vec3 FEET = {{5, 5, 5}};

static Hollow hollows[PLACES][HOLLOWS_MAX];
static Openings openings[PLACES];

static uint64_t few_bits(Random *random) {
    uint64_t bits = random_next(random);
    return bits & random_next(random) & 0xfff;
}

/* The new hollow comes first, so the others change their numbers. */
static void add_hollow(Random *random, int index) {
    if (openings[index].count == HOLLOWS_MAX) return;
    for (int i = openings[index].count++; i > 0; i--) hollows[index][i] = hollows[index][i - 1];
    for (int face = 0; face < FACE_COUNT; face++)
        hollows[index][0].faces[face] = random_unit(random) < 0.9 ? few_bits(random) : 0;
    hollows[index][0].rooms = UINT64_MAX;
    openings[index].hollows = hollows[index];
}

static void drop_nothing(void *context, ChunkPos pos, const Openings *dropped) {
    (void)context, (void)pos, (void)dropped;
}

static void look_and_load(ViewGrid *grid) {
    REQUIRE(view_grid_look(grid, block_at(FEET)));
    while (grid->needs.count) {
        LocalPos place = view_grid_take_need(grid).place;
        view_grid_hold(grid, place, &openings[view_grid_index(grid, place)]);
    }
}

static void start(ViewGrid *grid) {
    *grid = (ViewGrid){0};
    view_grid_move(grid, FEET, VIEW, false, drop_nothing, NULL);
    ck_assert_int_eq(grid->edge, EDGE);
    view_grid_hold(grid, (LocalPos){{EDGE / 2, EDGE / 2, EDGE / 2}}, &openings[PLACES / 2]);
    look_and_load(grid);
}

static int count_held(const ViewGrid *grid) {
    int count = 0;
    for (int i = 0; i < PLACES; i++) count += grid->held[i] != NULL;
    return count;
}

TEST(sight_that_goes_on_through_grown_openings_equals_sight_from_the_start) {
    Random random = {4};
    for (int i = 0; i < PLACES; i++) add_hollow(&random, i);
    ViewGrid kept, fresh;
    start(&kept);
    int held_at_first = count_held(&kept);
    for (int round = 0; round < 300; round++) {
        ChunkPos grown[4] = {{{1000, 0, 0}}};
        for (size_t i = 1; i < COUNT_OF(grown); i++) {
            LocalPos place;
            for (int a = 0; a < 3; a++) place.axis[a] = (uint8_t)random_between(&random, 2, EDGE - 3);
            add_hollow(&random, view_grid_index(&kept, place));
            grown[i] = view_grid_pos(&kept, place);
        }
        view_grid_reopen(&kept, grown, COUNT_OF(grown));
        look_and_load(&kept);
        start(&fresh);
        for (int i = 0; i < PLACES; i++)
            REQUIRE(kept.held[i] == fresh.held[i] && kept.seen[i] == fresh.seen[i]);
        view_grid_free(&fresh, drop_nothing, NULL);
    }
    ck_assert_int_gt(count_held(&kept), held_at_first + 50);
    REQUIRE(view_grid_holds_some_of_column(&kept, (ChunkPos){{0, 99, 0}}));
    REQUIRE(!view_grid_holds_some_of_column(&kept, (ChunkPos){{5, 0, 5}}));
    REQUIRE(!view_grid_holds_some_of_column(&kept, (ChunkPos){{6, 0, 0}}));
    view_grid_free(&kept, drop_nothing, NULL);
}
