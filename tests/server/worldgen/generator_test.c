#include "common/base/random.h"
#include "common/base/thread.h"
#include "server/worldgen/generator.h"
#include "server/worldgen/landscape.h"
#include "support/box_world.h"
#include "support/test.h"

enum { ROCK = 1, SOIL, TURF, SAND, GRAVEL, SNOW, SEA, ORE, TRUNK, CROWN, KINDS };

static const Recipe RECIPE = {{ROCK, SOIL, TURF, SAND, GRAVEL, SNOW, SEA},
                              {(Ore[]){{ORE, 5.5, 9, -100, -10}}, 1, 1},
                              {(Tree[]){{TRUNK, CROWN, TREE_ROUND, 6, 8, 5, 0, 500, 1},
                                        {TRUNK, CROWN, TREE_CONE, 9, 24, 3, 20, 500, 1}},
                               2, 2}};
static const Generator LAND = {GENERATOR_DEFAULT, 1, &RECIPE};

static Cell cell_at(const Generator *generator, BlockPos block) {
    Chunk *chunk = generator_make(generator, block_chunk(block));
    Cell cell = chunk_get(chunk, block_local(block));
    chunk_destroy(chunk);
    return cell;
}

enum { PINNED = 240 };

static uint64_t hash_pinned_chunk(int number) {
    int column = number / 6, far = column < 30 ? 0 : 31250000;
    Chunk *chunk =
        generator_make(&LAND, CHUNK(far + column % 6 * 7 - 20, number % 6 - 3, column / 6 * 5 - 12 - far));
    uint64_t hash = (uint64_t)number;
    for (int at = 0; at < CHUNK_CELLS; at++) hash = random_mix(hash + chunk_cell(chunk, at));
    chunk_destroy(chunk);
    return hash;
}

static void hash_backward(void *sum) {
    for (int number = PINNED; number-- > 0;) *(uint64_t *)sum += hash_pinned_chunk(number);
}

/* If this fails on purpose, raise GENERATOR_VERSION along with the hash. */
TEST(the_land_is_pinned_whatever_the_order_or_thread) {
    uint64_t forward = 0, backward = 0;
    Thread *thread = thread_start(hash_backward, &backward);
    for (int number = 0; number < PINNED; number++) forward += hash_pinned_chunk(number);
    thread_join(thread);
    ck_assert_uint_eq(forward, backward);
    ck_assert_uint_eq(forward, 8441916635000435719U);
}

TEST(every_seed_has_oceans_beaches_plains_hills_and_peaks_near_and_far) {
    for (int trial = 0; trial < 4; trial++) {
        int covers[COVER_SNOW + 1] = {0}, ocean = 0, plain = 0, hill = 0, far = trial < 3 ? 0 : 31250000;
        for (int i = 0; i < 1600; i++) {
            LandPatch patch;
            landscape_patch((uint64_t)trial, CHUNK(far + i % 40 * 4 - 80, 0, i / 40 * 4 - 80 - far), &patch);
            Column column = landscape_column(&patch, 0, 0);
            int rise = abs(landscape_column(&patch, 16, 0).height - column.height);
            covers[column.cover] += column.height >= 0;
            ocean += column.height < -15;
            plain += column.cover == COVER_TURF && rise <= 1;
            hill += column.cover == COVER_TURF && rise >= 5;
        }
        REQUIRE(ocean > 50 && plain > 50 && hill > 50);
        REQUIRE(covers[COVER_SAND] > 20 && covers[COVER_ROCK] > 10 && covers[COVER_SNOW] > 3);
    }
}

TEST(the_deep_has_caves_and_ores_only_where_declared) {
    static const int32_t DEPTHS[] = {-3, -30000000};
    for (size_t depth = 0; depth < COUNT_OF(DEPTHS); depth++) {
        long counts[KINDS] = {0};
        for (int i = 0; i < 64; i++) {
            Chunk *chunk = generator_make(&LAND, CHUNK(i % 8, DEPTHS[depth], i / 8));
            for (int at = 0; at < CHUNK_CELLS; at++) counts[chunk_cell(chunk, at)]++;
            chunk_destroy(chunk);
        }
        REQUIRE(counts[CELL_AIR] > counts[ROCK] / 200 && counts[CELL_AIR] < counts[ROCK] / 5);
        REQUIRE((counts[ORE] > 500) == (depth == 0));
        REQUIRE(counts[CELL_AIR] + counts[ROCK] + counts[ORE] == 64L * CHUNK_CELLS);
    }
}

TEST(the_sky_holds_no_array) {
    Chunk *high = generator_make(&LAND, CHUNK(0, 30000000, 0));
    REQUIRE(!high->indices && high->palette[0] == CELL_AIR);
    chunk_destroy(high);
}

enum { EDGE = 8 * CHUNK_EDGE };
static Cell area[EDGE][EDGE][EDGE];

static void generate_area(ChunkPos corner) {
    const ChunkBox box = {.max = {{7, 7, 7}}};
    FOR_BOX (ChunkPos, pos, box) {
        Chunk *chunk = generator_make(&LAND, CHUNK(corner.x + pos.x, pos.y, corner.z + pos.z));
        for (int at = 0; at < CHUNK_CELLS; at++)
            area[pos.x * 32 + at % 32][pos.z * 32 + at / 32 % 32][pos.y * 32 + at / 1024] =
                chunk_cell(chunk, at);
        chunk_destroy(chunk);
    }
}

TEST(trees_are_whole_across_chunk_borders) {
    generate_area(CHUNK(-4, 0, -4));
    int trees = 0, on_a_border = 0;
    for (int x = 1; x < EDGE - 1; x++)
        for (int z = 1; z < EDGE - 1; z++)
            for (int y = 1; y < EDGE - 1; y++) {
                if (area[x][z][y] != TRUNK) continue;
                REQUIRE(area[x][z][y - 1] == TRUNK || area[x][z][y - 1] == SOIL);
                if (area[x][z][y + 1] == TRUNK) continue;
                REQUIRE(area[x][z][y + 1] == CROWN && area[x - 1][z][y] && area[x + 1][z][y] &&
                        area[x][z - 1][y] && area[x][z + 1][y]);
                trees++;
                on_a_border += (x + 1) % 32 < 2 || (z + 1) % 32 < 2;
            }
    REQUIRE(trees > 100 && on_a_border > 10);
}

TEST(players_start_on_open_dry_grass) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        Generator generator = {GENERATOR_DEFAULT, seed * 7919, &RECIPE};
        BlockPos spawn = generator_find_spawn(&generator);
        REQUIRE(spawn.y > 0);
        ck_assert_int_eq(cell_at(&generator, block_beside(spawn, FACE_BOTTOM)), TURF);
        REQUIRE(cell_at(&generator, spawn) == CELL_AIR &&
                cell_at(&generator, block_beside(spawn, FACE_TOP)) == CELL_AIR);
    }
}

TEST(the_flat_world_has_grass_at_minus_one) {
    Generator flat = {GENERATOR_FLAT, 9, &RECIPE};
    REQUIRE(block_equal(generator_find_spawn(&flat), AT(0, 0, 0)));
    REQUIRE(cell_at(&flat, AT(-33, 0, 5)) == CELL_AIR && cell_at(&flat, AT(-33, -1, 5)) == TURF);
    REQUIRE(cell_at(&flat, AT(1000000000, -2, 5)) == SOIL && cell_at(&flat, AT(0, -1000000000, 0)) == ROCK);
}
