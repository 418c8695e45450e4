#include "server/worldgen/generator.h"
#include "support/test_mods.h"

#define LEGEND "legend = { G = 'base:gold_block', B = 'base:bricks' }"

enum { PLOTS = 8, STOREYS = 7 };

typedef struct Land {
    Generator generator;
    Chunk *chunks[PLOTS][PLOTS][STOREYS];
    ChunkPos corner;
} Land;

static Land land;

/* Around the spawn point of a seed, which is on dry land, and from y = -32 up. */
static void make_land(const char *source) {
    REQUIRE_OK(test_mods_load("", &error));
    land.generator = (Generator){GENERATOR_DEFAULT, 1, &declared.recipe, NULL, NULL};
    ChunkPos spawn = block_chunk(generator_find_spawn(&land.generator));
    land.corner = (ChunkPos){{spawn.x - PLOTS / 2, -1, spawn.z - PLOTS / 2}};
    REQUIRE_OK(test_mods_load(source, &error));
}

static const char *name_at(BlockPos block) {
    ChunkPos pos = block_chunk(block);
    Chunk **chunk = &land.chunks[pos.x - land.corner.x][pos.z - land.corner.z][pos.y - land.corner.y];
    if (!*chunk) *chunk = generator_make(&land.generator, pos);
    return registry_block(declared.registry, chunk_get(*chunk, block_local(block)))->name;
}

static bool is(int x, int y, int z, const char *name) {
    return !strcmp(name_at((BlockPos){{x, y, z}}), name);
}

typedef ARRAY(BlockPos) Places;

/* Finds the gold blocks near the surface. */
static Places find_markers(void) {
    Places found = {0};
    for (int plot = 0; plot < PLOTS * PLOTS; plot++) {
        ChunkPos column = {{land.corner.x + plot % PLOTS, 0, land.corner.z + plot / PLOTS}};
        int32_t heights[CHUNK_EDGE * CHUNK_EDGE];
        generator_surface_patch(&land.generator, column, heights);
        for (int i = 0; i < CHUNK_EDGE * CHUNK_EDGE; i++)
            for (int y = heights[i] - 4; y <= heights[i] + 4; y++) {
                BlockPos at = {
                    {column.x * CHUNK_EDGE + i % CHUNK_EDGE, y, column.z * CHUNK_EDGE + i / CHUNK_EDGE}};
                if (is(at.x, at.y, at.z, "base:gold_block")) ARRAY_PUSH(found, at);
            }
    }
    return found;
}

TEST(a_tower_is_whole_across_chunks_stands_on_the_ground_and_keeps_trees_back) {
    make_land("local layers = { { 'BBB', 'BBB', 'BBB' }, { 'BBB', 'BGB', 'BBB' } }\n"
              "for y = 3, 24 do layers[y] = { 'BBB', 'B.B', 'BBB' } end\n"
              "hewn.structure { name = 'tower', rarity = 1, layers = layers, " LEGEND " }");
    Places towers = find_markers();
    int split = 0;
    for (const BlockPos *at = towers.items; at < towers.items + towers.count; at++) {
        split += floor_div(at->y, CHUNK_EDGE) != floor_div(at->y + 22, CHUNK_EDGE);
        for (int y = at->y + 1; y <= at->y + 22; y++) REQUIRE(is(at->x, y, at->z, "air"));
        for (int corner = 0; corner < 4; corner++) {
            int x = at->x + corner % 2 * 2 - 1, z = at->z + corner / 2 * 2 - 1;
            for (int y = MIN(generator_surface(&land.generator, x, z), at->y - 1); y <= at->y + 22; y++)
                REQUIRE(is(x, y, z, "base:bricks"));
            REQUIRE(is(x, at->y + 23, z, "air"));
        }
    }
    REQUIRE(towers.count >= 10 && split >= 3);
    ARRAY_FREE(towers);
}

TEST(biomes_rarity_and_sink_decide_where_one_stands) {
    make_land(
        "hewn.biome { name = 'low', y_max = 20 }\n"
        "hewn.structure { name = 'mark', biomes = 'low', rarity = 2, sink = 3, layers = { { 'G' } }, " LEGEND
        " }\n"
        "hewn.structure { name = 'rare', rarity = 1e6, layers = { { 'G' } }, " LEGEND " }");
    Places marks = find_markers();
    for (const BlockPos *at = marks.items; at < marks.items + marks.count; at++) {
        ck_assert_str_eq(generator_biome(&land.generator, at->x, at->z), "gems:low");
        ck_assert_int_eq(at->y, generator_surface(&land.generator, at->x, at->z) - 3);
    }
    REQUIRE(marks.count >= 3 && marks.count < PLOTS * PLOTS / 2);
    ARRAY_FREE(marks);
}

