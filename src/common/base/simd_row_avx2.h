/** @file
 *  The AVX2 halves of the functions in simd_row.h, which alone includes this. Rows go by address, because a
 *  vector cannot be passed to code that may be compiled without AVX2. Inlining keeps them in registers.
 */
#pragma once

#include "common/base/simd.h"

#include <immintrin.h>
#include <stdint.h>
#include <string.h>

/* NOLINTBEGIN(portability-simd-intrinsics) */

#define AVX2_INLINE SIMD_TARGET_AVX2 static inline

AVX2_INLINE __m256i avx2_load(const void *bytes) { return _mm256_loadu_si256(bytes); }

AVX2_INLINE void avx2_store(void *bytes, __m256i value) { _mm256_storeu_si256(bytes, value); }

AVX2_INLINE __m256i avx2_bit_of_each_byte(void) { return _mm256_set1_epi64x((int64_t)0x8040201008040201U); }

/* All ones in each byte whose bit is set. */
AVX2_INLINE __m256i avx2_spread(uint32_t bits) {
    __m256i sources = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    __m256i bytes = _mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), sources);
    return _mm256_cmpeq_epi8(bytes & avx2_bit_of_each_byte(), avx2_bit_of_each_byte());
}

AVX2_INLINE void avx2_row_unpack(uint8_t *row, const void *packed, int bits) {
    if (bits == 8) {
        avx2_store(row, avx2_load(packed));
    } else if (bits == 4) {
        __m256i wide = _mm256_cvtepu8_epi16(_mm_loadu_si128(packed));
        avx2_store(row, (wide | _mm256_slli_epi16(wide, 4)) & _mm256_set1_epi8(15));
    } else if (bits == 2) {
        __m256i wide = _mm256_cvtepu8_epi32(_mm_loadl_epi64(packed));
        wide |= _mm256_slli_epi32(wide, 12);
        avx2_store(row, (wide | _mm256_slli_epi32(wide, 6)) & _mm256_set1_epi8(3));
    } else {
        uint32_t word;
        memcpy(&word, packed, sizeof word);
        avx2_store(row, avx2_spread(word) & _mm256_set1_epi8(1));
    }
}

AVX2_INLINE __m128i avx2_narrow(__m256i words) {
    return _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
}

AVX2_INLINE void avx2_row_pack(void *packed, const uint8_t *row, int bits) {
    __m256i bytes = avx2_load(row);
    if (bits == 8) {
        avx2_store(packed, bytes);
    } else if (bits == 4) {
        _mm_storeu_si128(packed, avx2_narrow(_mm256_maddubs_epi16(bytes, _mm256_set1_epi16(0x1001))));
    } else if (bits == 2) {
        __m128i nibbles = avx2_narrow(_mm256_maddubs_epi16(bytes, _mm256_set1_epi16(0x0401)));
        __m128i words = _mm_maddubs_epi16(nibbles, _mm_set1_epi16(0x1001));
        _mm_storel_epi64(packed, _mm_packus_epi16(words, words));
    } else {
        int word = _mm256_movemask_epi8(_mm256_slli_epi16(bytes, 7));
        memcpy(packed, &word, sizeof word);
    }
}

AVX2_INLINE void avx2_row_change(uint8_t *row, uint32_t where, uint8_t cleared, uint8_t set) {
    __m256i chosen = avx2_spread(where);
    avx2_store(row, (avx2_load(row) & ~(chosen & _mm256_set1_epi8((char)cleared))) |
                        (chosen & _mm256_set1_epi8((char)set)));
}

AVX2_INLINE uint32_t avx2_row_differences(const uint8_t *a, const uint8_t *b) {
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(avx2_load(a), avx2_load(b)));
}

AVX2_INLINE uint32_t avx2_row_other_than(const uint8_t *row, uint8_t value) {
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(avx2_load(row), _mm256_set1_epi8((char)value)));
}

AVX2_INLINE uint32_t avx2_row_members(const uint8_t *row, const uint8_t *set) {
    __m256i values = avx2_load(row), both = avx2_load(set);
    __m256i places = _mm256_srli_epi16(values, 3) & _mm256_set1_epi8(15);
    __m256i bytes =
        _mm256_blendv_epi8(_mm256_shuffle_epi8(_mm256_permute4x64_epi64(both, 0x44), places),
                           _mm256_shuffle_epi8(_mm256_permute4x64_epi64(both, 0xee), places), values);
    __m256i bit = _mm256_shuffle_epi8(avx2_bit_of_each_byte(), values & _mm256_set1_epi8(7));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes & bit, bit));
}

AVX2_INLINE uint32_t avx2_wide_matches(const uint16_t *numbers, uint16_t value) {
    __m256i values = _mm256_set1_epi16((short)value);
    __m256i matches = _mm256_packs_epi16(_mm256_cmpeq_epi16(avx2_load(numbers), values),
                                         _mm256_cmpeq_epi16(avx2_load(numbers + 16), values));
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(matches, 0xd8));
}

AVX2_INLINE void avx2_row_look_up(uint8_t *row, const void *table) {
    avx2_store(row, _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table)), avx2_load(row)));
}

/* It reads the whole 32-bit word that a field lies in, and so never past the last field. */
AVX2_INLINE __m256i avx2_gather_eight(const void *fields, int bits, __m256i numbers) {
    __m256i places = _mm256_slli_epi32(numbers, __builtin_ctz((unsigned)bits));
    __m256i words = _mm256_i32gather_epi32(fields, _mm256_srli_epi32(places, 5), 4);
    return _mm256_srlv_epi32(words, places & _mm256_set1_epi32(31)) & _mm256_set1_epi32((1 << bits) - 1);
}

AVX2_INLINE void avx2_gather_fields(uint16_t *out, const uint8_t *fields, int bits, const uint16_t *numbers,
                                    int step, uint16_t mask) {
    __m256i both =
        _mm256_add_epi16(avx2_load(numbers), _mm256_set1_epi16((short)step)) & _mm256_set1_epi16((short)mask);
    __m256i even = avx2_gather_eight(fields, bits, both & _mm256_set1_epi32(0xffff));
    avx2_store(out,
               even | _mm256_slli_epi32(avx2_gather_eight(fields, bits, _mm256_srli_epi32(both, 16)), 16));
}

AVX2_INLINE uint32_t avx2_nonzero_pairs(const uint32_t *words) {
    uint32_t zeros = 0;
    for (int i = 0; i < 32; i += 4, words += 8) {
        __m256i is_zero = _mm256_cmpeq_epi64(avx2_load(words), _mm256_setzero_si256());
        zeros |= (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(is_zero)) << i;
    }
    return ~zeros;
}

AVX2_INLINE int avx2_lowest_bit(uint64_t bits) { return (int)_tzcnt_u64(bits); }

AVX2_INLINE int avx2_list_dense_bits(uint16_t *out, uint32_t bits, int first, const uint64_t *table) {
    __m128i firsts = _mm_set1_epi16((short)first);
    size_t count = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++, bits >>= 8, firsts = _mm_add_epi16(firsts, _mm_set1_epi16(8))) {
        __m128i numbers = _mm_cvtepu8_epi16(_mm_loadl_epi64((const void *)&table[bits & 255]));
        _mm_storeu_si128((void *)(out + count), _mm_add_epi16(numbers, firsts));
        count += (size_t)__builtin_popcount(bits & 255);
    }
    return (int)count;
}

/* NOLINTEND(portability-simd-intrinsics) */
