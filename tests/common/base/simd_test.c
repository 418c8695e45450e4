#include "common/base/random.h"
#include "common/base/simd_row.h"
#include "support/test.h"

#include <stdlib.h>

TEST(the_environment_can_force_the_portable_path) {
    setenv("HEWN_SIMD", "portable", true);
    ck_assert_str_eq(simd_path_name(simd_path()), "portable");
}

SIMD_FUNCTION(note_path, (SimdPath * taken), (taken)) { *taken = path; }

TEST(a_function_takes_the_path_that_was_chosen) {
    for (SimdPath path = SIMD_PORTABLE, taken; path < SIMD_PATHS && simd_choose(path); path++) {
        note_path(&taken);
        ck_assert_int_eq(taken, path);
    }
}

static unsigned field_of(const uint8_t *fields, int bits, int number) {
    unsigned value = 0;
    for (int i = 0, at = number * bits; i < bits; i++, at++)
        value |= (unsigned)(fields[at / 8] >> at % 8 & 1) << i;
    return value;
}

static void require_list(const uint16_t *list, int count, uint64_t bits) {
    for (int bit = 0; bit < 64; bit++)
        if (bits >> bit & 1) REQUIRE(count-- > 0 && *list++ == 100 + bit);
    REQUIRE(!count);
}

static void require_plain_rows(SimdPath path, Random *random) {
    _Alignas(uint32_t) uint8_t bytes[4 * SIMD_ROW];
    uint8_t row[SIMD_ROW], other[SIMD_ROW];
    uint16_t numbers[SIMD_ROW], gathered[SIMD_GATHERED], list[64 + SIMD_LIST_SLACK];
    uint32_t words[2 * SIMD_ROW], where = (uint32_t)random_next(random);
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)random_next(random);
    for (int i = 0; i < SIMD_ROW; i++) numbers[i] = random_next(random) & 0x8103;
    for (int i = 0; i < 2 * SIMD_ROW; i++) words[i] = random_next(random) & 0x80000001;
    for (int bits = 1; bits <= 16; bits *= 2) {
        simd_gather_fields(path, gathered, bytes, bits, numbers, -2, 63);
        for (int i = 0; i < SIMD_GATHERED; i++)
            REQUIRE(gathered[i] == field_of(bytes, bits, (numbers[i] - 2) & 63));
        if (bits == 16) break;
        simd_row_unpack(path, row, bytes, bits);
        for (int i = 0; i < SIMD_ROW; i++) REQUIRE(row[i] == field_of(bytes, bits, i));
        simd_row_pack(path, other, row, bits);
        REQUIRE(!memcmp(other, bytes, (size_t)bits * SIMD_ROW / 8));
    }
    simd_row_change(path, row, where, 0xf0, 0x81);
    simd_row_unpack(path, other, bytes, 4);
    simd_row_look_up(path, other, bytes);
    const uint8_t *set = bytes + SIMD_ROW;
    for (int i = 0; i < SIMD_ROW; i++) {
        REQUIRE(row[i] == (where >> i & 1 ? (bytes[i] & 15) | 0x81 : bytes[i]));
        REQUIRE(other[i] == bytes[field_of(bytes, 4, i)]);
        REQUIRE((simd_row_differences(path, row, bytes) >> i & 1) == (row[i] != bytes[i]));
        REQUIRE((simd_row_other_than(path, row, row[5]) >> i & 1) == (row[i] != row[5]));
        REQUIRE((simd_row_members(path, bytes, set) >> i & 1) == field_of(set, 1, bytes[i]));
        REQUIRE((simd_wide_matches(path, numbers, numbers[9]) >> i & 1) == (numbers[i] == numbers[9]));
        REQUIRE((simd_nonzero_pairs(path, words) >> i & 1) == (words[2 * (size_t)i] || words[2 * i + 1]));
    }
    uint64_t bits = ~0ULL;
    for (int halvings = random_between(random, 0, 7); halvings; halvings--) bits &= random_next(random);
    require_list(list, simd_list_bits(path, list, bits, 100), bits);
    require_list(list, simd_list_dense_bits(path, list, where, 100), where);
}

TEST(rows_on_every_path_equal_plain_loops) {
    Random random = {1};
    for (SimdPath path = SIMD_PORTABLE; path < SIMD_PATHS && simd_choose(path); path++)
        for (int round = 0; round < 500; round++) require_plain_rows(path, &random);
}
