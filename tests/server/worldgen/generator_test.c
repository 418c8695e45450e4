/* What holds for any recipe. base_land_test.c looks at the land of the base mod. */
#include "common/base/random.h"
#include "common/base/simd.h"
#include "common/base/thread.h"
#include "server/worldgen/generator.h"
#include "server/worldgen/noise.h"
#include "server/worldgen/survey_cache.h"
#include "support/box_world.h"
#include "support/test.h"

enum { ROCK = 1, SOIL, TURF, SAND, LAYER, SEA, ORE, HOT_ORE, TRUNK, CROWN, HERB, PAD, FUNGUS, KINDS };
enum { MILD, HOT, WET, DRY };

#define ANY \
    { -INFINITY, INFINITY }
#define BIOME(title, heats, humidities, shape, cover)                                                        \
    {                                                                                                        \
        title, {heats, humidities, ANY}, shape, cover, cover, SOIL, SAND, SOIL, SEA, {ROCK, LAYER, ROCK}, 3, \
            true                                                                                             \
    }
#define ABOVE(value) \
    { value, INFINITY }
#define BELOW(value) \
    { -INFINITY, value }
#define HABITAT(footing, coverage, density) \
    { EVERY_BIOME, {ANY, ANY, ANY}, footing, coverage, density }
#define TREE(shape, height, radius)                                                                       \
    {                                                                                                     \
        {TRUNK, TRUNK, TRUNK}, {TRUNK, TRUNK, TRUNK}, CROWN, CELL_AIR, shape, (height)-2, height, radius, \
            HABITAT(ON_LAND, 0.8, 0.0005)                                                                 \
    }

static Biome biomes[] = {[MILD] = BIOME("mild", ANY, ANY, RELIEF_HILLS, TURF),
                         [HOT] = BIOME("hot", ABOVE(60), ANY, RELIEF_DUNES, SAND),
                         [WET] = BIOME("wet", ANY, ABOVE(70), RELIEF_MARSH, TURF),
                         [DRY] = BIOME("dry", ANY, BELOW(30), RELIEF_MESAS, SAND)};
static Ore ores[] = {{ORE, 5.5, 9, {-100, -10}, EVERY_BIOME}, {HOT_ORE, 4, 1, {-200, -101}, 1U << HOT}};
static Plant plants[] = {{HERB, HABITAT(ON_LAND, 0.5, 0.3)},
                         {PAD, HABITAT(ON_WATER, 1, 0.1)},
                         {FUNGUS, HABITAT(ON_CAVE_FLOOR, 1, 0.05)}};
static Tree trees[] = {TREE(TREE_ROUND, 9, 5),  TREE(TREE_BRANCHING, 14, 7), TREE(TREE_SLENDER, 12, 2),
                       TREE(TREE_CONE, 24, 4),  TREE(TREE_WEEPING, 9, 4),    TREE(TREE_UMBRELLA, 9, 4),
                       TREE(TREE_PALM, 10, 4),  TREE(TREE_CACTUS, 7, 1),     TREE(TREE_BUSH, 3, 2),
                       TREE(TREE_FALLEN, 6, 1), TREE(TREE_BOULDER, 4, 2)};

#define ALL_OF(items) \
    { items, COUNT_OF(items), COUNT_OF(items) }
static const Recipe RECIPE = {{ROCK, SOIL, TURF, SEA}, ALL_OF(biomes), ALL_OF(ores), {0},
                              ALL_OF(trees),           ALL_OF(plants), {0}};
static const Generator LAND = {GENERATOR_DEFAULT, 1, &RECIPE, NULL, NULL};

static Cell cell_at(const Generator *generator, BlockPos block) {
    Chunk *chunk = generator_make(generator, block_chunk(block));
    Cell cell = chunk_get(chunk, block_local(block));
    chunk_destroy(chunk);
    return cell;
}

enum { PINNED = 480 };

#define PINNED_HASH 2939901720181351101U

