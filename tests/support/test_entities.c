#include "support/test_entities.h"

#include "server/game/arrival.h"

void test_move(TestGame *test, Player *player, Vec3 feet) {
    arrival_near(player, feet);
    while (player->arrival.pending) test_game_run(test, 1);
    /* One sweep of the active land loads it, and the next wakes it. */
    test_game_run(test, TICKS_PER_SECOND / 2);
}

Stack test_stack(const TestGame *test, const char *item, int count) {
    Stack stack = {.count = (uint16_t)count};
    REQUIRE_OK(catalog_find(test->game->catalog, item, &stack.item, &error));
    return stack;
}

Entity *test_nearest(const TestGame *test, EntityKind kind, Vec3 point) {
    const Neighbours *near = parcels_near(test->game, kind, point, 100);
    REQUIRE(near->count > 0);
    Neighbour best = near->items[0];
    for (size_t i = 1; i < near->count; i++)
        if (near->items[i].distance < best.distance) best = near->items[i];
    return best.entity;
}
