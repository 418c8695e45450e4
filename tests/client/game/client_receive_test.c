#include "common/protocol/sky_codec.h"
#include "support/mock_server.h"

static Mock mock_welcome(void) {
    Mock mock = mock_open();
    /* The client asked for the shortest view. */
    net_send(mock.peer, &(Message){MSG_WELCOME, .welcome = {1, VIEW_DISTANCE_MAX,
                                                            .view_distance_max = VIEW_DISTANCE_MAX}});
    MOCK_UNTIL(&mock, mock.client->state == CLIENT_ARRIVING);
    return mock;
}

TEST(a_client_leaves_a_server_that_sends_more_land_than_it_asked_for) {
    for (int sends_sky = 0; sends_sky < 2; sends_sky++) {
        Mock mock = mock_welcome();
        ChunkCodec codec = {0};
        Buffer encoded = {0};
        Chunk *air = chunk_create(CELL_AIR);
        if (sends_sky) sky_encode(&codec, &(SkyHeights){0}, WHOLE_CHUNK, &encoded);
        else chunk_encode(&codec, air, &encoded);
        for (int i = 0; i < 1000; i++)
            net_send(mock.peer,
                     sends_sky ? &(Message){MSG_SKY, .sky = {{{i, 0, 0}}, WHOLE_CHUNK, buffer_span(&encoded)}}
                               : &(Message){MSG_CHUNK, .chunk = {{{0, i, 0}}, buffer_span(&encoded)}});
        MOCK_UNTIL(&mock, mock.client->state == CLIENT_ENDED);
        REQUIRE_CONTAINS(mock.client->ending.text, "more land than fits the view distance");
        REQUIRE(mock.client->world->chunks.count < 530 && mock.client->world->columns.count < 80);
        chunk_destroy(air);
        buffer_free(&encoded);
        chunk_codec_free(&codec);
        mock_close(&mock);
    }
}

TEST(a_client_keeps_only_so_many_signs) {
    Signs signs = {0};
    SignMessage sign = {.text = "hello"};
    for (int i = 0; i <= SIGNS_MAX; i++) {
        sign.block.x = i;
        signs_receive(&signs, &sign);
    }
    REQUIRE(signs.count == SIGNS_MAX && !signs_find(&signs, sign.block));
    signs_unload(&signs, (ChunkPos){{0}});
    signs_receive(&signs, &sign);
    signs_receive(&signs, &sign);
    REQUIRE(signs.count == SIGNS_MAX - CHUNK_EDGE + 1 && signs_find(&signs, sign.block));
    signs_free(&signs);
}
