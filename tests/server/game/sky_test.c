#include "common/base/random.h"
#include "common/protocol/sky_codec.h"
#include "server/game/nature/nature.h"
#include "server/game/sky.h"
#include "support/programs.h"
#include "support/test_game.h"

static Cell cell_named(const TestGame *test, const char *name) {
    Cell cell;
    REQUIRE_OK(registry_find(test->folder->registry, name, &cell, &error));
    return cell;
}

static void finish_scans(TestGame *test) {
    do test_game_settle(test);
    while (sky_is_scanning(world_sky(test->game->world), NULL));
}

static void receive(Message message, SkyHeights *heights) {
    ChunkCodec codec = {0};
    REQUIRE(sky_decode(&codec, message.sky.encoded, message.sky.area, heights));
    chunk_codec_free(&codec);
}

static SkyHeights heights_of(TestGame *test, ChunkPos column) {
    test_game_cell(test, chunk_origin(column));
    finish_scans(test);
    SkyHeights heights;
    receive(sky_message(world_sky(test->game->world), column, WHOLE_CHUNK), &heights);
    return heights;
}

static int32_t height_at(TestGame *test, int32_t x, int32_t z) {
    LocalPos local = block_local(AT(x, 0, z));
    return heights_of(test, block_chunk(AT(x, 0, z))).y[local.z * CHUNK_EDGE + local.x];
}

enum { PLAY_HEIGHT = 100 };

static const ChunkPos COLUMN = {{-1, 0, 0}};

static SkyHeights plain_scan(TestGame *test) {
    world_want_box(test->game->world, (BlockBox){AT(-1, -PLAY_HEIGHT - 1, 0), AT(-1, PLAY_HEIGHT, 0)});
    test_game_settle(test);
    SkyHeights heights;
    for (int place = 0; place < CHUNK_EDGE * CHUNK_EDGE; place++) {
        BlockPos block = AT(place % CHUNK_EDGE - CHUNK_EDGE, PLAY_HEIGHT, place / CHUNK_EDGE);
        for (;; block.y--) {
            const BlockType *type = view_block(world_view(test->game->world), block);
            if (block_closed_faces(type) & (1 << FACE_TOP | 1 << FACE_BOTTOM) ||
                (type->liquid && block.y == -1))
                break;
        }
        heights.y[place] = block.y + 1;
    }
    return heights;
}

static void edit_at_random(TestGame *test, Random *random) {
    Cell cells[] = {
        CELL_AIR, CELL_AIR, CELL_AIR, test->stone, test->stone, test->water, cell_named(test, "base:glass")};
    BlockPos corners[2];
    for (int i = 0; i < 2; i++)
        corners[i] = AT(random_between(random, -36, 3), random_between(random, -PLAY_HEIGHT, PLAY_HEIGHT),
                        random_between(random, -4, 35));
    int form = random_between(random, 0, 3);
    if (form == 0) corners[1].y = corners[0].y;
    if (form == 1) corners[1].y = PLAY_HEIGHT;
    test_game_fill(test, corners[0], corners[1], cells[random_between(random, 0, COUNT_OF(cells) - 1)]);
}

/* What is on the disk at this moment is what a kill would leave. */
static void copy_world(const char *from, const char *to) {
    char statement[128];
    REQUIRE_OK(folder_create(to, &error));
    text_format(statement, sizeof statement, "VACUUM INTO '%s/world.sqlite'", to);
    world_sql(from, statement);
}

TEST(sky_heights_equal_a_plain_scan_through_random_edits_restarts_and_kills) {
    Random random = {11};
    char folder[32] = "world", next[32];
    TestGame test = test_game_open(folder);
    for (int life = 0; life < 12; life++) {
        SkyHeights client = heights_of(&test, COLUMN), expected = plain_scan(&test);
        ck_assert_mem_eq(&client, &expected, sizeof client);
        for (int round = 0; round < 8; round++) {
            for (int edits = random_between(&random, 1, 4); edits; edits--) edit_at_random(&test, &random);
            finish_scans(&test);
            ChunkPos column;
            LocalBox area;
            for (Sky *sky = world_sky(test.game->world); sky_take_change(sky, &column, &area);)
                if (chunk_pos_equal(column, COLUMN)) receive(sky_message(sky, column, area), &client);
            expected = plain_scan(&test);
            ck_assert_mem_eq(&client, &expected, sizeof client);
        }
        if (life % 4 == 1) {
            /* Water that still flowed would keep its chunks loaded. */
            nature_destroy(test.game->nature);
            test.game->nature = nature_create(test.game);
            test_game_run(&test, 7 * TICKS_PER_SECOND);
            ck_assert_uint_eq(world_loaded_count(test.game->world), 0);
            continue;
        }
        edit_at_random(&test, &random);
        if (life % 2 == 0) {
            test_game_run(&test, 1);
            text_format(next, sizeof next, "killed-%d", life);
            copy_world(folder, next);
            text_copy(folder, sizeof folder, next);
        }
        test_game_close(&test);
        test = test_game_open(folder);
    }
    test_game_close(&test);
}

