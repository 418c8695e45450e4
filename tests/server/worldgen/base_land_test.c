/* The land that mods/base makes. */
#include "server/worldgen/generator.h"
#include "server/worldgen/patch.h"
#include "support/box_world.h"
#include "support/test_mods.h"

static Generator land_of(uint64_t seed) {
    if (!declared.registry) REQUIRE_OK(test_mods_load(NULL, &error));
    return (Generator){GENERATOR_DEFAULT, seed, &declared.recipe, NULL, NULL};
}

static const BlockType *block_of(const Generator *generator, BlockPos block) {
    Chunk *chunk = generator_make(generator, block_chunk(block));
    Cell cell = chunk_get(chunk, block_local(block));
    chunk_destroy(chunk);
    return registry_block(declared.registry, cell);
}

static LandSample sample(const Generator *generator, int32_t x, int32_t z) {
    LandSample land;
    landscape_sample(generator->seed, &declared.recipe, 1, &x, &z, &land);
    return land;
}

static const char *biome_name(int biome) { return declared.recipe.biomes.items[biome].name; }

/* Counts the places of a coarse grid where the biome's own ground is really on top. */
static int count_biome(const Generator *generator, BlockPos centre, const char *biome, const char *top) {
    enum { RADIUS = 4000, STEP = 64, ENOUGH = 5 };
    int count = 0;
    for (int dz = -RADIUS; dz <= RADIUS; dz += STEP)
        for (int dx = -RADIUS; dx <= RADIUS && count < ENOUGH; dx += STEP) {
            int32_t x = centre.x + dx, z = centre.z + dz;
            LandSample land = sample(generator, x, z);
            if (hypot(dx, dz) > RADIUS ||
                strcmp(biome_name(climate_biome(&declared.recipe, landscape_climate(&land))), biome) != 0)
                continue;
            count +=
                !strcmp(generator_biome(generator, x, z), biome) &&
                !strcmp(block_of(generator, AT(x, generator_surface(generator, x, z) - 1, z))->name, top);
        }
    return count;
}

TEST(three_seeds_have_all_eight_biomes_within_4000_blocks_of_the_spawn) {
    static const char *const BIOMES[][2] = {
        {"base:plains", "base:grass"},      {"base:forest", "base:forest_grass"},
        {"base:taiga", "base:taiga_grass"}, {"base:desert", "base:sand"},
        {"base:swamp", "base:swamp_grass"}, {"base:snowy_peaks", "base:snow"},
        {"base:beach", "base:sand"},        {"base:ocean", "base:water"}};
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Generator generator = land_of(seed);
        BlockPos centre = seed <= 3 ? generator_find_spawn(&generator) : AT(1000000000, 0, -1000000000);
        for (size_t i = 0; i < COUNT_OF(BIOMES); i++)
            ck_assert_msg(count_biome(&generator, centre, BIOMES[i][0], BIOMES[i][1]) >= 5,
                          "seed %d lacks %s", (int)seed, BIOMES[i][0]);
    }
}

/* Away from cliffs, the ground at a border is as smooth as anywhere, and the covers interlock. */
TEST(biomes_blend_in_height_and_cover) {
    Generator generator = land_of(2);
    int borders = 0, reshaped = 0, steps = 0, interlocked = 0;
    for (int i = 0; i < 3600; i++) {
        LandPatch patch;
        patch_survey(&patch, &generator, CHUNK(i % 60 * 3 - 90, 0, i / 60 * 3 - 90));
        Column row[CHUNK_EDGE];
        for (int x = 0; x < CHUNK_EDGE; x++) row[x] = patch_column(&patch, x, 0);
        for (int x = 2; x < CHUNK_EDGE; x++) {
            if (row[x].biome == row[x - 1].biome || row[x].height > 30 || fabsf(row[x].land.cliff) < 12)
                continue;
            borders++;
            interlocked += row[x].biome == row[x - 2].biome;
            if (declared.recipe.biomes.items[row[x].biome].relief ==
                declared.recipe.biomes.items[row[x - 1].biome].relief)
                continue;
            reshaped++;
            steps += abs(row[x].height - row[x - 1].height) > 2;
        }
    }
    REQUIRE(reshaped > 200 && steps < reshaped / 50);
    REQUIRE(interlocked > borders / 5);
}

