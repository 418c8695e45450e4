#include "shaper.h"

#include "common/base/memory.h"

/* Like a home router, it queues a good deal before it drops anything. */
#define QUEUE_SECONDS 1.0

enum { UDP_AND_IP_HEADERS = 28 };

bool shaper_schedule(Shaper *shaper, size_t size, double now, double *arrival) {
    const LinkQuality *quality = &shaper->quality;
    double sent_at = MAX(now, shaper->busy_until);
    if (random_unit(&shaper->random) < quality->loss || sent_at - now > QUEUE_SECONDS) return false;
    if (quality->bytes_per_second > 0)
        sent_at += (double)(size + UDP_AND_IP_HEADERS) / quality->bytes_per_second;
    shaper->busy_until = sent_at;
    double delay = quality->delay_seconds + (random_unit(&shaper->random) * 2 - 1) * quality->jitter_seconds;
    *arrival = sent_at + MAX(delay, 0);
    return true;
}
