#include "common/base/random.h"
#include "common/base/simd.h"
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

/* Boxes and specks, as in land, with every one of the kinds. */
static void draw_land(Random *random, int kinds) {
    memset(plain, 0, sizeof plain);
    for (int i = 0; i < 40 + kinds; i++) {
        LocalBox box;
        for (int a = 0; a < 3; a++) {
            int low = random_between(random, -8, 31), high = low + random_between(random, 0, i < 20 ? 30 : 2);
            box.min.axis[a] = (uint8_t)MAX(low, 0);
            box.max.axis[a] = (uint8_t)CLAMP(high, 0, 31);
        }
        Cell cell = (Cell)(3 * random_between(random, 0, kinds - 1));
        FOR_BOX (LocalPos, pos, box) plain[cell_index(pos.x, pos.y, pos.z)] = cell;
    }
    for (int i = 0; i < kinds; i++) plain[CHUNK_CELLS - 1 - i * 7] = (Cell)(3 * i);
}

TEST(land_is_encoded_as_the_same_runs_on_every_path_and_comes_back) {
    static const int KINDS[] = {2, 3, 4, 5, 15, 16, 17, 100, 256};
    Random random = {4};
    ChunkCodec codec = {0};
    for (size_t round = 0; round < 4 * COUNT_OF(KINDS); round++) {
        draw_land(&random, KINDS[round % COUNT_OF(KINDS)]);
        Buffer bytes[SIMD_PATHS] = {0};
        for (SimdPath path = SIMD_PORTABLE; path < SIMD_PATHS && simd_choose(path); path++) {
            Chunk *chunk = chunk_pack(plain), *copy;
            ck_assert_int_eq(chunk->palette_count, KINDS[round % COUNT_OF(KINDS)]);
            chunk_encode(&codec, chunk, &bytes[path]);
            REQUIRE(bytes[path].data[0] == 2 && bytes[path].size == bytes[0].size &&
                    !memcmp(bytes[path].data, bytes[0].data, bytes[0].size));
            REQUIRE_OK(copy = chunk_decode(&codec, buffer_span(&bytes[path]), &error));
            require_plain(copy);
            chunk_destroy(chunk);
            chunk_destroy(copy);
        }
        for (int path = 0; path < SIMD_PATHS; path++) buffer_free(&bytes[path]);
    }
    chunk_codec_free(&codec);
}

#define BYTES(...) ((Span){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

/* With the palette 7, 8, 9, and without the last `cut` bytes. */
static Chunk *decode_runs(Span gaps, Span fills, size_t cut, Error *error) {
    uint8_t bytes[256] = {2, 3, 7, 8, 9};
    size_t size = 5 + ZSTD_compress(bytes + 5, sizeof bytes - 5, gaps.data, gaps.size, 1);
    size += ZSTD_compress(bytes + size, sizeof bytes - size, fills.data, fills.size, 1);
    ChunkCodec codec = {0};
    Chunk *chunk = chunk_decode(&codec, (Span){bytes, size - MIN(cut, size)}, error);
    chunk_codec_free(&codec);
    return chunk;
}

TEST(runs_mean_what_the_format_says) {
    Chunk *chunk;
    REQUIRE_OK(chunk = decode_runs(BYTES(1, 255, 63), BYTES(0x11, 0xf0, 2), 0, &error));
    /* The first run is handed on to every row, and the second only to the rest of its layer. */
    FOR_BOX (LocalPos, pos, WHOLE_CHUNK)
        plain[cell_index(pos.x, pos.y, pos.z)] = pos.x == 1 && !pos.y && pos.z >= 10 ? 9
                                                 : pos.x == 1 || pos.x == 2          ? 8
                                                                                     : 7;
    require_plain(chunk);
    chunk_destroy(chunk);
}

TEST(broken_runs_are_refused) {
    for (size_t cut = 1; cut < 40; cut++)
        REQUIRE_ERROR(decode_runs(BYTES(1), BYTES(0x11), cut, &error), "it");
    REQUIRE_ERROR(decode_runs(BYTES(1), BYTES(0x30), 0, &error), "outside its palette");
    REQUIRE_ERROR(decode_runs(BYTES(1), BYTES(0xf0), 0, &error), "outside its palette");
    REQUIRE_ERROR(decode_runs(BYTES(30), BYTES(0x12), 0, &error), "leaves its row");
    REQUIRE_ERROR(decode_runs(BYTES(1, 1), BYTES(0x10), 0, &error), "too many runs");
    REQUIRE_ERROR(decode_runs(BYTES(1), BYTES(0x10, 0x10), 0, &error), "too few runs");
    static uint8_t many[CHUNK_CELLS];
    REQUIRE_ERROR(decode_runs((Span){many, 4097}, (Span){many, 4097}, 0, &error), "too many runs");
    REQUIRE_ERROR(decode_runs((Span){many, sizeof many}, BYTES(0), 0, &error), "do not decompress");
    memset(many, 255, 129);
    REQUIRE_ERROR(decode_runs((Span){many, 130}, BYTES(0), 0, &error), "leaves its row");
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
