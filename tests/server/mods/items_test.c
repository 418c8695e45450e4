#include "common/protocol/catalog_list.h"
#include "support/test_mods.h"

TEST(a_mistake_in_an_item_a_recipe_or_a_kit_names_its_line) {
    static const char *const CASES[][2] = {
        {"hewn.item { name = 'a', armor = 1 }", "did you mean \"armour\""},
        {"hewn.item { name = 'a', armour = 1 }", "needs the \"slot\""},
        {"hewn.item { name = 'a', slot = 'head', stack_size = 2 }", "must be 1"},
        {"hewn.item { name = 'a', speed = 2 }", "needs a \"tool\""},
        {"hewn.item { name = 'a', icon_tint = 'red' }", "a colour such as"},
        {"hewn.item { name = 'a', icon = '../a.png' }", "short file name"},
        {"hewn.item { name = 'a' } hewn.block { name = 'a' }", "defined twice"},
        {"hewn.item { name = 'a', places = 'b' }", "no block \"gems:b\""},
        {"hewn.block { name = 'a', drops = 'base:ston' }", "did you mean \"base:stone\""},
        {"hewn.block { name = 'a', drops = 'base:Stone' }", "lower case"},
        {"hewn.block { name = 'a', drops = { { item = 'a', chanse = 1 } } }", "in \"drops\", has no field"},
        {"hewn.block { name = 'a', drops = { 'a', chance = 0.5 } }", "no gaps or named fields"},
        {"hewn.block { name = 'a', drops = { item = 'a', min = 3, max = 2 } }", "\"max\" between 3"},
        {"hewn.block { name = 'a', drops = 3 }", "not a number"},
        {"hewn.recipe { result = 'b', ingredients = { ['base:stone'] = 1 } }", "no item \"gems:b\""},
        {"hewn.recipe { result = 'base:stone' }", "names with counts"},
        {"hewn.recipe { result = 'base:stone', ingredients = { 'base:dirt' } }", "names with counts"},
        {"hewn.recipe { result = 'base:stone', ingredients = { a = 0.5 } }", "names with counts"},
        {"hewn.recipe { result = 'base:stone', ingredients = { ['group:nothing'] = 1 } }",
         "no item is in the group"},
        {"hewn.recipe { result = 'a', ingredients = { a = 1, b = 1 }, station = 'furnace' }",
         "one ingredient"},
        {"hewn.kit { item = 'base:stone', place = 'chest:0' }", "that a player carries"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char source[256];
        text_format(source, sizeof source, "\n%s", CASES[i][0]);
        Error error;
        REQUIRE(!test_mods_load(source, &error));
        REQUIRE_CONTAINS(error.text, CASES[i][1]);
        REQUIRE_CONTAINS(error.text, "gems/init.lua:2: ");
    }
}

TEST(a_large_catalog_reaches_a_client_whole) {
    REQUIRE_OK(test_mods_load(
        "for i = 1, 3000 do\n"
        "  hewn.recipe { result = 'gem_' .. i, ingredients = { ['group:gems'] = i % 9 + 1 } }\n"
        "  hewn.item { name = 'gem_' .. i, groups = 'gems', icon_tint = '#102030', fuel = i }\n"
        "end",
        &error));
    const Catalog *sent = &declared.registry->catalog;
    Catalog got = catalog_empty();
    CatalogParts parts = {0};
    catalog_list_encode(sent, &parts);
    REQUIRE(parts.count > 1);
    for (size_t i = 0; i < parts.count; i++) {
        Span part = buffer_span(&parts.items[i]);
        REQUIRE_ERROR(catalog_list_decode((Span){part.data, part.size - 1}, &got, &error), "malformed");
        REQUIRE_OK(catalog_list_decode(part, &got, &error));
        buffer_free(&parts.items[i]);
    }
    REQUIRE(got.items.count == sent->items.count && got.crafts.count == sent->crafts.count);
    ck_assert_mem_eq(got.items.items, sent->items.items, got.items.count * sizeof(ItemType));
    for (size_t i = 0; i < got.crafts.count; i++) {
        const Craft *a = &got.crafts.items[i], *b = &sent->crafts.items[i];
        REQUIRE(a->result == b->result && a->count == b->count && a->station == b->station &&
                a->smelt_ms == b->smelt_ms);
        ck_assert_mem_eq(a->ingredients, b->ingredients, sizeof a->ingredients);
    }
    ItemId item = catalog_intern(&got, "gems:gem_3000");
    REQUIRE(catalog_item(&got, item)->fuel_ms == 3000000 && catalog_item(&got, item)->tint[2] == 0x30);
    ARRAY_FREE(parts);
    catalog_free(&got);
}
