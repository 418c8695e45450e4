#include "common/base/random.h"
#include "common/world/chunk_codec.h"
#include "common/world/chunk_map.h"
#include "support/box_world.h"
#include "support/test.h"

#include <zstd.h>

static Cell plain[CHUNK_CELLS];

static void require_plain(const Chunk *chunk) {
    for (int at = 0; at < CHUNK_CELLS; at++) REQUIRE(chunk_cell(chunk, at) == plain[at]);
}

static Chunk *random_chunk(Random *random, int kinds) {
    for (int at = 0; at < CHUNK_CELLS; at++)
        plain[at] = (Cell)(2 * (at < kinds ? at : random_between(random, 0, kinds - 1)));
    return chunk_pack(plain);
}

TEST(a_chunk_equals_a_plain_array_under_random_fills) {
    Random random = {1};
    Chunk *chunk = chunk_create(CELL_AIR);
    for (int round = 0; round < 700; round++) {
        LocalBox box;
        for (int a = 0; a < 3; a++) {
            box.min.axis[a] = (uint8_t)random_between(&random, 0, 31);
            box.max.axis[a] = (uint8_t)random_between(&random, box.min.axis[a], MIN(box.min.axis[a] + 5, 31));
        }
        Cell cell = (Cell)random_between(&random, 0, round * 2);
        bool differs = false;
        FOR_BOX (LocalPos, pos, box) {
            differs |= plain[cell_index(pos.x, pos.y, pos.z)] != cell;
            plain[cell_index(pos.x, pos.y, pos.z)] = cell;
        }
        REQUIRE(chunk_fill(chunk, box, cell) == differs);
        require_plain(chunk);
    }
    ck_assert_int_eq(chunk->bits, 16);
    REQUIRE(chunk_fill(chunk, (LocalBox){.max = {{31, 31, 31}}}, 9));
    REQUIRE(!chunk->indices && chunk_cell(chunk, 77) == 9);
    chunk_destroy(chunk);
}

TEST(chunks_of_every_index_width_survive_the_codec) {
    static const int KINDS[][2] = {{1, 0},  {2, 1},   {3, 2},    {5, 4},           {16, 4},
                                   {17, 8}, {256, 8}, {257, 16}, {CHUNK_CELLS, 16}};
    Random random = {2};
    ChunkCodec codec = {0};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        Chunk *chunk = random_chunk(&random, KINDS[i][0]), *copy;
        ck_assert_int_eq(chunk->bits, KINDS[i][1]);
        Buffer bytes = {0};
        chunk_encode(&codec, chunk, &bytes);
        REQUIRE(bytes.size <= CHUNK_ENCODED_MAX);
        REQUIRE_OK(copy = chunk_decode(&codec, buffer_span(&bytes), &error));
        require_plain(copy);
        buffer_free(&bytes);
        chunk_destroy(chunk);
        chunk_destroy(copy);
    }
    chunk_codec_free(&codec);
}

TEST(broken_chunk_bytes_are_refused) {
    ChunkCodec codec = {0};
    static uint8_t indices[CHUNK_CELLS / 4];
    uint8_t bytes[256] = {1, 3, 0, 1, 2};
    indices[100] = 2 << 4;
    size_t size = 5 + ZSTD_compress(bytes + 5, sizeof bytes - 5, indices, sizeof indices, 1);
    Chunk *good;
    REQUIRE_OK(good = chunk_decode(&codec, (Span){bytes, size}, &error));
    ck_assert_int_eq(chunk_cell(good, 402), 2);
    chunk_destroy(good);
    for (size_t cut = 0; cut < size; cut++)
        REQUIRE_ERROR(chunk_decode(&codec, (Span){bytes, cut}, &error), "it");

    indices[100] = 3 << 4;
    size = 5 + ZSTD_compress(bytes + 5, sizeof bytes - 5, indices, sizeof indices, 1);
    REQUIRE_ERROR(chunk_decode(&codec, (Span){bytes, size}, &error), "outside its palette");
    bytes[4] = 1;
    REQUIRE_ERROR(chunk_decode(&codec, (Span){bytes, size}, &error), "palette is broken");
    chunk_codec_free(&codec);
}

static bool keep_even(void *context, ChunkPos pos, void *value) {
    (void)context, (void)value;
    return pos.x % 2 == 0;
}

TEST(a_chunk_map_equals_a_plain_array_under_random_use) {
    enum { KEYS = 400 };
    static void *expected[KEYS];
    ChunkMap map = {0};
    Random random = {3};
    for (int round = 1; round <= 20000; round++) {
        int key = random_between(&random, 0, KEYS - 1);
        if (random_unit(&random) < 0.5) {
            chunk_map_put(&map, CHUNK(key, -key, 7), expected[key] = &plain[round]);
        } else {
            REQUIRE(chunk_map_remove(&map, CHUNK(key, -key, 7)) == expected[key]);
            expected[key] = NULL;
        }
        if (round % 100) continue;
        if (round % 1000 == 0) chunk_map_filter(&map, keep_even, NULL);
        size_t count = 0, visited = 0;
        for (key = 0; key < KEYS; key++) {
            if (round % 1000 == 0 && key % 2) expected[key] = NULL;
            REQUIRE(chunk_map_get(&map, CHUNK(key, -key, 7)) == expected[key]);
            count += expected[key] != NULL;
        }
        for (size_t cursor = 0; chunk_map_next(&map, &cursor);) visited++;
        REQUIRE(map.count == count && visited == count);
    }
    chunk_map_free(&map);
}
