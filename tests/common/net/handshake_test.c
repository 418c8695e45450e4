#include "common/net/handshake.h"

#include "support/test_client.h"

/* Runs a handshake in which one bit of one packet is flipped, unless the packet has no such bit. Returns
 * whether both sides got to the end. */
static bool shake(Handshake sides[2], const KeyPair keys[2], int spoiled_packet, size_t spoiled_bit) {
    handshake_start(&sides[FROM_CLIENT], FROM_CLIENT, test_key("first random").secret);
    handshake_start(&sides[FROM_SERVER], FROM_SERVER, test_key("second random").secret);
    bool ok = true;
    for (int i = 0; ok && i < NOISE_MESSAGES; i++) {
        Buffer packet = {0};
        Error error;
        ok = handshake_write(&sides[i % 2], &keys[i % 2], &packet, &error);
        if (i == spoiled_packet && spoiled_bit < 8 * packet.size)
            packet.data[spoiled_bit / 8] ^= (uint8_t)(1U << spoiled_bit % 8);
        ok = ok && handshake_read(&sides[1 - i % 2], buffer_span(&packet), &error);
        buffer_free(&packet);
    }
    return ok;
}

TEST(a_handshake_proves_both_keys_and_leaves_no_secret_but_the_seals) {
    KeyPair keys[2] = {test_key("Ada"), test_key("server")};
    Handshake sides[2];
    Seal seals[2];
    REQUIRE(shake(sides, keys, -1, 0));
    for (int i = 0; i < 2; i++) {
        handshake_finish(&sides[i], &seals[i]);
        const Noise *noise = &sides[i].noise;
        static const uint8_t ZEROS[KEY_SIZE];
        REQUIRE(public_key_equal(&noise->remote_static, &keys[1 - i].public_key));
        REQUIRE(!memcmp(noise->ephemeral.secret, ZEROS, KEY_SIZE) &&
                !memcmp(noise->chaining_key, ZEROS, KEY_SIZE) && !memcmp(&noise->key, ZEROS, KEY_SIZE));
    }
    REQUIRE(!memcmp(&seals[0].sending, &seals[1].receiving, sizeof(NoiseKey)));
    REQUIRE(!memcmp(&seals[1].sending, &seals[0].receiving, sizeof(NoiseKey)));
    REQUIRE(memcmp(&seals[0].sending, &seals[0].receiving, sizeof(NoiseKey)) != 0);
}

TEST(any_bit_that_is_flipped_spoils_the_handshake) {
    static const size_t SIZES[NOISE_MESSAGES] = {34, 97, 65};
    KeyPair keys[2] = {test_key("Ada"), test_key("server")};
    Handshake sides[2];
    for (int packet = 0; packet < NOISE_MESSAGES; packet++)
        for (size_t bit = 0; bit <= 8 * SIZES[packet]; bit++)
            REQUIRE(shake(sides, keys, packet, bit) == (bit == 8 * SIZES[packet]));
}

TEST(neither_side_can_show_a_public_key_whose_secret_it_lacks) {
    for (int liar = 0; liar < 2; liar++) {
        KeyPair keys[2] = {test_key("Ada"), test_key("server")};
        memcpy(keys[liar].secret, test_key("Mal").secret, KEY_SIZE);
        Handshake sides[2];
        REQUIRE(!shake(sides, keys, -1, 0));
        ck_assert_int_eq(sides[1 - liar].state, HANDSHAKE_FAILED);
    }
}

TEST(an_opening_with_a_key_of_low_order_gets_no_reply) {
    Handshake server;
    KeyPair key = test_key("server");
    Buffer reply = {0};
    handshake_start(&server, FROM_SERVER, key.secret);
    REQUIRE_OK(handshake_read(&server, (Span){(uint8_t[34]){1, PROTOCOL_VERSION}, 34}, &error));
    REQUIRE_ERROR(handshake_write(&server, &key, &reply, &error), "keeps nothing secret");
    buffer_free(&reply);
}
