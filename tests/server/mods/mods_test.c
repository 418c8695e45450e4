#include "server/worldgen/generator.h"
#include "support/test_mods.h"

TEST(the_base_mod_defines_the_blocks_and_the_land) {
    static const char *const NAMES[] = {
        "base:stone",     "base:dirt",  "base:grass",     "base:sand",    "base:log",      "base:leaves",
        "base:planks",    "base:glass", "base:water",     "base:torch",   "base:red_lamp", "base:green_lamp",
        "base:blue_lamp", "base:chest", "base:workbench", "base:furnace", "base:iron_ore"};
    REQUIRE_OK(test_mods_load("", &error));
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) ck_assert_str_eq(test_mods_block(NAMES[i])->name, NAMES[i]);
    REQUIRE(registry_block(declared.registry, declared.recipe.materials.water)->liquid &&
            declared.recipe.ores.count && declared.recipe.trees.count);
    for (size_t cell = 1; cell < declared.registry->blocks.count; cell++)
        for (int face = 0; face < FACE_COUNT; face++)
            REQUIRE(file_exists(path_join(path_of_asset("textures").text,
                                          declared.registry->blocks.items[cell].textures[face])
                                    .text));
}

TEST(the_base_mod_has_sixty_blocks_in_every_shape) {
    REQUIRE_OK(test_mods_load("", &error));
    int cubes = 0, shapes[SHAPE_COUNT] = {0};
    for (size_t cell = 1; cell < declared.registry->blocks.count; cell++) {
        if (!registry_is_placeable(declared.registry, (Cell)cell)) continue;
        shapes[declared.registry->blocks.items[cell].shape]++;
        cubes += block_is_cube(&declared.registry->blocks.items[cell]);
    }
    ck_assert_int_ge(cubes, 60);
    for (int shape = 0; shape < SHAPE_BOXES; shape++) REQUIRE(shapes[shape]);
}

static const char *name_in(Chunk *chunk, int at) {
    return registry_block(declared.registry, chunk_cell(chunk, at))->name;
}

TEST(a_mod_adds_a_biome_with_its_own_growth) {
    REQUIRE_OK(test_mods_load(
        "hewn.biome { name = 'waste', y_min = 4, top = 'base:gold_block', spawn = true }\n"
        "hewn.plant { block = 'base:torch', biomes = 'waste', density = 0.2 }\n"
        "hewn.boulder { block = 'base:bricks', biomes = { 'waste' }, density = 0.02 }\n"
        "hewn.plant { block = 'base:ladder', biomes = { 'base:plains' }, y_min = 6, density = 1 }\n",
        &error));
    Generator generator = {GENERATOR_DEFAULT, 1, &declared.recipe, NULL, NULL};
    BlockPos spawn = generator_find_spawn(&generator);
    ck_assert_str_eq(generator_biome(&generator, spawn.x, spawn.z), "gems:waste");
    int gold = 0, torches = 0, bricks = 0;
    ChunkBox around = box_chunks(box_around(spawn, 16));
    FOR_BOX (ChunkPos, pos, around) {
        Chunk *chunk = generator_make(&generator, pos);
        for (int at = 0; at < CHUNK_CELLS; at++) {
            gold += !strcmp(name_in(chunk, at), "base:gold_block");
            torches += !strcmp(name_in(chunk, at), "base:torch");
            bricks += !strcmp(name_in(chunk, at), "base:bricks");
            REQUIRE(strcmp(name_in(chunk, at), "base:ladder") != 0);
        }
        chunk_destroy(chunk);
    }
    REQUIRE(gold > 500 && torches > 50 && bricks > 50);
}

