/* What a newcomer's mistakes are answered with. */
#include "support/test_mods.h"

#define INIT "mods/gems/init.lua"

TEST(every_wrong_field_of_a_declaration_is_reported_at_its_own_line) {
    static const char *const LINE_ENDS[] = {"\n", "\r\n"};
    static const char *const LINES[] = {
        "hewn.block { -- light = 1, {",
        "  name = 'Ruby', title = [==[ ]] light = } ]==], description = \"\\\" tint = {\",",
        "  on_place = function() local a, light = 1, 2; tint = { light = 3 } if a then return a, light end end,",
        "  --[[ hardnes = 1 ]] texture = 'stone.png'; texture_top = 3,",
        "  light = 99,",
        "  tint = 'red',",
        "  hardnes = 1,",
        "  boxes = {",
        "    { 0, 0, 0, 1, 1, 1 },",
        "    { 0, 0, 0, 1, 1, 17 } },",
        "  groups = 5, drops = {",
        "    item = 'base:ston',",
        "    chance = 2 },",
        "  on_dig = 'x',",
        "}"};
    for (size_t end = 0; end < COUNT_OF(LINE_ENDS); end++) {
        Buffer code = {0};
        for (size_t i = 0; i < COUNT_OF(LINES); i++) buffer_printf(&code, "%s%s", LINES[i], LINE_ENDS[end]);
        test_write(INIT, buffer_text(&code));
        buffer_free(&code);
        EXPECT_PROBLEMS(":7: block \"Ruby\" has no field", ":2: block \"Ruby\" needs a \"name\"",
                        ":10: block \"Ruby\" needs whole sixteenths", ":4: block \"Ruby\" needs a string",
                        ":5: block \"Ruby\" needs red", ":6: block \"Ruby\" needs red",
                        ":11: block \"Ruby\" needs a list",
                        ":13: block \"Ruby\", in \"drops\", needs \"chance\"",
                        ":14: block \"Ruby\" needs a function",
                        ":12: block \"Ruby\", in \"drops\", has a wrong \"item\"");
    }
}

TEST(a_missing_field_hides_no_other_mistake) {
    test_write(INIT, "hewn.block { light = 44 }\nhewn.block {}\nhewn.recipe { count = 0, ingredients = 3 }\n"
                     "hewn.creature { name = 'y', model = { texture = 'log.png', boxes = {\n"
                     "  { at = 1, size = { 1, 1, 1 } } } } }");
    EXPECT_PROBLEMS(":1: block needs the field \"name\"", ":1: block needs red",
                    ":2: block needs the field \"name\"", ":3: recipe needs the field \"result\"",
                    ":3: recipe needs \"count\"", ":3: recipe needs names",
                    ":5: creature \"y\", in \"model\", in \"boxes[1]\", needs three");
}

TEST(a_table_that_is_written_elsewhere_is_blamed_on_its_call) {
    test_write(INIT,
               "local ore = { block = 'air',\n size = 0 }\nhewn.ore(ore)\nlocal other = {\n size = 1 }\n"
               "hewn.tree { trunk = 'base:lgo',\n leaves = 'leaves',\n biomes = 'base:mars' }");
    EXPECT_PROBLEMS(
        ":3: ore needs \"size\"", ":6: tree has a wrong \"trunk\"",
        ":7: tree has a wrong \"leaves\": \"leaves\" means this mod's own, which it lacks; did you mean \"base:leaves\"?",
        ":8: tree has a wrong \"biomes\"");
}

