#include "client/game/others.h"
#include "common/base/random.h"
#include "support/box_world.h"
#include "support/test.h"

#define STRIDE 0.1

static Others others;

static void hear(uint32_t tick, bool is_partial, const EntityState *state) {
    static PoseNews news;
    news.tick = tick;
    news.is_partial = is_partial;
    news.count = state != NULL;
    if (state) news.players[0] = *state;
    others_receive_news(&others, &news, 0);
}

/* The clock wraps on the way. */
static EntityState walker_at(int step, int rarity) {
    return (EntityState){.id = 7,
                         .clock = (uint16_t)(65000 + step),
                         .rarity = (uint8_t)rarity,
                         .position = POINT(step * STRIDE, 0, 0)};
}

/* Returns how far the drawn stride was off at worst, as a share. Their rarity changes every 400 frames. */
static double watch_walker(const int rarities[3]) {
    others_receive_roster(&others, &(RosterMessage){7, "Bo"});
    Random random = {9};
    double before = 0, worst = 0;
    bool was_lost = false;
    for (int frame = 0, due_tick = 0; frame < 1200; frame++) {
        int tick = frame / 3, rarity = rarities[frame / 400];
        if (frame % 3 == 0 && tick == due_tick) {
            due_tick += 1 << rarity;
            was_lost = frame && !was_lost && random_unit(&random) < 0.1;
            /* The server has run this player's steps in bursts. */
            EntityState state = walker_at(frame + random_between(&random, 0, 2), rarity);
            if (!was_lost) hear((uint32_t)tick, true, &state);
        } else if (frame % 3 == 0) {
            hear((uint32_t)tick, true, NULL);
        }
        others_advance(&others, 1.0 / 60);
        REQUIRE(other_is_in_sight(&others.items[0]));
        if (frame > 90) worst = MAX(worst, fabs((others.items[0].position.x - before) / STRIDE - 1));
        before = others.items[0].position.x;
    }
    ARRAY_FREE(others);
    return worst;
}

TEST(another_player_moves_evenly_through_jitter_and_loss_at_any_rate) {
    for (int rarity = 0; rarity <= POSE_RARITY_MAX; rarity++)
        ck_assert_double_lt(watch_walker((int[]){rarity, rarity, rarity}), 0.2);
}

TEST(a_change_of_rate_neither_stops_a_player_nor_makes_them_leap) {
    ck_assert_double_lt(watch_walker((int[]){0, 1, 2}), 0.35);
    ck_assert_double_lt(watch_walker((int[]){3, 2, 1}), 0.35);
}

TEST(a_teleport_is_not_drawn_as_a_glide) {
    others_receive_roster(&others, &(RosterMessage){7, "Bo"});
    EntityState before = walker_at(0, 0), after = walker_at(3 + ENTITY_CLOCK_LEAP, 0);
    hear(1, false, &before);
    hear(2, false, &after);
    others_advance(&others, 1.0 / 60);
    REQUIRE(others.items[0].position.x == after.position.x);
    ARRAY_FREE(others);
}

TEST(a_player_goes_out_of_sight_with_a_whole_list_or_after_missing_their_turns) {
    others_receive_roster(&others, &(RosterMessage){7, "Bo"});
    EntityState state = walker_at(0, 2);
    hear(1, true, &state);
    hear(1, false, NULL);
    REQUIRE(!other_is_in_sight(&others.items[0]));

    hear(2, true, &state);
    /* Ticks that brought nothing do not count, and one that brought several lists counts once. */
    for (uint32_t list = 0; list < 2 * 15; list++) hear(100 + list / 2, true, NULL);
    REQUIRE(other_is_in_sight(&others.items[0]));
    hear(200, true, NULL);
    REQUIRE(!other_is_in_sight(&others.items[0]));
    ARRAY_FREE(others);
}

TEST(players_are_found_in_whatever_order_they_come_and_go) {
    bool is_on[50] = {0};
    Random random = {4};
    for (int round = 0; round < 1000; round++) {
        RosterMessage roster = {(PlayerId)random_between(&random, 1, COUNT_OF(is_on) - 1), ""};
        is_on[roster.id] = random_unit(&random) < 0.6;
        roster.name[0] = is_on[roster.id] ? 'a' : 0;
        others_receive_roster(&others, &roster);
        size_t count = 0;
        for (PlayerId id = 0; id < COUNT_OF(is_on); count += is_on[id++])
            REQUIRE((others_find(&others, id) != NULL) == is_on[id]);
        REQUIRE(others.count == count);
    }
    ARRAY_FREE(others);
}
