#include "common/base/simd_row.h"

/* Each macro lists the values of one more bit, from the lowest, behind the `tail` of the higher ones. */
#define PREPEND(tail, bit) ((uint64_t)(tail) << 8 | (bit))
#define BITS_1(tail) (tail), PREPEND(tail, 0)
#define BITS_2(tail) BITS_1(tail), BITS_1(PREPEND(tail, 1))
#define BITS_3(tail) BITS_2(tail), BITS_2(PREPEND(tail, 2))
#define BITS_4(tail) BITS_3(tail), BITS_3(PREPEND(tail, 3))
#define BITS_5(tail) BITS_4(tail), BITS_4(PREPEND(tail, 4))
#define BITS_6(tail) BITS_5(tail), BITS_5(PREPEND(tail, 5))
#define BITS_7(tail) BITS_6(tail), BITS_6(PREPEND(tail, 6))

const uint64_t SIMD_BITS_OF_BYTE[256] = {BITS_7(0), BITS_7(7)};
