#include "common/base/random.h"
#include "common/net/bundle.h"
#include "support/test.h"

enum { MESSAGES = 3000 };

typedef struct Traffic {
    Span messages[MESSAGES];
    Channel channels[MESSAGES];
    size_t received, packets;
} Traffic;

static void expect(Traffic *traffic, Channel channel, Span message) {
    Span sent = traffic->messages[traffic->received];
    REQUIRE(channel == traffic->channels[traffic->received++] && message.size == sent.size);
    REQUIRE(!sent.size || !memcmp(message.data, sent.data, sent.size));
}

static void deliver(Traffic *traffic, Bundle *bundle) {
    Span packet = bundle_packet(bundle);
    REQUIRE(packet.size <= DATAGRAM_LIMIT);
    if (!bundle_open(&packet)) expect(traffic, bundle->channel, packet);
    else
        while (packet.size) expect(traffic, bundle->channel, bundle_take(&packet));
    traffic->packets++;
    bundle_clear(bundle);
}

TEST(any_messages_come_out_of_bundles_as_they_went_in) {
    static Traffic traffic;
    uint8_t bytes[2 * DATAGRAM_LIMIT];
    Random random = {3};
    /* One message in four starts as a bundle does. */
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)random_between(&random, 0, 3);
    Bundle bundle = {0};
    for (size_t i = 0; i < MESSAGES; i++) {
        Span message = {bytes + random_between(&random, 0, DATAGRAM_LIMIT),
                        (size_t)random_between(&random, 0, i % 10 ? 40 : DATAGRAM_LIMIT - 3)};
        Channel channel = random_unit(&random) < 0.9 ? CHANNEL_WORLD : CHANNEL_MOTION;
        traffic.messages[i] = message;
        traffic.channels[i] = channel;
        if (bundle_add(&bundle, channel, message)) continue;
        deliver(&traffic, &bundle);
        REQUIRE(bundle_add(&bundle, channel, message));
    }
    deliver(&traffic, &bundle);
    REQUIRE(traffic.received == MESSAGES && traffic.packets < MESSAGES / 3);
    REQUIRE(!bundle_add(&bundle, CHANNEL_WORLD, (Span){bytes, DATAGRAM_LIMIT}));
    bundle_free(&bundle);
}

TEST(a_bundle_that_is_cut_short_ends_with_an_empty_message) {
    Span packet = {(const uint8_t[]){0, 1, 7, 3, 8, 9}, 6};
    REQUIRE(bundle_open(&packet) && bundle_take(&packet).size == 1);
    REQUIRE(bundle_take(&packet).size == 0 && packet.size == 0);
}
