#include "server/mods/mods.h"
#include "support/test.h"

static Registry *registry;
static Recipe recipe;

static bool load(const char *source, Error *error) {
    registry_destroy(registry);
    recipe_free(&recipe);
    registry = registry_create();
    test_write("mods/gems/init.lua", source);
    return mods_load((const char *[]){"mods"}, 1, registry, &recipe, error);
}

static const BlockType *block(const char *name) {
    Cell cell;
    REQUIRE_OK(registry_find(registry, name, &cell, &error));
    return registry_block(registry, cell);
}

TEST(the_base_mod_defines_the_blocks_and_the_land) {
    static const char *const NAMES[] = {"base:stone", "base:dirt",    "base:grass",  "base:sand",
                                        "base:log",   "base:leaves",  "base:planks", "base:glass",
                                        "base:water", "base:iron_ore"};
    REQUIRE_OK(load("", &error));
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) ck_assert_str_eq(block(NAMES[i])->name, NAMES[i]);
    REQUIRE(registry_block(registry, recipe.materials.water)->liquid && recipe.ores.count &&
            recipe.trees.count);
    for (size_t cell = 1; cell < registry->blocks.count; cell++)
        for (int face = 0; face < FACE_COUNT; face++)
            REQUIRE(file_exists(
                path_join(path_of_asset("textures").text, registry->blocks.items[cell].textures[face]).text));
}

TEST(a_mod_adds_a_block_and_an_ore_from_a_file_saved_on_windows) {
    REQUIRE_OK(
        load("\xef\xbb\xbf-- Rubies\r\nhewn.block {\tname = \"ruby\", texture_top = \"cut.png\" }  \r\n"
             "hewn.ore { block = \"ruby\", y_max = -5 }\r\n",
             &error));
    ck_assert_str_eq(block("gems:ruby")->textures[FACE_EAST], "ruby.png");
    ck_assert_str_eq(block("gems:ruby")->textures[FACE_TOP], "cut.png");
    const Ore *ore = &recipe.ores.items[recipe.ores.count - 1];
    REQUIRE(registry_block(registry, ore->block) == block("gems:ruby") && ore->y.max == -5);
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
        {"\n\nhewn.block {", "init.lua:3:"},
        {"io.open('x')", "global 'io'"},
        {"error({})", "not text"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) REQUIRE_ERROR(load(CASES[i][0], &error), CASES[i][1]);
}
