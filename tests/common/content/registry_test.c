#include "common/sim/bag.h"
#include "support/shape_blocks.h"
#include "support/test.h"

TEST(every_variant_has_a_name_that_finds_it_again) {
    const Registry *registry = shape_world_start(0)->registry;
    for (size_t cell = 0; cell < registry->blocks.count; cell++) {
        Cell found;
        REQUIRE_OK(registry_find(registry, registry_cell_name(registry, (Cell)cell).text, &found, &error));
        const BlockType *type = registry_block(registry, found);
        REQUIRE(found == cell && registry_variant(registry, type->first_variant, type->variant) == cell);
        REQUIRE(registry_is_placeable(registry, found) == (cell && !type->variant));
    }
    REQUIRE(cell_named("stairs[north]") == cell_named("stairs") &&
            cell_named("STAIRS[East,Top]") != cell_named("stairs"));
    Cell cell;
    REQUIRE_ERROR(registry_find(registry, "test:slab[left]", &cell, &error),
                  "it has [bottom] [top] [double]");
    REQUIRE_ERROR(registry_find(registry, "test:stone[x]", &cell, &error), "it has none");
    REQUIRE_ERROR(registry_find(registry, "test:slap[top]", &cell, &error), "did you mean \"test:slab\"");
    REQUIRE_ERROR(registry_find(registry, "test:slab[top", &cell, &error), "there is no block");
}

TEST(stored_variants_keep_their_ids_with_or_without_their_mod) {
    static const char *const STORED[] = {"a:log", "b:gone[east,top]", "a:log[z]"};
    Registry *registry = registry_create();
    for (size_t i = 0; i < COUNT_OF(STORED); i++) REQUIRE_OK(registry_reserve(registry, STORED[i], &error));
    REQUIRE_OK(
        registry_define(registry,
                        &(BlockType){"a:log", .textures = {"side", "side", "end", "end", "side", "side"},
                                     .shape = SHAPE_PILLAR},
                        &error));
    for (size_t i = 0; i < COUNT_OF(STORED); i++) {
        CellName name = registry_cell_name(registry, (Cell)(i + 1));
        ck_assert_str_eq(name.text, STORED[i]);
        REQUIRE(registry_block(registry, (Cell)(i + 1))->missing == (i == 1));
    }
    REQUIRE(registry_variant(registry, 1, PILLAR_ALONG_Z) == 3 &&
            registry_variant(registry, 3, PILLAR_ALONG_X) == 4);
    ck_assert_str_eq(registry_block(registry, 3)->textures[FACE_SOUTH], "end");
    ck_assert_str_eq(registry_block(registry, 3)->textures[FACE_TOP], "side");
    registry_destroy(registry);
}

static Cell found(const Registry *registry, const char *name) {
    Cell cell;
    REQUIRE_OK(registry_find(registry, name, &cell, &error));
    return cell;
}

static void require_names(const Registry *registry, Cell cell, const char *stored, const char *told) {
    CellName names[] = {registry_stored_name(registry, cell), registry_cell_name(registry, cell)};
    ck_assert_str_eq(names[0].text, stored);
    ck_assert_str_eq(names[1].text, told);
}

TEST(variants_that_a_block_loses_act_as_its_first_until_they_come_back) {
    Registry *registry = registry_create();
    BlockType stairs = {"a:step", .shape = SHAPE_STAIRS};
    REQUIRE_OK(registry_define(registry, &stairs, &error));
    Cell east = found(registry, "a:step[east]");
    REQUIRE_OK(registry_define(registry, &(BlockType){"a:step", .hardness_percent = 7}, &error));
    REQUIRE(block_is_opaque(registry_block(registry, east)) &&
            registry_block(registry, east)->hardness_percent == 7);
    REQUIRE(!registry_is_placeable(registry, east) && registry_variant(registry, 1, FACING_EAST) == 1);
    require_names(registry, east, "a:step[east]", "a:step");
    REQUIRE_OK(registry_define(registry, &stairs, &error));
    require_names(registry, east, "a:step[east]", "a:step[east]");
    REQUIRE(found(registry, "a:step[east]") == east && registry->blocks.count == 9);
    registry_destroy(registry);
}

TEST(a_renamed_block_acts_as_the_new_one_and_keeps_its_stored_name) {
    static const char *const STORED[] = {"a:old", "a:old[z]", "a:old[top]"};
    Registry *registry = registry_create();
    for (size_t i = 0; i < COUNT_OF(STORED); i++) REQUIRE_OK(registry_reserve(registry, STORED[i], &error));
    REQUIRE_OK(registry_define(registry, &(BlockType){"b:new", .shape = SHAPE_PILLAR}, &error));
    Cell renamed = found(registry, "b:new");
    REQUIRE_ERROR(registry_alias(registry, "b:new", renamed, &error), "still defined");
    REQUIRE_ERROR(registry_alias(registry, "a:other", 1, &error), "no mod defines");
    REQUIRE_OK(registry_alias(registry, "a:old", renamed, &error));
    require_names(registry, 1, "a:old", "b:new");
    require_names(registry, 2, "a:old[z]", "b:new[z]");
    require_names(registry, 3, "a:old[top]", "b:new");
    REQUIRE(found(registry, "a:old[z]") == found(registry, "b:new[z]") &&
            registry_current(registry, 1) == renamed);
    REQUIRE(!registry_defines(registry, "a:old") && registry_variant(registry, 2, 0) == renamed);
    registry_destroy(registry);
}

TEST(a_renamed_item_is_crafted_and_stacked_as_the_new_one) {
    Catalog catalog = catalog_empty();
    ItemId old = catalog_intern(&catalog, "a:old"), renamed = catalog_intern(&catalog, "b:new"), item;
    REQUIRE_ERROR(catalog_alias(&catalog, "a:old", renamed, &error), "not defined");
    catalog.items.items[renamed] = (ItemType){"b:new", .stack_size = 9};
    REQUIRE_ERROR(catalog_alias(&catalog, "b:new", renamed, &error), "still defined");
    REQUIRE_OK(catalog_alias(&catalog, "a:old", renamed, &error));
    ck_assert_str_eq(catalog_item(&catalog, old)->name, "b:new");
    ck_assert_str_eq(catalog_stored_name(&catalog, old), "a:old");
    REQUIRE_OK(catalog_alias(&catalog, "a:older", renamed, &error) &&
               catalog_find(&catalog, "a:older", &item, &error));
    REQUIRE(item == renamed);
    REQUIRE_OK(catalog_find(&catalog, "B:New", &item, &error));
    REQUIRE(item == renamed && catalog_intern(&catalog, "a:old") == old);
    REQUIRE(catalog_matches(&catalog, (Ingredient){.item = renamed}, old));
    Stack from = {.item = old, .count = 5}, to = {.item = renamed, .count = 6};
    REQUIRE(stack_pour(&catalog, &from, &to, 5) == 3 && to.item == renamed && from.item == old &&
            from.count == 2);
    catalog_free(&catalog);
}
