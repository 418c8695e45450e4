#include "common/base/simd.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* SIMD_PATHS until it is first asked for. Threads that ask at once all come to the same answer. */
static atomic_int chosen = SIMD_PATHS;

static bool has_avx2(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

const char *simd_path_name(SimdPath path) { return path == SIMD_AVX2 ? "avx2" : "portable"; }

bool simd_choose(SimdPath path) {
    if (path == SIMD_AVX2 && !has_avx2()) return false;
    atomic_store_explicit(&chosen, (int)path, memory_order_relaxed);
    return true;
}

SimdPath simd_path(void) {
    if (atomic_load_explicit(&chosen, memory_order_relaxed) == SIMD_PATHS) {
        const char *wanted = getenv("HEWN_SIMD");
        bool is_forced = wanted && !strcmp(wanted, simd_path_name(SIMD_PORTABLE));
        if (is_forced || !simd_choose(SIMD_AVX2)) simd_choose(SIMD_PORTABLE);
    }
    return (SimdPath)atomic_load_explicit(&chosen, memory_order_relaxed);
}
