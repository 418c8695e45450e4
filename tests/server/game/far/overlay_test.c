#include "server/game/far/overlay.h"

#include "support/box_world.h"
#include "support/test.h"

static void fill_heights(Chunk *chunk, int bottom, int top, Cell cell) {
    if (bottom < top)
        chunk_fill(
            chunk,
            (LocalBox){{{0, (uint8_t)bottom, 0}}, {{CHUNK_EDGE - 1, (uint8_t)(top - 1), CHUNK_EDGE - 1}}},
            cell);
}

typedef struct Heights {
    int bottom, top;
} Heights;

/* Of a chunk of stone with a cave in it, after two layers of it have been dug out. */
static FarSpan ground_after(Heights cave, Heights upper, Heights lower) {
    Registry *registry = registry_create();
    test_blocks_define(registry);
    Chunk *generated = chunk_create(STONE);
    fill_heights(generated, cave.bottom, cave.top, CELL_AIR);
    Chunk *present = chunk_copy(generated);
    fill_heights(present, upper.bottom, upper.top, CELL_AIR);
    fill_heights(present, lower.bottom, lower.top, CELL_AIR);
    Imprint *imprint = imprint_take(registry, (ChunkPos){0}, generated, present);

    static FarColumn columns[FAR_COLUMNS];
    for (int i = 0; i < FAR_COLUMNS; i++)
        columns[i] = (FarColumn){1, {{FAR_BOTTOMLESS, CHUNK_EDGE, STONE, STONE, {0}}}};
    overlay_imprints(registry, (FarPos){.level = 2}, &(ImprintList){&imprint, 1, 1}, columns);
    imprint_release(imprint);
    chunk_destroy(present);
    chunk_destroy(generated);
    registry_destroy(registry);
    REQUIRE(columns[0].count == 1 && columns[0].spans[0].top_cell == STONE);
    return columns[0].spans[0];
}

TEST(a_far_pit_goes_down_through_a_cave_that_it_cuts_and_to_the_floor_of_one_that_it_opens) {
    ck_assert_int_eq(ground_after((Heights){12, 20}, (Heights){4, 32}, (Heights){0}).top, 4);
    ck_assert_int_eq(ground_after((Heights){12, 20}, (Heights){20, 32}, (Heights){0}).top, 12);
}

TEST(a_far_pit_opens_no_cave_or_mine_that_still_has_a_roof) {
    ck_assert_int_eq(ground_after((Heights){12, 16}, (Heights){24, 32}, (Heights){4, 12}).top, 24);
    ck_assert_int_eq(ground_after((Heights){12, 31}, (Heights){0}, (Heights){4, 12}).top, 32);
}