TEST(trees_stray_over_borders_but_not_onto_foreign_soil) {
    Generator generator = land_of(1);
    Cell pine, cactus;
    REQUIRE_OK(registry_find(declared.registry, "base:pine_log", &pine, &error));
    REQUIRE_OK(registry_find(declared.registry, "base:cactus", &cactus, &error));
    int at_home = 0, strays = 0, cacti = 0;
    for (int i = 0; i < 900; i++) {
        LandPatch patch;
        ChunkPos pos = CHUNK(i % 30 * 5 - 75, 0, i / 30 * 5 - 75);
        patch_survey(&patch, &generator, pos);
        Chunk *chunk = generator_make(&generator, pos);
        for (int at = 0; at < CHUNK_EDGE * CHUNK_EDGE; at++) {
            int x = at % CHUNK_EDGE, z = at / CHUNK_EDGE, y = patch_height(&patch, x, z);
            Cell cell = y >= 0 && y < CHUNK_EDGE ? chunk_cell(chunk, cell_index(x, y, z)) : CELL_AIR;
            if (cell != pine && cell != cactus) continue;
            const Biome *biome = &declared.recipe.biomes.items[patch_column(&patch, x, z).biome];
            cacti += cell == cactus;
            if (cell == cactus) REQUIRE(biome->soil != declared.recipe.materials.soil);
            else at_home += !strcmp(biome->name, "base:taiga");
            strays += cell == pine && !strcmp(biome->name, "base:forest");
        }
        chunk_destroy(chunk);
    }
    REQUIRE(cacti > 10 && strays > 0 && strays < at_home / 5);
}

enum { MAP_EDGE = 1024, MAP_STEP = 4, MAP_CELLS = MAP_EDGE * MAP_EDGE };
typedef enum Mark { DRY, SHALLOWS, RIVER, SEA, REACHED } Mark;

static void map_waters(const Generator *generator, uint8_t *map) {
    enum { RUN = 128 };
    for (int first = 0; first < MAP_CELLS; first += RUN) {
        int32_t x[RUN], z[RUN];
        LandSample land[RUN];
        for (int i = 0; i < RUN; i++) {
            x[i] = (first + i) % MAP_EDGE * MAP_STEP;
            z[i] = (first + i) / MAP_EDGE * MAP_STEP;
        }
        landscape_sample(generator->seed, &declared.recipe, RUN, x, z, land);
        for (int i = 0; i < RUN; i++) {
            float level = land[i].climate.level;
            bool inland = land[i].river < 4 && level > 4;
            map[first + i] = landscape_height(&land[i]) >= 0 ? DRY
                             : level < -10                   ? SEA
                             : inland                        ? RIVER
                                                             : SHALLOWS;
        }
    }
}

TEST(a_boat_on_a_river_reaches_the_sea) {
    static uint8_t map[MAP_CELLS];
    static int queue[MAP_CELLS];
    Generator generator = land_of(3);
    map_waters(&generator, map);
    int count = 0, rivers = 0, reached = 0;
    for (int at = 0; at < MAP_CELLS; at++) {
        rivers += map[at] == RIVER;
        if (map[at] == SEA) queue[count++] = at;
    }
    for (int next = 0; next < count; next++)
        for (int side = 0; side < 9; side++) {
            int x = queue[next] % MAP_EDGE + side % 3 - 1, z = queue[next] / MAP_EDGE + side / 3 - 1;
            int at = z * MAP_EDGE + x;
            if (x < 0 || x >= MAP_EDGE || z < 0 || z >= MAP_EDGE || (map[at] != SHALLOWS && map[at] != RIVER))
                continue;
            reached += map[at] == RIVER;
            map[at] = REACHED;
            queue[count++] = at;
        }
    /* The rest leave the map first, or close in a ring. */
    ck_assert_msg(rivers > 2000 && reached > rivers * 3 / 4, "%d of %d", reached, rivers);
}

TEST(cliffs_are_sheer_and_show_layers_of_rock) {
    Generator generator = land_of(1);
    int cliffs = 0, layered = 0;
    for (int i = 0; i < 1600; i++) {
        LandPatch patch;
        patch_survey(&patch, &generator, CHUNK(i % 40 - 20, 0, i / 40 - 20));
        for (int x = 0; x < CHUNK_EDGE; x++) {
            Column column = patch_column(&patch, x, 0);
            if (column.height - column.foot < 7 || column.land.base > 30) continue;
            BlockPos low = AT(patch.origin.x + x, column.foot, patch.origin.z), high = low;
            high.y += 4;
            cliffs++;
            layered += block_of(&generator, low) != block_of(&generator, high);
        }
    }
    REQUIRE(cliffs > 20 && layered > cliffs / 4);
}

