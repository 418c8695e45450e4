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