TEST(a_block_takes_a_shape_light_tint_hardness_and_sound) {
    REQUIRE_OK(test_mods_load(
        "hewn.block { name = 'a', shape = 'Pane', light = { 15, 2, 0 }, tint = { 15, 4, 0 }, hardness = 2.5, sound = 'glass' }"
        "hewn.block { name = 'b', light = 7 }",
        &error));
    const BlockType *a = test_mods_block("gems:a"), *b = test_mods_block("gems:b");
    REQUIRE(a->shape == SHAPE_PANE && a->draw == DRAW_CUTOUT && a->sound == SOUND_GLASS &&
            a->hardness_percent == 250);
    ck_assert_mem_eq(a->light, ((uint8_t[]){15, 2, 0}), 3);
    ck_assert_mem_eq(a->absorbs, ((uint8_t[]){0, 11, 15}), 3);
    ck_assert_mem_eq(b->light, ((uint8_t[]){7, 7, 7}), 3);
    static const char *const WRONG[] = {"16",           "1.5",           "'red'",     "{ 1, 2 }",
                                        "{ 1, 2, -3 }", "{ 1, '2', 3 }", "{ r = 1 }", "true"};
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        char source[128];
        text_format(source, sizeof source, "hewn.block { name = 'a', light = %s }", WRONG[i]);
        REQUIRE_ERROR(test_mods_load(source, &error),
                      "init.lua:1: block \"a\" needs red, green and blue from 0 to 15");
    }
    REQUIRE_ERROR(test_mods_load("hewn.block { name = 'a', liquid = true, shape = 'slab' }", &error),
                  "must be a cube");
}

TEST(a_limb_turns_a_pillar_and_leaves_a_cube_alone) {
    REQUIRE_OK(test_mods_load("hewn.tree { trunk = 'base:log' } hewn.tree { trunk = 'base:stone' }", &error));
    const Tree *log = &declared.recipe.trees.items[declared.recipe.trees.count - 2], *stone = log + 1;
    ck_assert_str_eq(registry_cell_name(declared.registry, log->trunk[0]).text, "base:log[x]");
    ck_assert_str_eq(registry_cell_name(declared.registry, log->trunk[2]).text, "base:log[z]");
    REQUIRE(stone->trunk[0] == stone->trunk[1] && stone->trunk[2] == stone->trunk[1]);
}

TEST(require_runs_a_file_of_the_mod_once) {
    /* The base mod has a blocks.lua too. */
    test_write("mods/gems/blocks.lua", "hewn.block { name = require('parts.names').ruby }");
    test_write("mods/gems/parts/names.lua", "\xef\xbb\xbfreturn { ruby = 'ruby' }\r\n");
    REQUIRE_OK(test_mods_load("assert(require 'blocks' and require 'blocks')\n"
                              "assert(require 'parts.names' == require 'parts.names')",
                              &error));
    REQUIRE(test_mods_block("gems:ruby"));

    test_write("mods/gems/ring.lua", "\nrequire 'ring'");
    REQUIRE_ERROR(test_mods_load("require 'ring'", &error),
                  "mods/gems/ring.lua:2: ring.lua is required again");
    test_write("mods/gems/broken.lua", "\n\nhewn.block {");
    REQUIRE_ERROR(test_mods_load("require 'broken'", &error), "mods/gems/broken.lua:3:");
}

TEST(a_mod_adds_a_block_and_an_ore_from_a_file_saved_on_windows) {
    test_mods_picture("mods/gems/textures/ruby.png");
    test_mods_picture("mods/gems/textures/cut.png");
    REQUIRE_OK(test_mods_load(
        "\xef\xbb\xbf-- Rubies\r\nhewn.block {\tname = \"ruby\", texture_top = \"cut.png\" }  \r\n"
        "hewn.ore { block = \"ruby\", y_max = -5 }\r\n",
        &error));
    ck_assert_str_eq(test_mods_block("gems:ruby")->textures[FACE_EAST], "gems:ruby.png");
    ck_assert_str_eq(test_mods_block("gems:ruby")->textures[FACE_TOP], "gems:cut.png");
    const Ore *ore = &declared.recipe.ores.items[declared.recipe.ores.count - 1];
    REQUIRE(registry_block(declared.registry, ore->block) == test_mods_block("gems:ruby") &&
            ore->y.max == -5);
}

