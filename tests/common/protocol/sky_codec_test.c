#include "common/base/random.h"
#include "common/protocol/sky_codec.h"
#include "support/test.h"

static LocalBox random_area(Random *random) {
    LocalBox area = WHOLE_CHUNK;
    for (int a = 0; a < 3 && random_between(random, 0, 2); a += 2) {
        area.min.axis[a] = (uint8_t)random_between(random, 0, CHUNK_EDGE - 1);
        area.max.axis[a] = (uint8_t)random_between(random, area.min.axis[a], CHUNK_EDGE - 1);
    }
    return area;
}

TEST(an_area_of_sky_heights_comes_back_the_same_and_garbled_bytes_touch_nothing_outside_it) {
    Random random = {8};
    ChunkCodec codec = {0};
    for (int round = 0; round < 400; round++) {
        SkyHeights sent, got = {0};
        int reach = round % 2 ? 2 : WORLD_LIMIT / 2;
        for (size_t i = 0; i < COUNT_OF(sent.y); i++) sent.y[i] = 2 * random_between(&random, -reach, reach);
        LocalBox area = random_area(&random);
        Buffer bytes = {0};
        sky_encode(&codec, &sent, area, &bytes);
        REQUIRE(bytes.size <= SKY_ENCODED_MAX);
        REQUIRE(!sky_decode(&codec, (Span){bytes.data, bytes.size - 1}, area, &got));
        uint8_t *victim = &bytes.data[random_between(&random, 0, (int)bytes.size - 1)];
        *victim ^= 0x85;
        sky_decode(&codec, buffer_span(&bytes), area, &got);
        *victim ^= 0x85;
        REQUIRE(sky_decode(&codec, buffer_span(&bytes), area, &got));
        for (int i = 0; i < CHUNK_EDGE * CHUNK_EDGE; i++) {
            LocalPos pos = {{(uint8_t)(i % CHUNK_EDGE), 0, (uint8_t)(i / CHUNK_EDGE)}};
            REQUIRE(got.y[i] == (local_box_contains(area, pos) ? sent.y[i] : 0));
        }
        buffer_free(&bytes);
    }
    chunk_codec_free(&codec);
}
