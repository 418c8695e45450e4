/** @file
 *  Chooses at run time between AVX2 and portable code. A hot function is written once and compiled for both,
 *  and both give the same results. HEWN_SIMD=portable in the environment turns AVX2 off.
 */
#pragma once

#include <stdbool.h>

typedef enum SimdPath { SIMD_PORTABLE, SIMD_AVX2, SIMD_PATHS } SimdPath;

/** The path in use. Any thread may ask. */
SimdPath simd_path(void);

/** "portable" or "avx2". */
const char *simd_path_name(SimdPath path);

/** Makes the whole process use a path. Returns false, and changes nothing, if the processor lacks it. */
bool simd_choose(SimdPath path);

/** For what a SIMD_FUNCTION calls: only inlined code is compiled for its caller's instructions. */
#define SIMD_INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#define SIMD_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define SIMD_TARGET_AVX2
#endif

#define SIMD_UNWRAP(...) __VA_ARGS__

/** Begins a static function without a result, whose body sees the constant `SimdPath path`:
 *
 *      SIMD_FUNCTION(halve, (float *values, int count), (values, count)) { ... }
 */
#define SIMD_FUNCTION(name, parameters, arguments)                                                        \
    SIMD_INLINE void name##_on(SimdPath path, SIMD_UNWRAP parameters);                                    \
    SIMD_TARGET_AVX2 __attribute__((flatten, noinline)) static void name##_avx2(SIMD_UNWRAP parameters) { \
        name##_on(SIMD_AVX2, SIMD_UNWRAP arguments);                                                      \
    }                                                                                                     \
    __attribute__((noinline)) static void name##_portable(SIMD_UNWRAP parameters) {                       \
        name##_on(SIMD_PORTABLE, SIMD_UNWRAP arguments);                                                  \
    }                                                                                                     \
    static void name(SIMD_UNWRAP parameters) {                                                            \
        if (simd_path() == SIMD_AVX2) name##_avx2(SIMD_UNWRAP arguments);                                 \
        else name##_portable(SIMD_UNWRAP arguments);                                                      \
    }                                                                                                     \
    SIMD_INLINE void name##_on(__attribute__((unused)) SimdPath path, SIMD_UNWRAP parameters)
