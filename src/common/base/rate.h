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

/** True if there are that many tokens at `now` (in seconds). It takes none: add to `used` for that. */
static inline bool rate_allows(RateBucket *bucket, RateLimit limit, double tokens, double now) {
    bucket->used -= (now - bucket->updated_at) * limit.per_second;
    bucket->updated_at = now;
    if (bucket->used < 0) bucket->used = 0;
    return bucket->used + tokens <= limit.burst;
}

/** Takes one token, if there is one at `now`. */
static inline bool rate_take(RateBucket *bucket, RateLimit limit, double now) {
    if (!rate_allows(bucket, limit, 1, now)) return false;
    bucket->used += 1;
    return true;
}
