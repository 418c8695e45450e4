/** @file
 *  A token bucket: a steady rate with room for a burst.
 */
#pragma once

#include <stdbool.h>

typedef struct RateLimit {
    double per_second, burst;
} RateLimit;

/** All zero is a full bucket. */
typedef struct RateBucket {
    double used, updated_at;
} RateBucket;

/** Takes one token, if there is one at `now` (in seconds). */
static inline bool rate_take(RateBucket *bucket, RateLimit limit, double now) {
    bucket->used -= (now - bucket->updated_at) * limit.per_second;
    bucket->updated_at = now;
    if (bucket->used < 0) bucket->used = 0;
    if (bucket->used + 1 > limit.burst) return false;
    bucket->used += 1;
    return true;
}