static uint64_t hash_pinned_chunk(const Generator *generator, int number, bool seen[KINDS]) {
    int column = number / 6, far = column < 60 ? 0 : 31250000;
    Chunk *chunk = generator_make(
        generator, CHUNK(far + column % 8 * 13 - 50, number % 6 - 4, column / 8 * 11 - 40 - far));
    uint64_t hash = (uint64_t)number;
    for (int at = 0; at < CHUNK_CELLS; at++) {
        hash = random_mix(hash + chunk_cell(chunk, at));
        seen[chunk_cell(chunk, at)] = true;
    }
    chunk_destroy(chunk);
    return hash;
}

static void hash_backward(void *sum) {
    bool seen[KINDS];
    for (int number = PINNED; number-- > 0;) *(uint64_t *)sum += hash_pinned_chunk(&LAND, number, seen);
}

/* If this fails on purpose, raise GENERATOR_VERSION along with the hash. */
TEST(the_land_is_pinned_whatever_the_order_or_thread) {
    uint64_t forward = 0, backward = 0;
    bool seen[KINDS] = {0};
    Thread *thread = thread_start(hash_backward, &backward);
    for (int number = 0; number < PINNED; number++) forward += hash_pinned_chunk(&LAND, number, seen);
    thread_join(thread);
    for (int kind = 0; kind < KINDS; kind++) REQUIRE(seen[kind]);
    ck_assert_uint_eq(forward, backward);
    ck_assert_uint_eq(forward, PINNED_HASH);
}

TEST(the_land_is_the_same_on_the_portable_path_and_from_kept_surveys) {
    REQUIRE(simd_choose(SIMD_PORTABLE));
    Generator generator = LAND;
    generator.surveys = survey_cache_create();
    uint64_t hash = 0;
    bool seen[KINDS];
    for (int number = 0; number < PINNED; number++) hash += hash_pinned_chunk(&generator, number, seen);
    ck_assert_uint_eq(hash, PINNED_HASH);
    /* These all ask for one slot. */
    for (int i = 0; i < 9; i++) {
        int32_t x = (i / 3 - 1) * 22 * CHUNK_EDGE, z = (i % 3 - 1) * 22 * CHUNK_EDGE;
        ck_assert_int_eq(generator_surface(&generator, x, z), generator_surface(&LAND, x, z));
    }
    survey_cache_destroy(generator.surveys);
}

TEST(noise_over_columns_equals_noise_point_by_point_on_every_path) {
    enum { COUNT = 21, LAYERS = 12 };
    Random random = {7};
    for (int round = 0; round < 50; round++) {
        NoiseField field = {
            .wavelength = random_between(&random, 5, 200), .octaves = 3, .gain = 0.4F, .squash = 1.5};
        int32_t x[COUNT], y[LAYERS], z[COUNT];
        for (int i = 0; i < COUNT; i++)
            x[i] = (int32_t)random_next(&random), z[i] = (int32_t)random_next(&random);
        for (int i = 0; i < LAYERS; i++) y[i] = i ? y[i - 1] + random_between(&random, -3, 20) : -100;
        float values[LAYERS][COUNT], plain;
        simd_choose((SimdPath)(round % SIMD_PATHS));
        noise_solid_columns(1, &field, (NoisePoints){COUNT, x, y, z}, LAYERS, (float *)values);
        simd_choose(SIMD_PORTABLE);
        for (int i = 0; i < COUNT * LAYERS; i++) {
            noise_solid(1, &field, (NoisePoints){1, &x[i % COUNT], &y[i / COUNT], &z[i % COUNT]}, &plain);
            REQUIRE(values[i / COUNT][i % COUNT] == plain);
        }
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
        REQUIRE((counts[ORE] > 500) == (depth == 0) && counts[FUNGUS] > 50);
        REQUIRE(counts[CELL_AIR] + counts[ROCK] + counts[ORE] + counts[FUNGUS] == 64L * CHUNK_CELLS);
    }
}

TEST(an_ore_keeps_to_its_biomes) {
    int found = 0;
    for (int i = 0; i < 100; i++) {
        ChunkPos pos = CHUNK(i % 10 * 12, -5, i / 10 * 12);
        Chunk *chunk = generator_make(&LAND, pos);
        for (int at = 0; at < CHUNK_CELLS; at++) {
            if (chunk_cell(chunk, at) != HOT_ORE) continue;
            ck_assert_str_eq(generator_biome(&LAND, pos.x * 32 + at % 32, pos.z * 32 + at / 32 % 32), "hot");
            found++;
        }
        chunk_destroy(chunk);
    }
    REQUIRE(found > 20);
}

