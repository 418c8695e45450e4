#include "common/base/random.h"
#include "common/protocol/far_codec.h"
#include "common/protocol/packing.h"
#include "support/test.h"

enum { ROCK = 1, LEVEL = 3, WIDTH = 1 << LEVEL };

static FarSpan random_span(Random *random, int32_t around) {
    int32_t bottom = around + random_between(random, -40, 40);
    FarSpan span = {bottom,
                    bottom + random_between(random, 1, 30),
                    (Cell)random_between(random, 0, 3),
                    (Cell)random_between(random, 1, 3),
                    {0}};
    for (int i = 0; i < 4 && span.side_cell == 3; i++)
        span.inset[i] = (uint8_t)random_between(random, 0, WIDTH / 2 - 1);
    return span;
}

static FarColumn ground_at(int32_t top) { return (FarColumn){1, {{FAR_BOTTOMLESS, top, ROCK, ROCK, {0}}}}; }

static FarTile *random_tile(Random *random, int32_t around, int puts) {
    static FarColumn columns[FAR_COLUMNS];
    for (int i = 0; i < FAR_COLUMNS; i++) {
        columns[i] = ground_at(around + random_between(random, -9, 9));
        for (int n = random_between(random, 0, puts); n > 0; n--)
            far_column_put(&columns[i], random_span(random, around));
    }
    return far_tile_pack((FarPos){-3, 7, LEVEL}, columns);
}

TEST(a_far_tile_comes_back_the_same_at_any_height) {
    Random random = {1};
    const int32_t heights[] = {0, 100, -100, WORLD_LIMIT - 100, 100 - WORLD_LIMIT};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        FarTile *tile = random_tile(&random, heights[i], 30);
        Buffer bytes = {0};
        far_encode(tile, &bytes);
        FarTile *back = far_decode(tile->pos, buffer_span(&bytes));
        REQUIRE(back && bytes.size <= FAR_ENCODED_MAX);
        ck_assert_mem_eq(back->first, tile->first, sizeof tile->first);
        REQUIRE(!memcmp(back->spans, tile->spans, tile->first[FAR_COLUMNS] * sizeof(FarSpan)));
        free(back);
        free(tile);
        buffer_free(&bytes);
    }
}

static void require_well_formed(const FarSpan *spans, int count) {
    REQUIRE(count >= 1 && count <= FAR_SPANS_MAX);
    REQUIRE(spans[0].bottom == FAR_BOTTOMLESS && !far_span_is_narrow(spans[0]));
    for (int i = 0; i < count; i++) {
        REQUIRE(spans[i].top > spans[i].bottom && (!i || spans[i].bottom >= spans[i - 1].top));
        REQUIRE(spans[i].top_cell != CELL_AIR && spans[i].side_cell != CELL_AIR);
        REQUIRE(spans[i].inset[0] + spans[i].inset[1] < WIDTH &&
                spans[i].inset[2] + spans[i].inset[3] < WIDTH);
    }
}

TEST(a_damaged_far_tile_is_refused_or_well_formed) {
    Random random = {2};
    FarTile *tile = random_tile(&random, 0, 2);
    Buffer bytes = {0}, plain = {0};
    far_encode(tile, &bytes);
    REQUIRE(packing_expand(buffer_span(&bytes), FAR_PLAIN_MAX, &plain));
    int refused = 0;
    for (int round = 0; round < 200; round++) {
        uint8_t *byte = &plain.data[random_between(&random, 0, (int)plain.size - 1)], kept = *byte;
        *byte = (uint8_t)(round % 2 ? random_next(&random) : 0);
        buffer_truncate(&bytes, 0);
        packing_compress(buffer_span(&plain), &bytes);
        *byte = kept;
        FarTile *back = far_decode(tile->pos, buffer_span(&bytes));
        refused += !back;
        for (int i = 0; back && i < FAR_COLUMNS; i++)
            require_well_formed(&back->spans[back->first[i]], back->first[i + 1] - back->first[i]);
        free(back);
    }
    ck_assert_int_gt(refused, 20);
    free(tile);
    buffer_free(&bytes);
    buffer_free(&plain);
}

static Cell side_at(const FarColumn *column, int32_t y) {
    for (int i = 0; i < column->count; i++)
        if (y >= column->spans[i].bottom && y < column->spans[i].top) return column->spans[i].side_cell;
    return CELL_AIR;
}

TEST(a_far_column_equals_its_blocks_until_it_is_full_and_then_loses_none) {
    enum { LOW = -40, HIGH = 70 };
    Random random = {3};
    for (int round = 0; round < 300; round++) {
        FarColumn column = ground_at(0);
        Cell plain[HIGH - LOW];
        for (int y = LOW; y < HIGH; y++) plain[y - LOW] = y < 0 ? ROCK : CELL_AIR;
        bool has_been_full = false;
        for (int n = 0; n < 20; n++) {
            FarSpan span = random_span(&random, 0);
            has_been_full |= column.count > FAR_SPANS_MAX - 2;
            far_column_put(&column, span);
            require_well_formed(column.spans, column.count);
            for (int y = span.bottom; y < span.top; y++)
                plain[y - LOW] = span.top_cell ? span.side_cell : CELL_AIR;
            for (int y = LOW; y < HIGH; y++)
                REQUIRE(has_been_full ? side_at(&column, y) || !plain[y - LOW]
                                      : side_at(&column, y) == plain[y - LOW]);
        }
    }
}