TEST(taking_away_a_roof_a_billion_blocks_up_loads_only_the_chunks_that_were_edited) {
    TestGame test = test_game_open("world");
    test_game_fill(&test, AT(5, 70000, 5), AT(5, 70000, 5), test.stone);
    test_game_fill(&test, AT(5, 1000000000, 5), AT(6, 1000000000, 5), test.stone);
    test_game_close(&test);

    test = test_game_open("world");
    ck_assert_int_eq(height_at(&test, 6, 5), 1000000001);
    test_game_fill(&test, AT(5, 1000000000, 5), AT(6, 1000000000, 5), CELL_AIR);
    ck_assert_int_eq(height_at(&test, 5, 5), 70001);
    ck_assert_int_eq(height_at(&test, 6, 5), 0);
    ck_assert_uint_le(world_loaded_count(test.game->world), 4);
    test_game_close(&test);
}

TEST(only_edited_columns_are_stored_and_a_damaged_or_outdated_one_is_worked_out_again) {
    static const char *const HARM[] = {"UPDATE sky SET data = x'0000'", "UPDATE sky SET rules = 1",
                                       "DELETE FROM sky"};
    TestGame test = test_game_open("world");
    test_game_fill(&test, AT(1, -200, 1), AT(1, -1, 1), CELL_AIR);
    REQUIRE(height_at(&test, 1, 1) == -200 && height_at(&test, 500, 1) == 0);
    test_game_close(&test);
    for (size_t i = 0; i < COUNT_OF(HARM); i++) {
        ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM sky"), "1");
        world_sql("world", HARM[i]);
        test = test_game_open("world");
        REQUIRE(height_at(&test, 1, 1) == -200 && height_at(&test, 2, 1) == 0);
        test_game_close(&test);
    }
}

TEST(the_sea_counts_as_a_height_also_after_a_roof_over_it_is_taken_away) {
    Host server = start_server(ARGS("--seed", "1"));
    stop(&server.child);
    TestGame test = test_game_open("world");
    BlockPos sea = AT(0, -1, 0);
    while (strcmp(generator_biome(&test.folder->generator, sea.x, 0), "base:ocean") != 0 ||
           test_game_cell(&test, sea) != test.water || test_game_cell(&test, AT(sea.x, -3, 0)) != test.water)
        REQUIRE((sea.x += 50) < 100000);
    ck_assert_int_eq(height_at(&test, sea.x, 0), 0);
    test_game_fill(&test, AT(sea.x, 20, 0), AT(sea.x, 20, 0), test.stone);
    ck_assert_int_eq(height_at(&test, sea.x, 0), 21);
    test_game_fill(&test, AT(sea.x, 20, 0), AT(sea.x, 20, 0), CELL_AIR);
    ck_assert_int_eq(height_at(&test, sea.x, 0), 0);
    test_game_close(&test);
}

TEST(land_that_only_a_client_holds_shrinks_and_comes_back_whole) {
    TestGame test = test_game_open("world");
    World *world = test.game->world;
    /* Water counts only at the generator's surface, so that must be remembered too. */
    test_game_fill(&test, AT(5, -3, 5), AT(5, -1, 5), test.water);
    test_game_fill(&test, AT(5, 9, 5), AT(6, 9, 5), test.stone);
    world_hold(world, CHUNK(0, 0, 0));
    ChunkPos column;
    LocalBox area;
    for (int second = 0; second < 20; second++) {
        while (sky_take_change(world_sky(world), &column, &area)) continue;
        test_game_run(&test, TICKS_PER_SECOND);
    }
    ck_assert_uint_eq(world_loaded_count(world), 1);
    ck_assert_int_eq(view_cell(world_view(world), AT(6, 9, 5)), test.stone);
    test_game_fill(&test, AT(5, 9, 5), AT(5, 9, 5), CELL_AIR);
    REQUIRE(height_at(&test, 5, 5) == 0 && height_at(&test, 6, 5) == 10);
    world_release(world, CHUNK(0, 0, 0));
    test_game_run(&test, 9 * TICKS_PER_SECOND);
    ck_assert_uint_eq(world_loaded_count(world), 0);
    test_game_close(&test);
}

static bool find_store_away(Store *store, ChunkPos column, int64_t rules, StoredColumn *stored,
                            Error *error) {
    (void)store;
    *stored = (StoredColumn){.sky = {.column = column, .rules = rules}, .is_out_of_reach = true};
    return FAIL(error, "it is away");
}

TEST(a_column_that_is_asked_for_in_an_outage_gets_its_true_heights_afterwards) {
    TestGame test = test_game_open("world");
    test_game_fill(&test, AT(5000, 40, 0), AT(5000, 40, 0), test.stone);
    test_game_close(&test);

    test = test_game_open("world");
    Store *store = test.folder->store, whole = *store;
    test_game_settle(&test);
    store->read_column = find_store_away;
    ChunkPos pos = block_chunk(AT(5000, 40, 0));
    SkyEntry *column = sky_hold(world_sky(test.game->world), pos);
    world_want(test.game->world, pos, true);
    test_game_settle(&test);
    REQUIRE(world_want(test.game->world, pos, true) == PRESENCE_UNREADABLE && !sky_is_ready(column));

    store->read_column = whole.read_column;
    test_game_run(&test, 7 * TICKS_PER_SECOND);
    test_game_settle(&test);
    REQUIRE(sky_is_ready(column));
    ck_assert_int_eq(height_at(&test, 5000, 0), 41);
    sky_release(column);
    test_game_close(&test);
}
