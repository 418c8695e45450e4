/** @file
 *  What a client is told of its land besides chunks: which to forget, which are all air, and how far out it
 *  has all that it will get. docs/protocol.md gives the layout.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/world/coords.h"

enum { LAND_NOTICE_CHUNKS_MAX = 256, LAND_NOTICE_BYTES_MAX = 16 + 15 * LAND_NOTICE_CHUNKS_MAX };

typedef struct LandNotice {
    /** Nothing nearer than this many blocks is on its way: what the client lacks there is hidden. */
    uint32_t settled_distance;
    uint32_t unload_count, air_count;
    ChunkPos chunks[LAND_NOTICE_CHUNKS_MAX]; /**< Those to unload, and then those of air. */
} LandNotice;

/** Appends the notice to `out`. */
void land_notice_encode(const LandNotice *notice, Buffer *out);

/** Any bytes are safe to pass. */
bool land_notice_decode(Span bytes, LandNotice *notice);