TEST(a_guess_gets_one_error_that_names_the_right_way) {
    static const char *const CASES[][2] = {
        {"hewn.item { name = 'a', texture = 'stone.png' }", "did you mean \"icon\"?"},
        {"hewn.block { name = 'a', tiles = { 'stone.png' } }", "did you mean \"texture\"?"},
        {"hewn.block { name = 'a', transparent = true }", "did you mean \"draw\"?"},
        {"hewn.block { name = 'a', glow = true }", "did you mean \"light\"?"},
        {"hewn.block { name = 'a', on_click = print }", "did you mean \"on_use\"?"},
        {"hewn.block { name = 'a', drop = { max_items = 1 } }", "did you mean \"drops\"?"},
        {"hewn.block { name = 'a', shape = 'blob', texture_front = 'ice.png' }", "is not one of"},
        {"hewn.block { name = 'gems:a' } hewn.ore { block = 'a' }", "without the mod's"},
        {"hewn.recipe { output = 'base:stone 4', ingredients = { ['base:dirt'] = 1 } }",
         "did you mean \"result\"?"},
        {"hewn.recipe { result = 'base:stone', recipe = { { 'base:dirt' } } }",
         "did you mean \"ingredients\"?"},
        {"hewn.ore { wherein = 'base:stone' }", "has no field \"wherein\""},
        {"hewn.pool { liquid = 'base:watr' }", "did you mean \"base:water\"?"},
        {"hewn.command { name = 'a', description = 'x', run = print }", "did you mean \"help\"?"},
        {"hewn.register_block { name = 'a' } hewn.ore { block = 'a' }", "; write hewn.block {"},
        {"hewn.register_node('gems:a', {})", "no hewn.register_node; write hewn.block {"},
        {"hewn.place { x = 1 }", "there is no hewn.place"},
        {"hewn.tool { name = 'a' }", "; write hewn.item {"},
        {"hewn.on('placed', print)", "did you mean \"place\"?"},
        {"hewn.before('break', print)", "did you mean \"dig\"?"},
        {"hewn:block { name = 'a' } hewn.ore { block = 'a' }", ":1: write hewn.block with a dot"},
        {"hewn:every(1, print)", ":1: write hewn.every with a dot"},
        {"hewn:on('dig', print)", ":1: write hewn.on with a dot"},
        {"require 'lib/trees.lua'", "write require \"lib.trees\""},
        {"print(os.time())", "(global 'os'); a mod has no os: hewn.clock()"},
        {"io.open('x')", "hewn.set_data"},
        {"minetest.register_node('a', {})", "in the table hewn"},
        {"hewn.setting { name = 'a', default = 0, min = 1 }", "needs \"default\" of 1 or more, not 0"},
        {"hewn.setting { name = 'a', default = 2, min = -math.huge, max = 1 }",
         "\"default\" of 1 or less, not 2"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        test_write(INIT, CASES[i][0]);
        EXPECT_PROBLEMS(CASES[i][1]);
    }
}

TEST(a_repeat_names_the_first_place) {
    test_mods_picture("mods/gems/blocks/jade.png");
    test_write(
        INIT,
        "require 'first'\nhewn.block { name = 'a' } hewn.item { name = 'a' } hewn.block { name = 'b' }\n"
        "hewn.item { name = 'jade' } hewn.creature { name = 'a' } hewn.biome { name = 'a' }\n"
        "hewn.setting { name = 'a', default = 1 } hewn.command { name = 'a', run = print }");
    test_write(
        "mods/gems/first.lua",
        "hewn.block { name = 'a' }\nhewn.item { name = 'b' }\nhewn.creature { name = 'a' }\n"
        "hewn.biome { name = 'a' }\nhewn.setting { name = 'a', default = 1 }\nhewn.command { name = 'a', run = print }");
    EXPECT_PROBLEMS(
        "init.lua:2: block \"a\" is defined twice; the first is the block at mods/gems/first.lua:1",
        "the block at mods/gems/first.lua:1", "the item at mods/gems/first.lua:2",
        "the block at mods/gems/blocks/jade.png", "first.lua:3", "first.lua:4", "first.lua:5", "first.lua:6");
}

TEST(a_use_before_the_declaration_is_told_apart_from_a_wrong_name) {
    test_write(INIT,
               "hewn.ore { block = 'ruby', biomes = 'moor' }\nhewn.ore { block = 'opal' }\n"
               "hewn.block { name = 'ruby' }\nhewn.biome { name = 'moor' }\nhewn.ore { block = 'ruby[x]' }");
    EXPECT_PROBLEMS(":1: ore has a wrong \"block\": the block \"gems:ruby\" is declared only later, at " INIT
                    ":3",
                    "the biome \"gems:moor\" is declared only later, at " INIT ":4",
                    "there is no block \"gems:opal\"", "has no variant [x]");
}

TEST(a_misplaced_file_is_warned_of) {
    static const char *const CASES[][2] = {
        {"mods/c/init.lua.txt",
         "mods/c/init.lua.txt: this file is not used; it has to be called exactly init.lua"},
        {"mods/c/Init.lua", "mods/c/Init.lua: this file is not used; it has to be called exactly init.lua"},
        {"mods/c/main.lua", "code starts in init.lua"},
        {"mods/c/mod.conf", "exactly mod.ini"},
        {"mods/c/ruby.png", "mods/c/ruby.png: this file is not used; move it into blocks/"},
        {"mods/c/bell.ogg", "move it into sounds/"},
        {"mods/c/blocks/sub/ruby.png", "mods/c/blocks/sub: the files in this folder are not used"},
        {"mods/c/block/ruby.png",
         "mods/c/block: this folder is not used; it has to be called exactly blocks"},
        {"mods/c/Textures/ruby.png", "exactly textures"},
        {"mods/c/c/init.lua", "mods/c/c: this mod lies one folder too deep"},
        {"mods/c/c/blocks/ruby.png", "mods/c/c: this mod lies one folder too deep"},
        {"mods/c/blocks/ruby_top.png", "mods/c/blocks/ruby_top.png: there is no blocks/ruby.png"},
        {"mods/init.lua", "mods/init.lua: this file is not used; a mod needs a folder of its own"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        folder_remove("mods");
        test_mods_picture(CASES[i][0]);
        EXPECT_WARNINGS(CASES[i][1]);
        test_write("mods/c/mod.ini", "");
        EXPECT_WARNINGS(CASES[i][1]);
    }
}

TEST(a_tidy_mod_with_a_full_manifest_gets_no_warning) {
    static const char *const FILES[] = {"screenshot.png",       "README.md",      "init.lua.bak",
                                        "lib/init.lua",         "block/ruby.lua", "art/draft.png",
                                        "blocks/table_top.png", "extra.lua"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) test_mods_picture(path_join("mods/gems", FILES[i]).text);
    test_write("mods/my_world/world.lock", "");
    test_write("mods/gems/mod.ini", "name = Gems\nauthor = Ada\nversion = 1.0\nlicense = MIT # or any other");
    REQUIRE_OK(test_mods_load("hewn.block { name = 'table_top' }", &error));
    EXPECT_WARNINGS(NULL);
    test_write("mods/gems/mod.ini", "name = jewels\nhomepage = x");
    EXPECT_WARNINGS("mod.ini:1: a mod is named as its folder");
    EXPECT_PROBLEMS("mod.ini:2: the key \"homepage\" is not one of depends, ");
}
