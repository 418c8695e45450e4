#include "common/net/screen.h"

#include "common/protocol/messages.h"
#include "support/test.h"

#include <enet/enet.h>

enum { LIMIT = 5000 };

static bool passes(const void *command, size_t size, size_t packet_size, size_t limit) {
    static const uint8_t HEADER[] = {0x80, 5, 0, 0};
    Buffer datagram = {0};
    buffer_append(&datagram, HEADER, sizeof HEADER);
    buffer_append(&datagram, command, size);
    memset(buffer_extend(&datagram, packet_size), 0, packet_size);
    ck_assert_uint_eq(screen_peer(buffer_span(&datagram)), 5);
    bool result = screen_passes(buffer_span(&datagram), limit);
    buffer_free(&datagram);
    return result;
}

static bool fragment_passes(enet_uint8 kind, uint32_t count, uint32_t total, size_t limit) {
    ENetProtocolSendFragment command = {{kind, CHANNEL_WORLD, 0},
                                        .dataLength = ENET_HOST_TO_NET_16(100),
                                        .fragmentCount = ENET_HOST_TO_NET_32(count),
                                        .totalLength = ENET_HOST_TO_NET_32(total)};
    return passes(&command, sizeof command, 100, limit);
}

static bool whole_passes(uint16_t said, size_t sent) {
    ENetProtocolSendReliable command = {{ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 0, 0},
                                        ENET_HOST_TO_NET_16(said)};
    return passes(&command, sizeof command, sent, SCREEN_WHOLE_MAX);
}

TEST(a_datagram_that_would_make_enet_allocate_out_of_proportion_does_not_pass) {
    REQUIRE(fragment_passes(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 4, LIMIT, LIMIT));
    REQUIRE(!fragment_passes(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 1 << 20, LIMIT, LIMIT));
    REQUIRE(!fragment_passes(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 4, LIMIT + 1, LIMIT));
    REQUIRE(!fragment_passes(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT, 4, LIMIT, LIMIT));
    REQUIRE(!fragment_passes(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 2, SCREEN_WHOLE_MAX, SCREEN_WHOLE_MAX));
    REQUIRE(whole_passes(SCREEN_WHOLE_MAX, SCREEN_WHOLE_MAX));
    REQUIRE(!whole_passes(SCREEN_WHOLE_MAX + 1, SCREEN_WHOLE_MAX + 1) && !whole_passes(0, 0) &&
            !whole_passes(30, 29));
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        ENetProtocolSendUnreliable command = {
            {ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, (enet_uint8)channel, 0}, 0, ENET_HOST_TO_NET_16(30)};
        REQUIRE(passes(&command, sizeof command, 30, LIMIT) == (channel == CHANNEL_MOTION));
    }
}
