/** @file
 *  What compilers do not vectorise by themselves: moving between a row of 32 bytes, packed fields and a bit
 *  for each byte. For use in a SIMD_FUNCTION, which passes its `path`. Fields and bits count from the lowest.
 */
#pragma once

#include "common/base/simd.h"

#include <stdint.h>
#include <string.h>

enum { SIMD_ROW = 32 };

#ifdef __x86_64__
#include "common/base/simd_row_avx2.h"
#define SIMD_IF_AVX2(path, statement) \
    if ((path) == SIMD_AVX2) {        \
        statement;                    \
    }
#else
#define SIMD_IF_AVX2(path, statement) (void)(path);
#endif

#define SIMD_EACH_BYTE 0x0101010101010101U

SIMD_INLINE uint64_t simd_little_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

SIMD_INLINE uint64_t simd_load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return simd_little_endian(word);
}

SIMD_INLINE void simd_store_word(uint8_t *bytes, uint64_t word) {
    word = simd_little_endian(word);
    memcpy(bytes, &word, sizeof word);
}

/** 1 in each byte that is not 0. */
SIMD_INLINE uint64_t simd_nonzero_bytes(uint64_t word) {
    return (((word & 0x7f * SIMD_EACH_BYTE) + 0x7f * SIMD_EACH_BYTE) | word) >> 7 & SIMD_EACH_BYTE;
}

/** Widens 32 fields of 1, 2, 4 or 8 bits to a byte each. */
SIMD_INLINE void simd_row_unpack(SimdPath path, uint8_t *restrict row, const uint8_t *restrict packed,
                                 int bits) {
    SIMD_IF_AVX2(path, avx2_row_unpack(row, packed, bits); return )
    for (int i = 0; i < SIMD_ROW * bits / 8; i++)
        for (int field = 0; field < 8 / bits; field++)
            *row++ = (uint8_t)(packed[i] >> field * bits & ((1 << bits) - 1));
}

/** The reverse. Each byte must fit its field. */
SIMD_INLINE void simd_row_pack(SimdPath path, uint8_t *restrict packed, const uint8_t *restrict row,
                               int bits) {
    SIMD_IF_AVX2(path, avx2_row_pack(packed, row, bits); return )
    for (int i = 0; i < SIMD_ROW * bits / 8; i++) {
        unsigned byte = 0;
        for (int field = 0; field < 8 / bits; field++) byte |= (unsigned)*row++ << field * bits;
        packed[i] = (uint8_t)byte;
    }
}

/** In each byte whose bit is set in `where`, clears the bits of `cleared` and then sets those of `set`. */
SIMD_INLINE void simd_row_change(SimdPath path, uint8_t *row, uint32_t where, uint8_t cleared, uint8_t set) {
    SIMD_IF_AVX2(path, avx2_row_change(row, where, cleared, set); return )
    for (int i = 0; i < SIMD_ROW; i += 8) {
        uint64_t ones = simd_nonzero_bytes((where >> i & 0xff) * SIMD_EACH_BYTE & 0x8040201008040201U);
        simd_store_word(row + i, (simd_load_word(row + i) & ~(ones * cleared)) | ones * set);
    }
}

/** A bit for each place where two rows differ. */
SIMD_INLINE uint32_t simd_row_differences(SimdPath path, const uint8_t *a, const uint8_t *b) {
    SIMD_IF_AVX2(path, return avx2_row_differences(a, b))
    uint32_t bits = 0;
    for (int i = 0; i < SIMD_ROW; i += 8) {
        uint64_t ones = simd_nonzero_bytes(simd_load_word(a + i) ^ simd_load_word(b + i));
        bits |= (uint32_t)(ones * 0x0102040810204080U >> 56) << i;
    }
    return bits;
}

/** A bit for each byte that is not `value`. */
SIMD_INLINE uint32_t simd_row_other_than(SimdPath path, const uint8_t *row, uint8_t value) {
    SIMD_IF_AVX2(path, return avx2_row_other_than(row, value))
    uint8_t even[SIMD_ROW];
    memset(even, value, sizeof even);
    return simd_row_differences(path, row, even);
}