TEST(a_mistake_in_a_mod_is_named_with_its_file_and_line) {
    static const char *const CASES[][2] = {
        {"\nhewn.block { name = 'ruby', titel = 'Ruby' }",
         "mods/gems/init.lua:2: block \"ruby\" has no field \"titel\"; did you mean \"title\"?"},
        {"hewn.block { title = 'Ruby' }", "init.lua:1: block needs the field \"name\""},
        {"hewn.block 'ruby'", "needs a table"},
        {"hewn.block { name = 'Ruby Red' }", "lower-case"},
        {"hewn.block { name = 'ruby', liquid = 1 }", "needs a boolean for \"liquid\", not a number"},
        {"hewn.block { name = 'ruby', draw = 'shiny' }", "not one of opaque, cutout"},
        {"hewn.block { name = 'ruby', texture = '../x.png' }", "file name"},
        {"hewn.block { name = 'a' } hewn.block { name = 'a' }", "defined twice"},
        {"hewn.ore { block = 'base:ston' }", "did you mean \"base:stone\"?"},
        {"hewn.tree { trunk = 'base:log', leaves = 'air', radius = 9 }", "\"radius\" between 1 and 7, not 9"},
        {"hewn.ore { block = 'air', size = 1.5 }", "whole number"},
        {"hewn.tree { trunk = 'base:log', shape = 'boulder' }", "not one of round, branching"},
        {"hewn.tree { trunk = 'base:log', on = 'water' }", "not one of land, shore, bed"},
        {"hewn.boulder { block = 'air', density = 0.5 }", "\"density\" between 0 and 0.04, not 0.5"},
        {"hewn.plant { block = 'air', biomes = { 'base:tiaga' } }", "did you mean \"base:taiga\"?"},
        {"hewn.plant { block = 'air', biomes = 'taiga' }", "\"gems:taiga\"; did you mean \"base:taiga\"?"},
        {"hewn.plant { block = 'air', biomes = {} }", "needs 1 to 64 names in \"biomes\", not 0"},
        {"hewn.plant { block = 'air', biomes = { taiga = true } }", "needs a list of names for \"biomes\""},
        {"hewn.ore { block = 'air', biomes = 3 }", "needs a list of names"},
        {"hewn.biome { name = 'a', heat_min = 60, heat_max = 40 }", "\"heat_max\" between 60 and 100"},
        {"hewn.biome { name = 'a', strata = { 'base:stone', 'x' } }", "biome \"a\" has a wrong \"strata\""},
        {"hewn.biome { name = 'a', relief = 'dune' }", "not one of hills, marsh"},
        {"hewn.biome { name = 'a', top = '' }", "has a wrong \"top\""},
        {"hewn.biome { name = 'a' } hewn.biome { name = 'a' }", "biome \"a\" is defined twice"},
        {"hewn.biome { name = ('a'):rep(60) }", "too long a name"},
        {"for i = 1, 64 do hewn.biome { name = 'b' .. i } end", "a world may have 64"},
        {"require 'absent'", "init.lua:1: cannot require \"absent\""},
        {"require '../base/init'", "require needs a name such as"},
        {"\n\nhewn.block {", "init.lua:3:"},
        {"io.open('x')", "global 'io'"},
        {"error({})", "not text"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        REQUIRE_ERROR(test_mods_load(CASES[i][0], &error), CASES[i][1]);
}

TEST(a_front_turns_with_its_block_and_switches_on) {
    REQUIRE_OK(test_mods_load("hewn.block { name = 'kiln', shape = 'fronted', texture_front = 'ice.png', "
                              "texture_front_on = 'lava.png', light_on = 9 }",
                              &error));
    const BlockType *cold = test_mods_block("gems:kiln[east]"), *hot = test_mods_block("gems:kiln[south,on]");
    ck_assert_str_eq(cold->textures[FACE_WEST], "ice.png");
    ck_assert_str_eq(cold->textures[FACE_SOUTH], "kiln.png");
    ck_assert_str_eq(hot->textures[FACE_NORTH], "lava.png");
    REQUIRE(!block_shines(cold) && hot->light[2] == 9);
}

TEST(a_field_of_nature_that_would_have_no_effect_is_refused) {
    static const char *const CASES[][2] = {
        {"hewn.block { name = 'a', renews = true }", "has \"renews\", so it needs to be a \"liquid\""},
        {"hewn.block { name = 'a', liquid = true, hardens_to = 'base:water' }", "not a liquid"},
        {"hewn.block { name = 'a', shape = 'slab', falls = true }", "has \"falls\""},
        {"hewn.block { name = 'a', texture_front = 'a.png' }", "the shape \"fronted\""},
        {"hewn.block { name = 'a', shape = 'plant', grows_to = 'base:fern' }", "needs \"grow_seconds\""},
        {"hewn.tree { trunk = 'base:log', sapling = 'base:fern' }", "for \"sapling\""},
        {"hewn.pool { liquid = 'base:stone' }", "that is a liquid"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        REQUIRE_ERROR(test_mods_load(CASES[i][0], &error), CASES[i][1]);
}
