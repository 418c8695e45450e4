#include "common/net/handshake.h"

#include "common/base/text.h"
#include "common/protocol/wire.h"

#include <assert.h>

/* Every version starts an Opening with its kind and the version, and can read a Refusal. */
typedef enum PacketKind { PACKET_OPENING = 1, PACKET_REFUSAL, PACKET_REPLY, PACKET_PROOF } PacketKind;

enum { REFUSAL_TEXT_SIZE = HANDSHAKE_PACKET_MAX - 8 };

static const PacketKind KINDS[NOISE_MESSAGES] = {PACKET_OPENING, PACKET_REPLY, PACKET_PROOF};

_Static_assert(PROTOCOL_VERSION < 128, "the version is written as a varint of one byte");

void handshake_start(Handshake *handshake, Sender side, const uint8_t random[KEY_SIZE]) {
    /* All that goes in the clear before the first key. Whoever changes it on the way spoils the handshake. */
    static const uint8_t PROLOGUE[] = {'H', 'e', 'w', 'n', PACKET_OPENING, PROTOCOL_VERSION};
    handshake->state = side == FROM_CLIENT ? HANDSHAKE_TO_WRITE : HANDSHAKE_TO_READ;
    noise_start(&handshake->noise, side == FROM_CLIENT, (Span){PROLOGUE, sizeof PROLOGUE}, random);
}

static bool fail(Handshake *handshake, const char *why, Error *error) {
    handshake->state = HANDSHAKE_FAILED;
    return FAIL(error, "the handshake failed: %s", why);
}

static bool advance(Handshake *handshake, HandshakeState next) {
    handshake->state = handshake->noise.messages == NOISE_MESSAGES ? HANDSHAKE_DONE : next;
    return true;
}

bool handshake_write(Handshake *handshake, const KeyPair *own, Buffer *out, Error *error) {
    assert(handshake->state == HANDSHAKE_TO_WRITE);
    PacketKind kind = KINDS[handshake->noise.messages];
    buffer_put(out, kind, 1);
    if (kind == PACKET_OPENING) buffer_put(out, PROTOCOL_VERSION, 1);
    if (!noise_write(&handshake->noise, own, (Span){0}, out))
        return fail(handshake, "it offered a key that keeps nothing secret", error);
    return advance(handshake, HANDSHAKE_TO_READ);
}

static bool read_refusal(Handshake *handshake, Reader reader, Error *error) {
    Wire wire = {.in = reader};
    char why[REFUSAL_TEXT_SIZE] = "";
    wire_text(&wire, why, sizeof why);
    if (wire.in.failed) return fail(handshake, "a packet was malformed", error);
    handshake->state = HANDSHAKE_REFUSED;
    return FAIL(error, "%s", why);
}

static bool read_version(Handshake *handshake, Reader *reader, Error *error) {
    unsigned version = (unsigned)reader_varint(reader, UINT32_MAX);
    if (reader->failed) return fail(handshake, "a packet was malformed", error);
    if (version == PROTOCOL_VERSION) return true;
    handshake->state = HANDSHAKE_WRONG_VERSION;
    return FAIL(error, "this server speaks protocol %d and your Hewn speaks %u; %s needs an upgrade",
                PROTOCOL_VERSION, version, version < PROTOCOL_VERSION ? "your Hewn" : "the server");
}

bool handshake_read(Handshake *handshake, Span packet, Error *error) {
    if (packet.size > HANDSHAKE_PACKET_MAX) return fail(handshake, "a packet was too large", error);
    Reader reader = {.rest = packet};
    uint64_t kind = reader_get(&reader, 1);
    if (kind == PACKET_REFUSAL && handshake->noise.is_initiator)
        return read_refusal(handshake, reader, error);
    if (handshake->state != HANDSHAKE_TO_READ || kind != KINDS[handshake->noise.messages])
        return fail(handshake, "a packet came that is no part of it", error);
    if (kind == PACKET_OPENING && !read_version(handshake, &reader, error)) return false;
    /* A payload is a later version's optional fields. */
    Buffer payload = {0};
    bool genuine = noise_read(&handshake->noise, reader.rest, &payload);
    buffer_free(&payload);
    if (!genuine) return fail(handshake, "a packet was altered, or a key was not proved", error);
    return advance(handshake, HANDSHAKE_TO_WRITE);
}

void handshake_finish(Handshake *handshake, Seal *seal) {
    assert(handshake->state == HANDSHAKE_DONE);
    Noise *noise = &handshake->noise;
    *seal = (Seal){.side = noise->is_initiator ? FROM_CLIENT : FROM_SERVER};
    noise_split(noise, &seal->sending, &seal->receiving);
    secret_wipe(noise->chaining_key, sizeof noise->chaining_key);
    secret_wipe(&noise->key, sizeof noise->key);
    secret_wipe(&noise->ephemeral, sizeof noise->ephemeral);
}

void handshake_write_refusal(const char *why, Buffer *out) {
    char text[REFUSAL_TEXT_SIZE];
    text_copy(text, sizeof text, why);
    buffer_put(out, PACKET_REFUSAL, 1);
    wire_text(&(Wire){.out = out}, text, sizeof text);
}

bool handshake_is_refusal(Span packet) { return packet.size && packet.data[0] == PACKET_REFUSAL; }