enum { CAVE_CHUNKS = 6, CAVE_EDGE = CAVE_CHUNKS * CHUNK_EDGE, CAVE_BOTTOM = -2, DEEP = 30 };

/* Counts the cells of air, DEEP or more below the surface, that air joins to the sky. */
static int count_deep_air(const Generator *generator, ChunkPos corner) {
    static bool open[CAVE_EDGE][CAVE_EDGE][CAVE_EDGE];
    static int32_t heights[CAVE_CHUNKS][CAVE_CHUNKS][CHUNK_EDGE * CHUNK_EDGE];
    const ChunkBox box = {.max = {{CAVE_CHUNKS - 1, CAVE_CHUNKS - 1, CAVE_CHUNKS - 1}}};
    FOR_BOX (ChunkPos, at, box) {
        ChunkPos pos = CHUNK(corner.x + at.x, CAVE_BOTTOM + at.y, corner.z + at.z);
        generator_surface_patch(generator, pos, heights[at.x][at.z]);
        Chunk *chunk = generator_make(generator, pos);
        for (int i = 0; i < CHUNK_CELLS; i++)
            open[at.y * 32 + i / 1024][at.z * 32 + i / 32 % 32][at.x * 32 + i % 32] =
                chunk_cell(chunk, i) == CELL_AIR;
        chunk_destroy(chunk);
    }
    ARRAY(LocalPos) stack = {0};
    ARRAY_PUSH(stack, (LocalPos){{0, CAVE_EDGE - 1, 0}});
    int deep = 0;
    while (stack.count) {
        LocalPos at = stack.items[--stack.count];
        deep += at.y + CAVE_BOTTOM * 32 <= heights[at.x / 32][at.z / 32][at.z % 32 * 32 + at.x % 32] - DEEP;
        for (int face = 0; face < FACE_COUNT; face++) {
            LocalPos next = at;
            next.axis[face / 2] += face % 2 ? 1 : -1;
            if (next.axis[face / 2] >= CAVE_EDGE || !open[next.y][next.z][next.x]) continue;
            open[next.y][next.z][next.x] = false;
            ARRAY_PUSH(stack, next);
        }
    }
    ARRAY_FREE(stack);
    return deep;
}

TEST(caves_lead_from_the_surface_into_the_deep) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Generator generator = land_of(seed);
        ChunkPos spawn = block_chunk(generator_find_spawn(&generator));
        int deep = 0;
        for (int i = 0; i < 4 && deep < 5000; i++)
            deep += count_deep_air(&generator,
                                   CHUNK(spawn.x - i % 2 * CAVE_CHUNKS, 0, spawn.z - i / 2 * CAVE_CHUNKS));
        ck_assert_int_ge(deep, 5000);
    }
}

TEST(each_seed_keeps_its_spawn_point) {
    static const struct {
        BlockPos block;
        double yaw;
    } SPAWNS[] = {
        {{{288, 52, 72}}, 225}, {{{528, 16, -720}}, 270}, {{{552, 9, 312}}, 67.5}, {{{-264, 54, 240}}, 315}};
    for (size_t i = 0; i < COUNT_OF(SPAWNS); i++) {
        Generator generator = land_of(i + 1);
        REQUIRE(block_equal(generator_find_spawn(&generator), SPAWNS[i].block));
        ck_assert_double_eq(generator_spawn_yaw(&generator, SPAWNS[i].block), SPAWNS[i].yaw);
    }
}

TEST(players_start_on_dry_turf_with_a_clear_view) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        Generator generator = land_of(seed * 7919);
        BlockPos spawn = generator_find_spawn(&generator);
        REQUIRE(spawn.y > 0 && spawn.y == generator_surface(&generator, spawn.x, spawn.z));
        const BlockType *ground = block_of(&generator, block_beside(spawn, FACE_BOTTOM));
        REQUIRE(block_is_opaque(ground) && ground->sound == SOUND_GRASS);
        REQUIRE(block_of(&generator, spawn)->draw == DRAW_NONE);

        Vec3 eye = block_centre(block_beside(spawn, FACE_TOP));
        Vec3 ahead = view_direction(generator_spawn_yaw(&generator, spawn), 0);
        for (int distance = 0; distance <= 40; distance++)
            REQUIRE(block_of(&generator, block_at(vec3_add(eye, vec3_scale(ahead, distance))))->draw ==
                    DRAW_NONE);
    }
}
