#include "common/base/random.h"
#include "server/worldgen/coarse.h"
#include "server/worldgen/land_shapes.h"
#include "server/worldgen/survey_cache.h"
#include "support/box_world.h"
#include "support/test_mods.h"

static const Zone EVERYWHERE = {{-INFINITY, INFINITY}, {-INFINITY, INFINITY}, {-INFINITY, INFINITY}};

static void store_and_load(LandShapes *land) {
    Buffer bytes = {0};
    land_shapes_encode(land, &bytes);
    land_shapes_free(land);
    REQUIRE(!land_shapes_decode((Span){bytes.data, bytes.size - 1}, land));
    REQUIRE(land_shapes_decode(buffer_span(&bytes), land));
    buffer_free(&bytes);
}

enum { SIDE = 12, NONE = -1 };

static ChunkPos column_at(int index) {
    return CHUNK(index / SIDE - SIDE / 2, index % 3, index % SIDE - SIDE / 2);
}

static Relief relief_at(const LandShapes *land, int index) {
    const LandShape *shape = land_shapes_find(land, column_at(index));
    if (!shape) shape = &land->shapes.items[land->shapes.count - 1];
    return shape->recipe.biomes.count ? shape->recipe.biomes.items[0].relief : RELIEF_HILLS;
}

TEST(each_column_keeps_the_shape_under_which_it_was_first_explored) {
    Random random = {1};
    LandShapes land = {0};
    int plain[SIDE * SIDE], present = NONE;
    for (int i = 0; i < SIDE * SIDE; i++) plain[i] = NONE;
    for (int round = 0; round < 200; round++) {
        bool trims = round % 10 == 9;
        ARRAY(ChunkPos) explored = {0};
        for (int i = 0; i < SIDE * SIDE; i++) {
            if (trims && random_unit(&random) < 0.7) plain[i] = NONE;
            else if (plain[i] == NONE && random_unit(&random) < 0.2) plain[i] = present;
            for (int n = random_between(&random, 1, 2); plain[i] != NONE && n; n--)
                ARRAY_PUSH(explored, column_at(i));
        }
        if (trims) {
            land_shapes_keep_only(&land, explored.items, explored.count);
        } else {
            present = random_between(&random, 0, RELIEF_COUNT - 1);
            Recipe recipe = {.biomes = {&(Biome){.zone = EVERYWHERE, .relief = (Relief)present}, 1, 1}};
            land_shapes_move_on(&land, &recipe, explored.items, explored.count);
            REQUIRE(land_shapes_match(&land, &recipe));
        }
        store_and_load(&land);
        REQUIRE(land.shapes.count <= land.runs.count + 1);
        for (int i = 0; i < SIDE * SIDE; i++)
            ck_assert_int_eq(relief_at(&land, i), plain[i] == NONE ? present : plain[i]);
        ARRAY_FREE(explored);
    }
    land_shapes_free(&land);
}

TEST(plain_hills_change_the_shape_only_where_they_cover_a_relief) {
    Biome biomes[] = {
        {.zone = EVERYWHERE}, {.zone = EVERYWHERE, .relief = RELIEF_DUNES}, {.zone = EVERYWHERE}};
    biomes[1].zone.heat.min = 70;
    LandShapes land = {0};
    land_shapes_move_on(&land, &(Recipe){.biomes = {biomes + 1, 1, 1}}, NULL, 0);
    Recipe all = {.biomes = {biomes, 3, 3}};
    REQUIRE(!land_shapes_match(&land, &all));
    biomes[2].zone.heat.max = 60;
    REQUIRE(land_shapes_match(&land, &all));
    land_shapes_free(&land);
}

static bool make_the_same(const Generator *one, const Generator *other, ChunkPos pos) {
    Chunk *a = generator_make(one, pos), *b = generator_make(other, pos);
    bool same = true;
    for (int at = 0; same && at < CHUNK_CELLS; at++) same = chunk_cell(a, at) == chunk_cell(b, at);
    chunk_destroy(a);
    chunk_destroy(b);
    return same;
}

/* Every other column is explored, so each has trees and structures from across a seam. */
TEST(explored_columns_give_the_chunks_and_far_land_of_their_old_shape_and_others_those_of_the_new) {
    REQUIRE_OK(test_mods_load(NULL, &error));
    for (size_t i = 0; i < declared.recipe.structures.count; i++)
        declared.recipe.structures.items[i].rarity = 2;
    Recipe reshaped = declared.recipe;
    reshaped.biomes.items = mem_duplicate(reshaped.biomes.items, reshaped.biomes.count * sizeof(Biome));
    for (size_t i = 0; i < reshaped.biomes.count; i++) reshaped.biomes.items[i].relief = RELIEF_MARSH;
    const FarPos tile = {2, 0, 2};
    const ChunkBox box = {{{8, -1, 0}}, {{11, 3, 3}}};
    ARRAY(ChunkPos) explored = {0};
    FOR_BOX (ChunkPos, pos, box)
        if ((pos.x + pos.z) % 2) ARRAY_PUSH(explored, pos);
    LandShapes land = {0};
    land_shapes_move_on(&land, &declared.recipe, NULL, 0);
    land_shapes_move_on(&land, &reshaped, explored.items, explored.count);
    store_and_load(&land);
    const Generator pure[2] = {{.seed = 1, .recipe = &reshaped}, {.seed = 1, .recipe = &declared.recipe}};
    Generator mixed = {.seed = 1, .recipe = &reshaped, .surveys = survey_cache_create(), .shapes = &land};
    int differing = 0;
    FOR_BOX (ChunkPos, pos, box) {
        REQUIRE(make_the_same(&mixed, &pure[(pos.x + pos.z) % 2], pos));
        differing += !make_the_same(&pure[0], &pure[1], pos);
    }
    REQUIRE(differing > 16);

    static FarColumn far[3][FAR_COLUMNS];
    for (int i = 0; i < 3; i++) coarse_sample(i < 2 ? &pure[i] : &mixed, tile, far[i]);
    for (int i = 0; i < FAR_COLUMNS; i++)
        ck_assert_int_eq(far[2][i].spans[0].top,
                         far[(i % FAR_EDGE / 8 + i / FAR_EDGE / 8) % 2][i].spans[0].top);
    survey_cache_destroy(mixed.surveys);
    land_shapes_free(&land);
    ARRAY_FREE(explored);
    free(reshaped.biomes.items);
}
