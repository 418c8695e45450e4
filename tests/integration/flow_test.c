#include "common/base/clock.h"
#include "support/programs.h"

static void await_block(Child *bot, int x, int y, int z, const char *name) {
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !text_same(block_seen(bot, x, y, z), name);) {
        REQUIRE(clock_seconds() < deadline);
        MUST(bot, "sleep 0.05");
    }
}

TEST(water_spreads_across_a_chunk_border_and_recedes_when_its_source_goes) {
    Host server = start_server(ARGS(FLAT, CREATIVE, "--set", "mobs=off"));
    Child bot = join(&server, "Ada");
    MUST(&bot, "place 1 0 5 base:water");
    await_block(&bot, -6, 0, 5, "base:water");
    ck_assert_str_eq(console(&server, "getblock -2 0 5"), "ok base:water");
    MUST(&bot, "place 1 0 5 base:stone");
    await_block(&bot, -6, 0, 5, "air");
    for (int x = -7; x < 1; x++) ck_assert_str_eq(block_seen(&bot, x, 0, 5), "air");
    leave(&bot);
    stop(&server.child);
}

TEST(flow_goes_on_after_a_kill_with_no_player_near) {
    Host server = start_server(ARGS(FLAT));
    CONSOLE_OK(&server, "setblock -1000000000 0 0 base:water");
    kill_now(&server.child);
    server = start_server(ARGS());
    double deadline = clock_seconds() + PATIENCE_SECONDS;
    while (!text_same(console(&server, "getblock -1000000002 0 -1"), "ok base:water"))
        REQUIRE(clock_seconds() < deadline);
    stop(&server.child);
}
