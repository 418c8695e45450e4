#include "common/protocol/land_notice.h"

#include "common/protocol/wire.h"

#include <stdlib.h>

enum { CHUNK_LIMIT = WORLD_LIMIT / CHUNK_EDGE + 64, SETTLED_MAX = UINT16_MAX };

static void notice_fields(Wire *wire, LandNotice *notice) {
    wire_count(wire, &notice->settled_distance, SETTLED_MAX);
    wire_count(wire, &notice->unload_count, LAND_NOTICE_CHUNKS_MAX);
    wire_count(wire, &notice->air_count, LAND_NOTICE_CHUNKS_MAX - notice->unload_count);
    ChunkPos last = {0};
    for (uint32_t i = 0; !wire->in.failed && i < notice->unload_count + notice->air_count; i++) {
        int32_t step[3] = {0};
        for (int a = 0; wire->out && a < 3; a++) step[a] = notice->chunks[i].axis[a] - last.axis[a];
        wire_triple(wire, step, 2 * CHUNK_LIMIT);
        for (int a = 0; !wire->in.failed && a < 3; a++) {
            last.axis[a] += step[a];
            wire_require(wire, abs(last.axis[a]) <= CHUNK_LIMIT);
        }
        if (!wire->out) notice->chunks[i] = last;
    }
}

void land_notice_encode(const LandNotice *notice, Buffer *out) {
    notice_fields(&(Wire){.out = out}, (LandNotice *)notice);
}

bool land_notice_decode(Span bytes, LandNotice *notice) {
    Wire wire = {.in = {.rest = bytes}};
    notice_fields(&wire, notice);
    return !wire.in.failed;
}
