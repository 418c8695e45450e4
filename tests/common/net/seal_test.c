#include "common/net/seal.h"

#include "common/base/random.h"
#include "support/test.h"

#define TEXT "a message"

typedef struct Packet {
    uint8_t bytes[sizeof TEXT + SEAL_OVERHEAD];
} Packet;

/* One key for both directions, so that only the nonces keep them apart. */
static Seal seal_for(Sender side) { return (Seal){side, {{7}}, .receiving = {{7}}}; }

static Packet next_packet(Seal *seal, Channel channel) {
    Packet packet;
    seal_close(seal, channel, (Span){(const uint8_t *)TEXT, sizeof TEXT}, packet.bytes);
    return packet;
}

static bool opens(Seal *seal, Channel channel, Packet packet) {
    Span message;
    if (!seal_open(seal, channel, packet.bytes, sizeof packet.bytes, &message)) return false;
    REQUIRE(message.size == sizeof TEXT && !memcmp(message.data, TEXT, sizeof TEXT));
    return true;
}

TEST(a_packet_opens_only_whole_on_its_own_channel_and_in_its_own_direction) {
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        Seal client = seal_for(FROM_CLIENT), server = seal_for(FROM_SERVER);
        Packet packet = next_packet(&client, channel);
        REQUIRE(!memmem(packet.bytes, sizeof packet.bytes, "message", 7));
        REQUIRE(!opens(&client, channel, packet));
        for (Channel other = 0; other <= CHANNEL_COUNT; other++)
            REQUIRE(other == channel || !opens(&server, other, packet));
        for (size_t bit = 0; bit < 8 * sizeof packet.bytes; bit++) {
            Packet altered = packet, cut = packet;
            altered.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
            REQUIRE(!opens(&server, channel, altered) &&
                    !seal_open(&server, channel, cut.bytes, bit / 8, &(Span){0}));
        }
        REQUIRE(opens(&server, channel, packet) && !opens(&server, channel, packet));
    }
}

TEST(a_reliable_channel_takes_packets_only_in_turn) {
    Seal client = seal_for(FROM_CLIENT), server = seal_for(FROM_SERVER);
    Packet first = next_packet(&client, CHANNEL_CONTROL), second = next_packet(&client, CHANNEL_CONTROL);
    REQUIRE(!opens(&server, CHANNEL_CONTROL, second));
    REQUIRE(opens(&server, CHANNEL_CONTROL, first) && opens(&server, CHANNEL_CONTROL, second));
    REQUIRE(!opens(&server, CHANNEL_CONTROL, first));
}

TEST(the_replay_window_agrees_with_a_plain_list_also_where_the_numbers_wrap) {
    enum { COUNT = 3000 };
    static const uint64_t STARTS[] = {0, (1ULL << 32) - COUNT / 2};
    static Packet packets[COUNT];
    for (size_t run = 0; run < COUNT_OF(STARTS); run++) {
        Seal client = seal_for(FROM_CLIENT), server = seal_for(FROM_SERVER);
        client.sent[CHANNEL_MOTION] = server.next[CHANNEL_MOTION] = STARTS[run];
        for (int i = 0; i < COUNT; i++) packets[i] = next_packet(&client, CHANNEL_MOTION);
        bool was_opened[COUNT] = {false};
        Random random = {run};
        for (int newest = -1; newest < COUNT - 1;) {
            int leap = random_between(&random, 0, 200) ? random_between(&random, -70, 3)
                                                       : random_between(&random, 62, 66);
            int at = CLAMP(newest + leap, 0, COUNT - 1);
            REQUIRE(opens(&server, CHANNEL_MOTION, packets[at]) ==
                    (!was_opened[at] && newest - at < SEAL_WINDOW));
            was_opened[at] = true;
            newest = MAX(newest, at);
        }
    }
}

TEST(a_packet_does_not_come_back_to_life_when_its_low_bits_come_round_again) {
    Seal client = seal_for(FROM_CLIENT), server = seal_for(FROM_SERVER);
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        Packet old = next_packet(&client, channel);
        client.sent[channel] = server.next[channel] = 1ULL << 32;
        REQUIRE(!opens(&server, channel, old) && opens(&server, channel, next_packet(&client, channel)));
    }
}
