#include "common/net/noise.h"

#include "support/programs.h"

#include <sodium.h>

typedef struct Bytes {
    uint8_t data[256];
    size_t size;
} Bytes;

static Bytes field(const char *json, const char *path, int index) {
    char whole_path[64];
    if (index < 0) text_format(whole_path, sizeof whole_path, "$.%s", path);
    else text_format(whole_path, sizeof whole_path, "$.messages[%d].%s", index, path);
    const char *digits = json_text(json, whole_path);
    Bytes bytes = {0};
    REQUIRE(!sodium_hex2bin(bytes.data, sizeof bytes.data, digits, strlen(digits), NULL, &bytes.size, NULL));
    return bytes;
}

static Span span_of(const Bytes *bytes) { return (Span){bytes->data, bytes->size}; }

static void require_bytes(Span got, Bytes wanted) {
    ck_assert_uint_eq(got.size, wanted.size);
    ck_assert_mem_eq(got.data, wanted.data, wanted.size);
}

TEST_WITH_DATA(the_handshake_and_what_follows_match_the_published_vector) {
    Buffer file = {0};
    REQUIRE_OK(file_read_text(test_data("noise/xx_25519_chachapoly_sha256.json").text, &file, &error));
    for (char *line_end; (line_end = strchr((char *)file.data, '\n'));) *line_end = ' ';
    const char *json = buffer_text(&file);
    ck_assert_str_eq(json_text(json, "$.protocol_name"), "Noise_XX_25519_ChaChaPoly_SHA256");

    KeyPair keys[2];
    Noise sides[2];
    for (int i = 0; i < 2; i++) {
        Bytes prologue = field(json, i ? "resp_prologue" : "init_prologue", -1);
        key_pair_from_secret(&keys[i], field(json, i ? "resp_static" : "init_static", -1).data);
        noise_start(&sides[i], !i, span_of(&prologue),
                    field(json, i ? "resp_ephemeral" : "init_ephemeral", -1).data);
    }
    for (int i = 0; i < NOISE_MESSAGES; i++) {
        Bytes payload = field(json, "payload", i);
        Buffer message = {0}, read = {0};
        REQUIRE(noise_write(&sides[i % 2], &keys[i % 2], span_of(&payload), &message));
        require_bytes(buffer_span(&message), field(json, "ciphertext", i));
        REQUIRE(noise_read(&sides[1 - i % 2], buffer_span(&message), &read));
        require_bytes(buffer_span(&read), payload);
        buffer_free(&message);
        buffer_free(&read);
    }
    NoiseKey sending[2], receiving[2];
    for (int i = 0; i < 2; i++) {
        require_bytes((Span){sides[i].hash, NOISE_HASH_SIZE}, field(json, "handshake_hash", -1));
        REQUIRE(public_key_equal(&sides[i].remote_static, &keys[1 - i].public_key));
        noise_split(&sides[i], &sending[i], &receiving[i]);
    }
    uint64_t nonces[2] = {0};
    for (int i = NOISE_MESSAGES; i < 6; i++) {
        Bytes payload = field(json, "payload", i), sealed = {.size = payload.size + NOISE_TAG_SIZE};
        uint64_t nonce = nonces[i % 2]++;
        noise_encrypt(&sending[i % 2], nonce, (Span){0}, span_of(&payload), sealed.data);
        require_bytes(span_of(&sealed), field(json, "ciphertext", i));
        REQUIRE(noise_decrypt(&receiving[1 - i % 2], nonce, (Span){0}, span_of(&sealed), sealed.data));
        require_bytes((Span){sealed.data, payload.size}, payload);
    }
    buffer_free(&file);
}