static const char *drawn(const Blueprint *blueprint, int x, int y, int z) {
    static CellName name;
    name = registry_cell_name(declared.registry, blueprint->cells[blueprint_index(blueprint, x, y, z)]);
    return name.text;
}

TEST(each_block_turns_with_its_structure) {
    REQUIRE_OK(test_mods_load(
        "for _, name in ipairs(hewn.names 'block') do\n"
        "  if hewn.definition(name).shape ~= 'door' and hewn.definition(name).shape ~= 'bed' then\n"
        "    hewn.structure { name = name:sub(6), layers = { { 'X' } }, legend = { X = name } } end end\n"
        "hewn.block { name = 'gate', texture = 'log.png', shape = 'door' }\n"
        "hewn.block { name = 'cot', texture = 'log.png', shape = 'bed' }\n"
        "hewn.structure { name = 'hut', layers = { { 'DLT', 'CC ' }, { 'D  ', '   ' } },\n"
        "  legend = { D = 'gate[west,open]', L = 'base:log[x]', T = 'base:torch[west]', C = 'cot[west]' } }",
        &error));
    const Structure *hut = &declared.recipe.structures.items[declared.recipe.structures.count - 1];
    const Blueprint *east = &hut->turned[1];
    REQUIRE(east->size[0] == 2 && east->size[2] == 3);
    ck_assert_str_eq(drawn(east, 1, 0, 0), "gems:gate[north,open]");
    ck_assert_str_eq(drawn(east, 1, 1, 0), "gems:gate[north,upper,open]");
    ck_assert_str_eq(drawn(east, 1, 0, 1), "base:log[z]");
    ck_assert_str_eq(drawn(east, 1, 0, 2), "base:torch[north]");
    ck_assert_str_eq(drawn(east, 0, 0, 0), "gems:cot[north,head]");
    ck_assert_str_eq(drawn(east, 0, 0, 1), "gems:cot");
    for (const Structure *one = declared.recipe.structures.items; one < hut; one++)
        for (int turn = 1; turn < FACING_COUNT; turn++) {
            if (block_takes_links(registry_block(declared.registry, one->turned[0].cells[1]))) continue;
            ShapeBoxes first =
                block_boxes(registry_block(declared.registry, one->turned[0].cells[1]), 0, BOXES_DRAWN);
            ShapeBoxes wanted = shape_turned(&first, turn),
                       got = block_boxes(registry_block(declared.registry, one->turned[turn].cells[1]), 0,
                                         BOXES_DRAWN);
            ck_assert_msg(!memcmp(got.boxes, wanted.boxes, (size_t)wanted.count * sizeof(ShapeBox)), "%s",
                          one->name);
        }
}

TEST(a_mistake_in_a_structure_is_named_with_its_row) {
    static const char *const CASES[][2] = {
        {"layers = { { 'GG',\n 'G' } }",
         ":2: structure \"a\" needs as many characters in \"layers[1][2]\" as in the first, 2, and has 1"},
        {"layers = { { 'G' },\n { 'G', 'G' } }", ":2: structure \"a\" needs as many rows in \"layers[2]\""},
        {"layers = { { 'G' },\n\n { 'X' }, { 'X' } }",
         ":3: structure \"a\" has 'X' in \"layers[2][1]\", which its legend lacks"},
        {"layers = { { ('G'):rep(25) } }", "1 to 24 characters"},
        {"layers = { 'GG' }", "a list of rows"},
        {"layers = {}", "1 to 24 layers"},
        {"layers = { { '\u2588' } }", "plain ASCII"},
        {"layers = { { 'X' } }, legend = { XX = 'base:stone' }", "single ASCII characters"},
        {"layers = { { 'X' } }, legend = { X = 'base:ston' }", "did you mean \"base:stone\"?"},
        {"layers = { { 'D' } }, legend = { D = 'base:bed' }", "no room for the other half"},
        {"layers = { { 'G' } }, rarity = 0.1", "\"rarity\" between 1 and"},
        {"layers = { { 'G' } } } hewn.structure { name = 'a', legend = {}, layers = { { '.' } }",
         "defined twice"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char source[256];
        text_format(source, sizeof source, "hewn.structure { name = 'a', " LEGEND ", %s }", CASES[i][0]);
        test_write("mods/gems/init.lua", source);
        EXPECT_PROBLEMS(CASES[i][1]);
    }
}