/** A bit for each byte that is in `set`, whose 32 bytes hold a bit for each value. */
SIMD_INLINE uint32_t simd_row_members(SimdPath path, const uint8_t *row, const uint8_t *set) {
    SIMD_IF_AVX2(path, return avx2_row_members(row, set))
    uint32_t bits = 0;
    for (int i = 0; i < SIMD_ROW; i++) bits |= (uint32_t)(set[row[i] / 8] >> row[i] % 8 & 1) << i;
    return bits;
}

/** A bit for each of 32 numbers that is `value`. */
SIMD_INLINE uint32_t simd_wide_matches(SimdPath path, const uint16_t *numbers, uint16_t value) {
    SIMD_IF_AVX2(path, return avx2_wide_matches(numbers, value))
    uint8_t differs[SIMD_ROW];
    for (int i = 0; i < SIMD_ROW; i++) differs[i] = numbers[i] != value;
    return ~simd_row_other_than(path, differs, 0);
}

/** Replaces each byte, which is below 16, by that entry of a table. */
SIMD_INLINE void simd_row_look_up(SimdPath path, uint8_t *restrict row, const uint8_t *restrict table) {
    SIMD_IF_AVX2(path, avx2_row_look_up(row, table); return )
    for (int i = 0; i < SIMD_ROW; i++) row[i] = table[row[i]];
}

enum { SIMD_GATHERED = 16 };

/** Reads SIMD_GATHERED fields of 1 to 16 bits. Their numbers are `(numbers[i] + step) & mask`. */
SIMD_INLINE void simd_gather_fields(SimdPath path, uint16_t *restrict out, const uint8_t *restrict fields,
                                    int bits, const uint16_t *restrict numbers, int step, uint16_t mask) {
    SIMD_IF_AVX2(path, avx2_gather_fields(out, fields, bits, numbers, step, mask); return )
    for (int i = 0; i < SIMD_GATHERED; i++) {
        size_t bit = (size_t)((numbers[i] + step) & mask) * (size_t)bits;
        out[i] = (uint16_t)(bits == 16 ? fields[bit / 8] | fields[bit / 8 + 1] << 8
                                       : fields[bit / 8] >> bit % 8 & ((1 << bits) - 1));
    }
}

/** A bit for each of 32 pairs of words that are not both 0. */
SIMD_INLINE uint32_t simd_nonzero_pairs(SimdPath path, const uint32_t *words) {
    SIMD_IF_AVX2(path, return avx2_nonzero_pairs(words))
    uint32_t bits = 0;
    for (int i = 0; i < SIMD_ROW; i++, words += 2) bits |= (uint32_t)((words[0] | words[1]) != 0) << i;
    return bits;
}

/** simd_list_bits() may write this many entries past those that it counts. */
enum { SIMD_LIST_SLACK = 8 };

/** 64 if there is none. With AVX2's companions this is one instruction; without, a test would be a branch. */
SIMD_INLINE int simd_lowest_bit(SimdPath path, uint64_t bits) {
    SIMD_IF_AVX2(path, return avx2_lowest_bit(bits))
    return __builtin_ctzll(bits | 1ULL << 63) + !bits;
}

/** Writes `first` plus the number of each set bit, and returns how many there are. It works in fixed groups,
 *  because a loop that ends with the bits is seldom predicted. */
SIMD_INLINE int simd_list_bits(SimdPath path, uint16_t *out, uint64_t bits, int first) {
    int count = __builtin_popcountll(bits);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++, bits &= bits - 1) *out++ = (uint16_t)(first + simd_lowest_bit(path, bits));
    while (bits) {
#pragma GCC unroll 8
        for (int i = 0; i < SIMD_LIST_SLACK; i++, bits &= bits - 1)
            *out++ = (uint16_t)(first + simd_lowest_bit(path, bits));
    }
    return count;
}

/** For each byte, the numbers of its set bits, a byte each. */
extern const uint64_t SIMD_BITS_OF_BYTE[256];

/** The same for bits of which many are set. It has no branch at all. */
SIMD_INLINE int simd_list_dense_bits(SimdPath path, uint16_t *out, uint32_t bits, int first) {
    SIMD_IF_AVX2(path, return avx2_list_dense_bits(out, bits, first, SIMD_BITS_OF_BYTE))
    return simd_list_bits(path, out, bits, first);
}
