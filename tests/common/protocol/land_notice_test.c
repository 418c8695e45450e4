#include "common/base/random.h"
#include "common/protocol/land_notice.h"
#include "support/test.h"

#include <string.h>

TEST(a_notice_comes_back_the_same_and_no_part_of_it_passes_for_one) {
    enum { FAR = WORLD_LIMIT / CHUNK_EDGE };
    LandNotice notice = {.settled_distance = 240, .unload_count = 56, .air_count = 200}, back;
    for (int i = 0; i < LAND_NOTICE_CHUNKS_MAX; i++)
        for (int a = 0; a < 3; a++)
            notice.chunks[i].axis[a] = (i % 2 ? 1 : -1) * (FAR - (int)(random_at(1, i, a, 0) % 9));
    Buffer bytes = {0};
    land_notice_encode(&notice, &bytes);
    ck_assert_uint_le(bytes.size, LAND_NOTICE_BYTES_MAX);
    REQUIRE(land_notice_decode(buffer_span(&bytes), &back) && !memcmp(&notice, &back, sizeof back));
    for (size_t size = 0; size < bytes.size; size++)
        REQUIRE(!land_notice_decode((Span){bytes.data, size}, &back));
    buffer_free(&bytes);
}

TEST(a_notice_with_too_many_chunks_or_one_outside_the_world_is_refused) {
    LandNotice notice = {.air_count = 2, .chunks = {{{WORLD_LIMIT / CHUNK_EDGE}}, {{WORLD_LIMIT / 16}}}};
    Buffer bytes = {0};
    land_notice_encode(&notice, &bytes);
    REQUIRE(!land_notice_decode(buffer_span(&bytes), &notice));
    buffer_free(&bytes);
    static const uint8_t TOO_MANY[1024] = {0, 0x80, 0x02, 1};
    REQUIRE(!land_notice_decode((Span){TOO_MANY, sizeof TOO_MANY}, &notice));
}
