#include "common/base/text.h"
#include "server/game/far/works.h"
#include "support/programs.h"
#include "support/test_game.h"

enum { ROOMY = 64 << 20, COMB_CHUNKS = 40 };

static const FarPos TILE = {-1, 0, 6};

typedef struct Watch {
    TestGame test;
    Works *works;
    bool has_arrived, is_behind;
    uint64_t version;
    size_t imprints, marks;
} Watch;

static void receive(void *context, Gathering *gathering) {
    Watch *watch = context;
    watch->has_arrived = true;
    watch->is_behind = gathering->is_behind;
    watch->version = gathering->version;
    watch->imprints = gathering->imprints.count;
    watch->marks = 0;
    for (size_t i = 0; i < gathering->imprints.count; i++) {
        watch->marks += gathering->imprints.items[i]->count;
        imprint_release(gathering->imprints.items[i]);
    }
    ARRAY_FREE(gathering->imprints);
}

static void note_change(void *works, ChunkPos pos) { works_note_change(works, pos); }

static void build_comb(Watch *watch, Cell cell) {
    for (int z = 0; z < CHUNK_EDGE; z += MARK_EDGE)
        test_game_fill(&watch->test, AT(-COMB_CHUNKS * CHUNK_EDGE, 0, z), AT(-1, 3, z), cell);
}

/* Each chunk of the comb has 64 marks. */
static void open_watch(Watch *watch, size_t budget_bytes) {
    *watch = (Watch){.test = test_game_open("world")};
    watch->works = works_create(watch->test.game->parts, budget_bytes, receive, watch);
    world_watch(watch->test.game->world, note_change, watch->works);
    build_comb(watch, watch->test.stone);
}

static void step(Watch *watch) {
    works_update(watch->works);
    test_game_run(&watch->test, 1);
}

static void gather(Watch *watch, uint64_t known_version) {
    watch->has_arrived = false;
    works_gather(watch->works, TILE, known_version);
    while (!watch->has_arrived) step(watch);
}

static void close_watch(Watch *watch) {
    world_watch(watch->test.game->world, NULL, NULL);
    works_destroy(watch->works);
    test_game_close(&watch->test);
}

TEST(builds_cost_nothing_until_somebody_looks_and_then_none_is_missed) {
    Watch watch;
    open_watch(&watch, ROOMY);
    ck_assert_uint_eq(works_bytes(watch.works), 0);
    works_hold(watch.works, TILE);
    gather(&watch, 0);
    REQUIRE(watch.imprints == COMB_CHUNKS && watch.marks == (size_t)COMB_CHUNKS * 64);
    gather(&watch, watch.version);
    ck_assert_uint_eq(watch.imprints, 0);
    test_game_fill(&watch.test, AT(-9, 100, 100), AT(-9, 110, 100), watch.test.stone);
    gather(&watch, watch.version);
    ck_assert_uint_eq(watch.imprints, COMB_CHUNKS + 1);
    close_watch(&watch);
}

TEST(imprints_beyond_the_budget_are_simpler_and_go_when_nobody_looks) {
    Watch watch;
    open_watch(&watch, 24 << 10);
    works_hold(watch.works, TILE);
    gather(&watch, 0);
    REQUIRE(watch.imprints == COMB_CHUNKS && watch.marks < (size_t)COMB_CHUNKS * 64 * 2 / 3);
    works_release(watch.works, TILE);
    step(&watch);
    ck_assert_uint_eq(works_bytes(watch.works), 0);
    build_comb(&watch, CELL_AIR);
    test_game_fill(&watch.test, AT(-9, 100, 100), AT(-9, 110, 100), watch.test.stone);
    works_hold(watch.works, TILE);
    gather(&watch, 0);
    ck_assert_uint_eq(watch.imprints, 1);
    close_watch(&watch);
}

static void require_builds_return_with(const char *table) {
    Watch watch;
    open_watch(&watch, ROOMY);
    step(&watch);
    char away[64], back[64];
    text_format(away, sizeof away, "ALTER TABLE %s RENAME TO away", table);
    text_format(back, sizeof back, "ALTER TABLE away RENAME TO %s", table);
    world_sql("world", away);
    works_hold(watch.works, TILE);
    gather(&watch, 0);
    REQUIRE(watch.is_behind && !watch.imprints);
    world_sql("world", back);
    gather(&watch, watch.version);
    REQUIRE(!watch.is_behind && watch.imprints == COMB_CHUNKS);
    close_watch(&watch);
}

TEST(builds_that_could_not_be_listed_are_found_later) { require_builds_return_with("old_changes"); }

TEST(builds_that_could_not_be_read_are_found_later) { require_builds_return_with("entities"); }

TEST(a_gathering_ends_though_chunks_change_faster_than_they_are_read) {
    Watch watch;
    open_watch(&watch, ROOMY);
    works_hold(watch.works, TILE);
    works_gather(watch.works, TILE, 0);
    for (int i = 0; i < 12 && !watch.has_arrived; i++) {
        test_game_fill(&watch.test, AT(-COMB_CHUNKS * CHUNK_EDGE, 9 + i, 0), AT(-1, 9 + i, 0),
                       watch.test.stone);
        step(&watch);
    }
    REQUIRE(watch.has_arrived && watch.imprints == COMB_CHUNKS);
    close_watch(&watch);
}