TEST(the_sky_holds_no_array) {
    Chunk *high = generator_make(&LAND, CHUNK(0, 30000000, 0));
    REQUIRE(!high->indices && high->palette[0] == CELL_AIR);
    chunk_destroy(high);
}

TEST(the_surface_is_the_same_by_patch_by_column_and_in_chunks) {
    Recipe barren = {.materials = RECIPE.materials, .biomes = RECIPE.biomes};
    Generator generator = {GENERATOR_DEFAULT, 5, &barren, NULL, NULL};
    int wet = 0, open_caves = 0;
    for (int i = 0; i < 300; i++) {
        ChunkPos column = CHUNK(i * 3 - 450, 7, i < 200 ? i - 100 : -31250000);
        int32_t heights[CHUNK_EDGE * CHUNK_EDGE];
        generator_surface_patch(&generator, column, heights);
        int at = i * 37 % (CHUNK_EDGE * CHUNK_EDGE);
        BlockPos above = AT(column.x * 32 + at % 32, heights[at], column.z * 32 + at / 32);
        REQUIRE(generator_surface(&generator, above.x, above.z) == above.y &&
                cell_at(&generator, above) == CELL_AIR);
        Cell top = cell_at(&generator, block_beside(above, FACE_BOTTOM));
        wet += top == SEA;
        open_caves += top == CELL_AIR;
    }
    REQUIRE(wet > 20 && open_caves < 10);
}

enum { EDGE = 6 * CHUNK_EDGE, AREA_BOTTOM = -2 };
static Cell area[EDGE][EDGE][EDGE];

static void generate_area(const Generator *generator, ChunkPos corner) {
    const ChunkBox box = {.max = {{5, 5, 5}}};
    FOR_BOX (ChunkPos, pos, box) {
        Chunk *chunk =
            generator_make(generator, CHUNK(corner.x + pos.x, AREA_BOTTOM + pos.y, corner.z + pos.z));
        for (int at = 0; at < CHUNK_CELLS; at++)
            area[pos.x * 32 + at % 32][pos.y * 32 + at / 1024][pos.z * 32 + at / 32 % 32] =
                chunk_cell(chunk, at);
        chunk_destroy(chunk);
    }
}

static Cell area_at(BlockPos at) { return area[at.x][at.y][at.z]; }

static const BlockBox AREA_INSIDE = {{{1, 1, 1}}, {{EDGE - 2, EDGE - 2, EDGE - 2}}};

TEST(water_is_held_in_and_plants_have_a_footing) {
    long counts[KINDS] = {0};
    for (int trial = 0; trial < 6; trial++) {
        generate_area(&LAND, CHUNK(trial * 17 - 50, 0, trial * 9 - 20));
        FOR_BOX (BlockPos, at, AREA_INSIDE) {
            Cell cell = area_at(at), below = area_at(block_beside(at, FACE_BOTTOM));
            counts[cell]++;
            for (int face = 0; cell == SEA && face < FACE_COUNT; face++)
                REQUIRE(area_at(block_beside(at, face)) != CELL_AIR ||
                        (face == FACE_TOP && at.y + AREA_BOTTOM * 32 == -1));
            if (cell == HERB) REQUIRE(below == TURF || below == SAND || below == TRUNK);
            if (cell == PAD) REQUIRE(below == SEA || below == TRUNK);
            if (cell == FUNGUS) REQUIRE(below == ROCK);
        }
    }
    REQUIRE(counts[SEA] > 10000 && counts[HERB] > 1000 && counts[PAD] > 50 && counts[FUNGUS] > 100);
}

