#include "common/base/clock.h"
#include "common/base/random.h"
#include "common/protocol/sky_codec.h"
#include "server/game/sky.h"
#include "server/storage/old_changes.h"
#include "support/programs.h"
#include "support/test_game.h"

enum { LEVELS = 3 };

typedef struct Likeness {
    Cell cells[LEVELS][CHUNK_CELLS];
    SkyHeights sky;
} Likeness;

static Likeness *likeness_of(TestGame *test) {
    Likeness *likeness = mem_alloc(sizeof *likeness);
    for (int level = 0; level < LEVELS; level++) {
        test_game_cell(test, AT(-1, (level - 1) * CHUNK_EDGE, 0));
        chunk_unpack(world_cells(test->game->world, CHUNK(-1, level - 1, 0)), likeness->cells[level]);
    }
    Sky *sky = world_sky(test->game->world);
    while (sky_is_scanning(sky, NULL)) test_game_settle(test);
    ChunkCodec codec = {0};
    Message heights = sky_message(sky, CHUNK(-1, 0, 0), WHOLE_CHUNK);
    REQUIRE(sky_decode(&codec, heights.sky.encoded, WHOLE_CHUNK, &likeness->sky));
    chunk_codec_free(&codec);
    return likeness;
}

static void build_at_random(TestGame *test, Random *random, int count) {
    Cell glass;
    REQUIRE_OK(registry_find(test->folder->registry, "base:glass", &glass, &error));
    const Cell cells[] = {CELL_AIR, CELL_AIR, test->stone, glass};
    while (count--) {
        BlockPos a = AT(random_between(random, -32, -1), random_between(random, -20, 50),
                        random_between(random, 0, 31));
        BlockPos b = count % 5 ? a : AT(MAX(a.x - 9, -32), a.y + 4, MIN(a.z + 9, 31));
        test_game_fill(test, a, b, cells[random_between(random, 0, 3)]);
    }
}

static int journal_rows(void) {
    return (int)json_value(world_sql("world", "SELECT count(*) FROM journal"), "$");
}

TEST(land_and_sky_are_rebuilt_the_same_after_their_history_is_forgotten) {
    static const char *const LOSSES[] = {"DELETE FROM chunks", "DELETE FROM sky",
                                         "DELETE FROM sky; UPDATE chunks SET checksum = 1", "SELECT 1"};
    Random random = {6};
    for (size_t round = 0; round < 2 * COUNT_OF(LOSSES); round++) {
        TestGame test = test_game_open("world");
        build_at_random(&test, &random, 150);
        Likeness *before = likeness_of(&test);
        test_game_close(&test);

        world_sql("world", "UPDATE journal SET unix_ms = 1 WHERE id < (SELECT max(id) FROM journal) - 20");
        Store *store;
        REQUIRE_OK(store = sqlite_store_open("world", STORE_WRITE, &error));
        REQUIRE_OK(store->compact(store, round % 2 ? clock_unix_ms() + 1 : 2, &error));
        store->close(store);
        ck_assert_int_eq(journal_rows(), round % 2 ? 1 : 21);
        world_sql("world", LOSSES[round / 2]);

        test = test_game_open("world");
        Likeness *after = likeness_of(&test);
        REQUIRE(!memcmp(before, after, sizeof *before));
        test_game_close(&test);
        free(before);
        free(after);
    }
}

TEST(play_forgets_expired_history_and_passes_a_row_from_the_future) {
    TestGame test = test_game_open("world");
    for (int x = 0; x < 200; x++) test_game_fill(&test, AT(x, 5, 0), AT(x, 5, 0), test.stone);
    test_game_close(&test);
    world_sql(
        "world",
        "UPDATE journal SET unix_ms = CASE id WHEN 3 THEN 1 << 50 ELSE unix_ms - 86400001 * 2 END WHERE id <= 150");

    Store *store;
    REQUIRE_OK(store = sqlite_store_open("world", STORE_WRITE, &error));
    for (int i = 0; i < 10; i++) {
        Batch batch = {.id = 1000 + i, .forget_before_ms = history_start_ms(2, clock_unix_ms())};
        REQUIRE_OK(store->commit(store, &batch, &error));
    }
    store->close(store);
    ck_assert_str_eq(world_sql("world", "SELECT min(id) || ' ' || count(*) FROM journal"), "151 50");
    ck_assert_str_eq(world_sql("world", "SELECT group_concat(length(data)) FROM old_changes"), "6,6,6,6,6");
}

TEST(bytes_that_are_not_old_changes_give_no_entries) {
    static const Span CASES[] = {{(const uint8_t *)"\0\0\0\0\1", 5},
                                 {(const uint8_t *)"\0\0\0\0\1\0\5\0\4\0\1\0", 12},
                                 {(const uint8_t *)"\0\0\0\x80\1\0", 6},
                                 {(const uint8_t *)"\0\0\0\0\xff\xff", 6}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        ChunkRecord record = {0};
        Journal journal = {0};
        buffer_append(&record.encoded, CASES[i].data, CASES[i].size);
        REQUIRE(!old_changes_expand(&record, &journal) && !journal.count);
        buffer_free(&record.encoded);
        journal_free(&journal);
    }
}

TEST(a_damaged_record_is_kept_aside_when_it_is_replaced) {
    for (int round = 0; round < 3; round++) {
        TestGame test = test_game_open("world");
        test_game_cell(&test, AT(1, 1, 1));
        Span bytes = {(const uint8_t *)"abc", 1 + (size_t)round};
        world_set_block_data(test.game->world, AT(1, 1, 1), BLOCK_DATA_SIGN, bytes);
        world_set_entities(test.game->world, CHUNK(0, 0, 0), bytes);
        test_game_close(&test);
        if (!round) world_sql("world", "UPDATE block_data SET data = 'x'; UPDATE entities SET data = 'y'");
    }
    ck_assert_str_eq(world_sql("world", "SELECT group_concat(what || ' ' || data) FROM damaged_records"),
                     "block_data x,entities y");
}
