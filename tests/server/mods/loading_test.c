#include "support/test_mods.h"

TEST(a_png_alone_is_a_block_and_its_neighbours_set_the_faces) {
    static const char *const FILES[] = {"ruby_ore.png",   "ruby_ore_top.png", "ruby_ore_bottom.png",
                                        "Jade Block.PNG", "table_top.png",    ".ruby.png",
                                        "ruby.png~",      "ruby.xcf",         "photo.jpg"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        test_mods_picture(path_join("mods/gems/blocks", FILES[i]).text);
    test_write("mods/README", "");
    REQUIRE_OK(folder_create("mods/empty", &error) && test_mods_load(NULL, &error));
    const BlockType *ore = test_mods_block("gems:ruby_ore");
    ck_assert_str_eq(ore->title, "Ruby ore");
    ck_assert_str_eq(ore->textures[FACE_EAST], "gems:ruby_ore.png");
    ck_assert_str_eq(ore->textures[FACE_TOP], "gems:ruby_ore_top.png");
    ck_assert_str_eq(ore->textures[FACE_BOTTOM], "gems:ruby_ore_bottom.png");
    ck_assert_str_eq(test_mods_block("gems:jade_block")->title, "Jade Block");
    REQUIRE(assets_has(mods_assets(declared.mods), "gems:jade_block.png") &&
            test_mods_block("gems:table_top"));
    REQUIRE(!registry_defines(declared.registry, "gems:ruby_ore_top") &&
            !registry_defines(declared.registry, "gems:ruby"));
    REQUIRE(test_mods_item("gems:ruby_ore")->places == ore->first_variant);
    REQUIRE_CONTAINS(test_read("test.log"), "blocks/photo.jpg: this file is not used; save it as PNG");

    test_mods_picture("mods/gems/blocks/\u0420\u0443\u0431\u0438\u043d.png");
    test_write("mods/gems/blocks/broken.png", "not a picture");
    EXPECT_PROBLEMS("give this file a short name", "mods/gems/blocks/broken.png: ");
}

TEST(a_declaration_takes_over_the_block_of_a_png_once) {
    test_mods_picture("mods/gems/blocks/ruby.png");
    test_mods_picture("mods/gems/blocks/ruby_top.png");
    test_write("mods/gems/init.lua",
               "hewn.ore { block = 'ruby' } hewn.block { name = 'ruby', shape = 'pillar', light = 3 }");
    REQUIRE_OK(test_mods_load(NULL, &error));
    const BlockType *ruby = test_mods_block("gems:ruby");
    REQUIRE(ruby->light[0] == 3 && test_mods_block("gems:ruby[x]")->first_variant == ruby->first_variant);
    REQUIRE(declared.recipe.ores.items[declared.recipe.ores.count - 1].block == ruby->first_variant);
    ck_assert_str_eq(ruby->title, "Ruby");
    ck_assert_str_eq(ruby->textures[FACE_TOP], "gems:ruby_top.png");
    test_write("mods/gems/init.lua", "hewn.block { name = 'ruby' }\nhewn.block { name = 'ruby' }");
    EXPECT_PROBLEMS("init.lua:2: block \"ruby\" is defined twice");
}

TEST(a_texture_is_the_mods_own_or_the_games_or_another_mods) {
    test_mods_picture("mods/a/textures/stone.png");
    test_mods_picture("mods/b/textures/shine.png");
    test_write(
        "mods/a/init.lua",
        "hewn.block { name = 'x', texture = 'stone.png', texture_top = 'dirt.png', texture_bottom = 'b:shine.png' }");
    REQUIRE_OK(test_mods_load(NULL, &error));
    ck_assert_str_eq(test_mods_block("a:x")->textures[FACE_EAST], "a:stone.png");
    ck_assert_str_eq(test_mods_block("a:x")->textures[FACE_TOP], "dirt.png");
    ck_assert_str_eq(test_mods_block("a:x")->textures[FACE_BOTTOM], "b:shine.png");
    REQUIRE(assets_has(mods_assets(declared.mods), "b:shine.png"));
}

TEST(one_run_finds_every_mistake_and_none_of_their_echoes) {
    test_mods_picture("mods/gems/textures/ruby.png");
    test_write(
        "mods/gems/init.lua",
        "hewn.block { name = 'ruby', hardnes = 3, titel = 'R', damage = -1 }\n"
        "hewn.block { name = 'opal', texture = 'rubby.png' }\n"
        "hewn.block { name = 'jade', light = 99, groups = 'green' }\n"
        "hewn.ore { block = 'jade' } hewn.recipe { result = 'jade', ingredients = { ['group:green'] = 1 } }\n"
        "hewn.block { nmae = 'kiln', shape = 'frontd', texture = 'ruby.png', texture_front = 'ruby.png' }\n"
        "hewn.itme { name = 'wand', stack_size = 'many' }\n"
        "hewn.recipe { result = 'wand', ingredients = { ['base:ston'] = 1, coal = 2, kiln = 1 } }\n"
        "hewn.amend('base:stoen', { light = 1 })\n"
        "for i = 1, 3 do hewn.kit { item = 'ruby', count = 0 } end");
    test_write("mods/lost/init.lua", "\nlocal x = nil + 1\nhewn.block { name = 'late' }");
    test_write("mods/user/mod.ini", "depends = lost");
    test_write("mods/user/init.lua", "hewn.ore { block = 'lost:late' } hewn.import('lost').f()");
    EXPECT_PROBLEMS(
        "mods/gems/init.lua:1: block \"ruby\" has no field \"hardnes\"; did you mean \"hardness\"?",
        ":1: block \"ruby\" has no field \"titel\"", ":1: block \"ruby\" needs \"damage\" between",
        ":2: block \"opal\" has a wrong \"texture\": there is no texture \"rubby.png\" in mods/gems/textures; did you mean \"ruby.png\"?",
        ":3: block \"jade\" needs red, green and blue", ":5: block has no field \"nmae\"",
        "did you mean \"fronted\"?", ":6: there is no hewn.itme; did you mean \"item\"?",
        ":6: item \"wand\" needs a number for \"stack_size\"", ":8: amend \"base:stoen\" names no block",
        ":9: kit needs \"count\"", "mods/lost/init.lua:2: attempt to perform arithmetic",
        "no item \"gems:coal\"; did you mean \"base:coal\"?",
        ":7: recipe for \"wand\" has a wrong \"ingredients\": there is no item \"base:ston\"; did you mean \"base:stone\"?");
    Error error;
    REQUIRE(!test_mods_load(NULL, &error));
    REQUIRE_CONTAINS(error.text, "\"hardness\"?\nmods/gems/init.lua:1: ");
    REQUIRE_CONTAINS(error.text, " more; hewn-server --check-mods lists them all");
}

TEST(a_wrong_command_or_event_does_not_hide_what_follows) {
    test_write("mods/a/init.lua",
               "hewn.command { name = 'x', hlep = '', run = print }\nhewn.on('jion', print)\n"
               "hewn.item { name = \"x\", heals = 0.5 }");
    test_write("mods/b/init.lua", "hewn.item { name = \u201cx\u201d }");
    EXPECT_PROBLEMS(":1: command \"x\" has no field \"hlep\"", "mods/a/init.lua:2: hewn.on(",
                    ":3: item \"x\" needs a whole", "is there a curly quote");
}

TEST(the_base_mod_needs_nothing_that_other_mods_lack) {
    PathList files = {0};
    REQUIRE_OK(folder_list_files(path_of_asset("mods/base").text, &files, &error));
    for (size_t i = 0; i < files.count; i++)
        test_write(path_join("mods/mine", path_name(files.items[i].text)).text,
                   test_read(files.items[i].text));
    ARRAY_FREE(files);
    REQUIRE_OK(test_mods_load_with((ModsRequest){.disabled = "base"}, &error));
    REQUIRE(declared.recipe.materials.stone == test_mods_block("mine:stone")->first_variant &&
            !registry_defines(declared.registry, "base:stone"));
}

TEST(an_endless_loop_of_declarations_ends) {
    test_write("mods/a/init.lua", "for i = 1, math.huge do hewn.kit { ['x' .. i] = 1 } end");
    REQUIRE_ERROR(test_mods_load(NULL, &error), "more; hewn-server --check-mods");
}

TEST(mods_load_by_name_but_after_what_they_depend_on) {
    test_write("mods/a/mod.ini", "Title = \"A\"\r\nDepends = c\r\noptional-depends = d, absent\r\n");
    test_write(
        "mods/a/init.lua",
        "assert(hewn.import('c').twice(2) == 4 and hewn.import('d') == true and hewn.import('absent') == nil)\n"
        "hewn.item { name = 'x' }");
    test_write("mods/b/init.lua", "hewn.item { name = 'x' } local all = hewn.names 'item'\n"
                                  "assert(table.concat(all, ' ', #all - 3) == 'c:x d:x a:x b:x')");
    test_write("mods/c/init.lua", "hewn.item { name = 'x' } return { twice = function(n) return 2 * n end }");
    test_write("mods/d/init.lua", "hewn.item { name = 'x' }");
    REQUIRE_OK(test_mods_load(NULL, &error));
    REQUIRE_ERROR(test_mods_load_with((ModsRequest){.disabled = "b, C"}, &error),
                  "mods/a/mod.ini:2: \"a\" depends on the mod \"c\", which is turned off");
    REQUIRE_OK(test_mods_load_with((ModsRequest){.disabled = "a,b c"}, &error));
    REQUIRE(test_mods_item("d:x"));
    ItemId item;
    REQUIRE_ERROR(catalog_find(&declared.registry->catalog, "a:x", &item, &error), "no item");
}

TEST(a_cycle_or_a_missing_dependency_is_named_once) {
    test_write("mods/egg/mod.ini", "depends = hen");
    test_write("mods/egg/init.lua", "hewn.block { name = 'x' } hewn.ore { block = 'hen:x' }");
    test_write("mods/hen/mod.ini", "\ndepends = egg");
    test_write("mods/hen/init.lua", "hewn.block { name = 'x' } hewn.ore { block = 'egg:x' }");
    test_write("mods/needy/mod.ini", "descripton = x\ndepends = zink");
    test_write("mods/needy/init.lua",
               "hewn.ore { block = 'zinc:x' } hewn.ore { block = 'zulu:x' } hewn.import 'base'");
    test_write("mods/zinc/init.lua", "hewn.block { name = 'x' }");
    test_write("mods/zulu/init.lua", "hewn.block { name = 'x' }");
    EXPECT_PROBLEMS(
        "mods/hen/mod.ini:2: these mods depend on each other in a cycle: egg -> hen -> egg",
        "mods/needy/mod.ini:1: there is no key \"descripton\"; did you mean \"description\"?",
        "mod.ini:2: \"needy\" depends on the mod \"zink\", which is not installed; did you mean \"zinc\"?",
        "its mod loads later", "needs the line: depends = base");
}

TEST(an_amendment_changes_only_its_fields_and_each_name_keeps_its_mod) {
    test_mods_picture("mods/a/textures/rock.png");
    test_mods_picture("mods/b/textures/rock.png");
    test_mods_picture("mods/b/textures/moss.png");
    test_write("mods/a/init.lua",
               "hewn.block { name = 'rock', hardness = 3, drops = 'chip' } hewn.item { name = 'chip' }\n"
               "hewn.creature { name = 'mite', drops = 'chip' } hewn.creature { name = 'chip' }");
    test_write(
        "mods/b/init.lua",
        "hewn.item { name = 'crumb' } hewn.amend('a:rock', { light = 5, texture_top = 'moss.png' })\n"
        "hewn.amend('a:chip', { stack_size = 7 }, 'item') hewn.amend('a:mite', { health = 9, food = 'crumb' })");
    test_write("mods/c/init.lua",
               "hewn.amend('a:rock', { title = 'Glow' }) local rock = hewn.definition 'a:rock'\n"
               "assert(rock.light == 5 and rock.name == 'a:rock' and not hewn.definition 'rock')");
    REQUIRE_OK(test_mods_load(NULL, &error));
    const Registry *registry = declared.registry;
    const BlockType *rock = test_mods_block("a:rock");
    const ItemType *chip = test_mods_item("a:chip"), *held = test_mods_item("a:rock");
    REQUIRE(rock->light[0] == 5 && rock->hardness_percent == 300 && chip->stack_size == 7);
    REQUIRE(held->rank + 1 == chip->rank && held->places == rock->first_variant);
    ck_assert_str_eq(held->title, "Glow");
    ck_assert_str_eq(rock->textures[FACE_EAST], "a:rock.png");
    ck_assert_str_eq(rock->textures[FACE_TOP], "b:moss.png");
    REQUIRE(catalog_item(&registry->catalog, registry->catalog.loot.items[rock->loot.first].item) == chip);
    const CreatureType *mite = &registry->creatures.items[registry->creatures.count - 2];
    REQUIRE(!strcmp(mite->name, "a:mite") && mite->health == 9);
    ck_assert_str_eq(catalog_item(&registry->catalog, mite->food)->name, "b:crumb");

    test_write(
        "mods/c/init.lua",
        "hewn.amend('a:rock', { ligt = 1 })\nhewn.amend('a:rock', { light = 2 })\nhewn.amend('a:chip', {})");
    EXPECT_PROBLEMS("mods/c/init.lua:1: block \"rock\" has no field \"ligt\"",
                    ":3: amend \"a:chip\" could mean the item or the creature");
}

TEST(everything_in_base_can_be_amended) {
    test_write(
        "mods/a/init.lua",
        "for _, kind in ipairs { 'block', 'item', 'creature' } do\n"
        "  for _, name in ipairs(hewn.names(kind)) do hewn.amend(name, { title = 'Mine' }, kind) end end");
    REQUIRE_OK(test_mods_load(NULL, &error));
    ck_assert_str_eq(test_mods_block("base:log[x]")->title, "Mine");
    ck_assert_str_eq(test_mods_item("base:sword")->title, "Mine");
}

static size_t count_sources(const char *name) {
    const Catalog *catalog = &declared.registry->catalog;
    const ItemType *item = test_mods_item(name);
    size_t count = 0;
    for (size_t i = 0; i < catalog->crafts.count; i++)
        count += catalog_item(catalog, catalog->crafts.items[i].result) == item;
    for (size_t i = 0; i < catalog->kit.count; i++)
        count += catalog_item(catalog, catalog->kit.items[i].item) == item;
    return count;
}

TEST(recipes_and_kit_entries_can_be_removed) {
    test_write(
        "mods/a/init.lua",
        "for _, name in ipairs { 'x', 'y' } do hewn.item { name = name }\n"
        "  hewn.kit { item = name } hewn.kit { item = name, mode = 'creative' }\n"
        "  for _, at in ipairs { 'hand', 'furnace' } do hewn.recipe { result = name, station = at, ingredients = { x = 1 } } end end\n"
        "hewn.remove_recipe { result = 'x' } hewn.remove_kit { item = 'x' }\n"
        "hewn.remove_recipe { result = 'y', station = 'hand' } hewn.remove_kit { item = 'y', mode = 'survival' }");
    REQUIRE_OK(test_mods_load(NULL, &error));
    REQUIRE(count_sources("a:x") == 0 && count_sources("a:y") == 2);
}

static bool load_with(const char *key, const char *value, Error *error) {
    ModSetting setting = {.origin = "server.ini:7"};
    text_copy(setting.key, sizeof setting.key, key);
    text_copy(setting.value, sizeof setting.value, value);
    return test_mods_load_with((ModsRequest){.settings = &setting, .setting_count = 1}, error);
}

TEST(a_setting_gives_the_hosts_value_or_its_default) {
    test_write(
        "mods/gems/init.lua",
        "hewn.item { name = 'x', title = ('%s %s %s %s'):format(\n"
        "  hewn.setting { name = 'rarity', default = 3, min = 1, max = 9 }, hewn.setting { name = 'odds', default = 0.5 },\n"
        "  hewn.setting { name = 'glow', default = true }, hewn.setting { name = 'cut', default = 'raw', choices = { 'raw', 'fine' } }) }");
    static const char *const GOOD[][3] = {{"Gems.Rarity", "9", "9 0.5 true raw"},
                                          {"gems.odds", "0.25", "3 0.25 true raw"},
                                          {"gems.glow", "No", "3 0.5 false raw"},
                                          {"gems.cut", "FINE", "3 0.5 true fine"},
                                          {"gone.rarity", "1", "3 0.5 true raw"}};
    for (size_t i = 0; i < COUNT_OF(GOOD); i++) {
        REQUIRE_OK(load_with(GOOD[i][0], GOOD[i][1], &error));
        ck_assert_str_eq(test_mods_item("gems:x")->title, GOOD[i][2]);
    }
    REQUIRE_CONTAINS(test_read("test.log"), "warning: server.ini:7: gone.rarity has no effect");
    REQUIRE_ERROR(load_with("gems.rarity", "10", &error), "server.ini:7: gems.rarity: ");
    REQUIRE_ERROR(load_with("gems.rarity", "1.5", &error), "not a whole number");
    REQUIRE_ERROR(load_with("gems.cut", "odd", &error), "not one of raw, fine");
    REQUIRE_ERROR(load_with("gems.rarety", "1", &error),
                  "has no setting \"gems.rarety\"; did you mean \"gems.rarity\"?");
    test_write("mods/gems/init.lua",
               "hewn.setting { name = 'a' }\nhewn.setting { name = 'b', default = 0, min = 1 }");
    EXPECT_PROBLEMS(":1: setting \"a\" needs a number, a string or a boolean",
                    ":2: setting \"b\" needs \"default\" of 1 or more");
}

TEST(each_stored_variant_follows_a_rename_and_keeps_its_stored_name) {
    test_write("mods/a/init.lua", "hewn.block { name = 'beam', texture = 'log.png', shape = 'pillar' }\n"
                                  "hewn.renamed('gone:old', 'beam') hewn.ore { block = 'gone:old' }");
    declared.registry = registry_create();
    REQUIRE_OK(
        registry_reserve(declared.registry, "gone:old", &error) &&
        registry_reserve(declared.registry, "gone:old[z]", &error) &&
        (declared.mods = mods_open(&(ModsRequest){.folders = (const char *[]){"mods"}, .folder_count = 1},
                                   declared.registry, &declared.recipe, &error)));
    ck_assert_str_eq(registry_cell_name(declared.registry, 1).text, "a:beam");
    ck_assert_str_eq(registry_cell_name(declared.registry, 2).text, "a:beam[z]");
    ck_assert_str_eq(registry_stored_name(declared.registry, 2).text, "gone:old[z]");
    Catalog *catalog = &declared.registry->catalog;
    ItemId old = catalog_intern(catalog, "gone:old");
    REQUIRE(catalog_item(catalog, old)->places == test_mods_block("a:beam")->first_variant);
}

TEST(a_rename_must_lead_from_what_is_gone_to_what_is_there) {
    test_write(
        "mods/a/init.lua",
        "hewn.block { name = 'x' } hewn.block { name = 'y' } hewn.renamed('x', 'y')\n"
        "hewn.renamed('p', 'q') hewn.renamed('q', 'p')\nhewn.renamed('p', 'y') hewn.renamed('air', 'y')");
    EXPECT_PROBLEMS(":2: renamed \"a:q\" leads back", ":3: renamed \"a:p\" is declared twice", "not \"air\"",
                    ":1: cannot rename \"a:x\": the block \"a:x\" is still defined",
                    ":2: cannot rename \"a:p\": there is no item \"a:q\"");
}

TEST(a_former_name_must_be_free) {
    test_write("mods/a/mod.ini", "former_names = base, old, a");
    test_write("mods/b/mod.ini", "\nformer_names = old\nformer_names = x:y");
    EXPECT_PROBLEMS("b/mod.ini:3: a mod's name has", "a/mod.ini:1: \"a\" cannot be a former name",
                    "\"old\" cannot be a former name while the mod in mods/b has it", "\"base\" cannot");
}

/* Writes ASCII text in units of one or two bytes, with another line ending. */
static void save_as(const char *text, const char *mark, const char *line_end, size_t unit,
                    bool is_big_endian) {
    Buffer file = {0};
    buffer_printf(&file, "%s", mark);
    for (; *text; text++)
        for (const char *at = *text == '\n' ? line_end : (char[]){*text, 0}; *at; at++)
            buffer_put(&file, (uint64_t)*at << (is_big_endian ? 8 : 0), unit);
    REQUIRE_OK(folder_create("mods/a", &error) && file_write("mods/a/init.lua", buffer_span(&file), &error));
    buffer_free(&file);
}

TEST(an_init_lua_from_any_editor_loads_the_same) {
    static const char SOURCE[] =
        "#!/usr/bin/env lua\n-- a comment\n\thewn.item { name = 'x', title = ('%d %s'):format(#[[a\nb]],\n"
        "select(2, pcall(function() error('here') end))) }  \n\x1a";
    static const struct {
        const char *mark, *line_end;
        size_t unit;
        bool is_big_endian;
    } EDITORS[] = {
        {"", "\n", 1, false},           {"", "\r", 1, false},        {"\xef\xbb\xbf", "\r\n", 1, false},
        {"\xff\xfe", "\r\n", 2, false}, {"\xfe\xff", "\n", 2, true}, {"", "\r\n", 2, false}};
    for (size_t i = 0; i < COUNT_OF(EDITORS); i++) {
        save_as(SOURCE, EDITORS[i].mark, EDITORS[i].line_end, EDITORS[i].unit, EDITORS[i].is_big_endian);
        REQUIRE_OK(test_mods_load(NULL, &error));
        ck_assert_str_eq(test_mods_item("a:x")->title, "3 mods/a/init.lua:5: here");
    }
    test_write("mods/a/init.lua", "\x1bLuaT");
    EXPECT_PROBLEMS("mods/a/init.lua:1: this file is compiled");
}