TEST(pools_lie_still_in_lined_basins_at_their_depth) {
    Pool pools[] = {{SEA, LAYER, 2, {-200, -110}}};
    Recipe recipe = RECIPE;
    recipe.pools = (__typeof__(recipe.pools))ALL_OF(pools);
    int with_pool = 0;
    for (int i = 0; i < 300; i++) {
        ChunkPos pos = CHUNK(i % 10 * 3 - 31250000, -4 - i / 100, i / 10 % 10 * 3);
        Chunk *chunk = generator_make(&(Generator){GENERATOR_DEFAULT, 1, &recipe, NULL, NULL}, pos);
        bool has_pool = false;
        for (int at = 0; at < CHUNK_CELLS; at++) {
            BlockPos block = chunk_block(pos, cell_local(at));
            for (int face = 0; chunk_cell(chunk, at) == SEA && face < FACE_COUNT; face++) {
                BlockPos next = block_beside(block, face);
                REQUIRE(block.y <= -110 && chunk_pos_equal(block_chunk(next), pos));
                Cell wall = chunk_get(chunk, block_local(next));
                REQUIRE(face == FACE_TOP || wall == SEA || wall == LAYER || wall == HOT_ORE);
                has_pool = true;
            }
        }
        with_pool += has_pool;
        chunk_destroy(chunk);
    }
    ck_assert_int_ge(with_pool, 25);
}

/* A tree that one chunk drew and its neighbour did not would end flat at the border. So borders must cut
 * through crowns as often as any other plane does, and show their ends no more often. */
TEST(trees_of_every_shape_are_whole_across_chunk_borders) {
    for (size_t shape = 0; shape < COUNT_OF(trees); shape++) {
        Tree tree = trees[shape];
        tree.habitat.density = 0.025;
        tree.habitat.coverage = 1;
        Recipe recipe = {.materials = RECIPE.materials, .biomes = {biomes, 1, 1}, .trees = {&tree, 1, 1}};
        generate_area(&(Generator){GENERATOR_DEFAULT, 1, &recipe, NULL, NULL}, CHUNK(-3, 0, -3));
        double joined[2] = {0}, ended[2] = {0};
        FOR_BOX (BlockPos, at, AREA_INSIDE) {
            if (area_at(at) < TRUNK) continue;
            for (int face = 0; face < FACE_COUNT; face++) {
                bool border = (at.axis[face / 2] + face % 2) % CHUNK_EDGE == 0;
                if (face / 2 != 1) (area_at(block_beside(at, face)) >= TRUNK ? joined : ended)[border]++;
            }
        }
        ck_assert_msg(joined[1] > 20 && joined[1] / ended[1] > 0.6 * joined[0] / ended[0], "shape %zu",
                      shape);
    }
}

TEST(players_start_dry_even_where_no_place_is_fit) {
    Biome closed = biomes[MILD];
    closed.spawn = false;
    Recipe recipe = {.materials = RECIPE.materials, .biomes = {&closed, 1, 1}};
    Generator generator = {GENERATOR_DEFAULT, 0, &recipe, NULL, NULL};
    while (generator_surface(&generator, 0, 0) > 0) generator.seed++;
    BlockPos spawn = generator_find_spawn(&generator);
    REQUIRE(spawn.y > 0 && spawn.y == generator_surface(&generator, spawn.x, spawn.z));
}

TEST(the_flat_world_has_grass_at_minus_one) {
    Generator flat = {GENERATOR_FLAT, 9, &RECIPE, NULL, NULL};
    REQUIRE(block_equal(generator_find_spawn(&flat), AT(0, 0, 0)) &&
            generator_spawn_yaw(&flat, AT(0, 0, 0)) == 0);
    REQUIRE(cell_at(&flat, AT(-33, 0, 5)) == CELL_AIR && cell_at(&flat, AT(-33, -1, 5)) == TURF);
    REQUIRE(cell_at(&flat, AT(1000000000, -2, 5)) == SOIL && cell_at(&flat, AT(0, -1000000000, 0)) == ROCK);
    int32_t heights[CHUNK_EDGE * CHUNK_EDGE] = {[5] = 1};
    generator_surface_patch(&flat, CHUNK(3, 0, -4), heights);
    REQUIRE(heights[5] == 0 && generator_surface(&flat, 7, 7) == 0);
}
