#include "support/test_entities.h"

#include <malloc.h>
#include <sqlite3.h>

enum { EXPLORERS = 3, STOPS = 3 };

/* SQLite's cache of pages has a bound of its own. Under a sanitizer this heap is not in use, and the check
 * for leaks stands in. */
static int64_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd) - sqlite3_memory_used();
}

/* Each round sees only land that is new, and leaves edits, flowing water, items and creatures in it. */
static void explore_and_leave(TestGame *test, int round) {
    Game *game = test->game;
    Player *players[EXPLORERS];
    for (int i = 0; i < EXPLORERS; i++) players[i] = test_game_join(test, (char[]){(char)('A' + i), 0});
    for (int stop = 0; stop < STOPS * EXPLORERS; stop++) {
        BlockPos place = {{1000 * (round + 1), 0, 300 * stop}};
        test_move(test, players[stop % EXPLORERS], block_floor(place));
        place.x += 10;
        test_game_fill(test, place, place, test->water);
        place.x -= 20;
        drops_put(game, block_centre(place), test_stack(test, "base:dirt", 3));
        test_summon(test, "zoo:post", block_floor(place));
    }
    REQUIRE(world_loaded_count(game->world) > 100 && entities_count(game) >= EXPLORERS);
    while (game->players.count) game_leave(game, game->players.items[0]);
    RUN_UNTIL(test, 60, !world_loaded_count(game->world));
    test_game_run(test, TICKS_PER_SECOND);
    ARRAY_FREE(game->events);
    REQUIRE(!game->active.count && !entities_count(game));
}

TEST(memory_returns_to_where_it_was_after_players_explore_and_leave) {
    /* The first rounds bring tables, working memory and malloc's caches to their size. A leak shows in every
     * round, and the smallest allocation for each of a round's chunks would pass the slack. */
    enum { ROUNDS_MAX = 16, SLACK_BYTES = 24 << 10 };
    TestGame test = test_zoo_open(true);
    int64_t growth = INT64_MAX;
    for (int round = 0; round < ROUNDS_MAX && growth > SLACK_BYTES; round++) {
        int64_t before = heap_bytes();
        explore_and_leave(&test, round);
        growth = heap_bytes() - before;
    }
    ck_assert_int_le(growth, SLACK_BYTES);
    test_game_close(&test);
}
