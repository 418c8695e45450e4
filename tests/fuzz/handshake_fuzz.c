/* Two honest sides, and between them someone who holds back, alters, repeats and invents packets. */
#include "common/net/handshake.h"
#include "fuzz/rig/fuzz.h"

/* Each starts with a byte for the side and a byte for the channel. */
typedef enum Kind {
    SEND,    /* The side makes its next packet: of the handshake, or else these bytes sealed. */
    DELIVER, /* It gets the packet whose number follows. Any more bytes are a place, and a mask to put there.
              */
    INVENT,  /* It gets these bytes. */
    SKIP,    /* As if as many unreliable packets as the next two bytes say were lost. */
    KIND_COUNT
} Kind;

typedef struct Side {
    Handshake handshake;
    Seal seal;
    bool is_sealed;
} Side;

typedef struct Packet {
    Sender from;
    Channel channel;
    uint64_t number;
    bool is_sealed, was_opened;
    Span message;
    Buffer bytes;
} Packet;

typedef struct Exchange {
    Side sides[2];
    ARRAY(Packet) packets;
} Exchange;

static KeyPair keys[2];

static void seed(Kind kind, Sender side, Channel channel, Span rest) {
    Buffer step = {0};
    buffer_put(&step, side | (unsigned)channel << 8, 2);
    buffer_append(&step, rest.data, rest.size);
    fuzz_seed_step(kind, buffer_span(&step));
    buffer_free(&step);
}

static void seed_pass(uint8_t number, Sender from, Channel channel) {
    seed(SEND, from, channel, span_of_text("a message"));
    seed(DELIVER, !from, channel, (Span){&number, 1});
}

static void seed_opening(void) {
    Handshake handshake;
    Buffer opening = {0}, refusal = {0};
    handshake_start(&handshake, FROM_CLIENT, (uint8_t[KEY_SIZE]){0, 7});
    REQUIRE_OK(handshake_write(&handshake, NULL, &opening, &error));
    handshake_write_refusal("the server is full", &refusal);
    seed(INVENT, FROM_SERVER, CHANNEL_CONTROL, buffer_span(&opening));
    seed(SEND, FROM_SERVER, CHANNEL_CONTROL, (Span){0});
    seed(SEND, FROM_CLIENT, CHANNEL_CONTROL, (Span){0});
    seed(INVENT, FROM_CLIENT, CHANNEL_CONTROL, buffer_span(&refusal));
    fuzz_seed_end();
    buffer_free(&opening);
    buffer_free(&refusal);
}

static void prepare(void) {
    for (uint8_t side = 0; side < 2; side++)
        key_pair_from_secret(&keys[side], (uint8_t[KEY_SIZE]){0, side + 1U});
    for (uint8_t length = 1; length < 12; length++) {
        for (uint8_t i = 0; i < length; i++)
            seed_pass(i, i % 2, i < NOISE_MESSAGES ? CHANNEL_CONTROL : i % CHANNEL_COUNT);
        seed(SKIP, FROM_CLIENT, CHANNEL_MOTION, (Span){(uint8_t[]){SEAL_WINDOW - 2, 0}, 2});
        seed(SEND, length % 2, CHANNEL_MOTION, span_of_text("late"));
        seed(DELIVER, !(length % 2), CHANNEL_MOTION, (Span){(uint8_t[]){length, 9, 1}, 3});
        seed(DELIVER, !(length % 2), CHANNEL_MOTION, (Span){&length, 1});
        seed(DELIVER, !(length % 2), CHANNEL_MOTION, (Span){&length, 1});
        fuzz_seed_end();
    }
    seed_opening();
}

static void finish_if_done(Exchange *exchange, Sender who) {
    Side *side = &exchange->sides[who];
    if (side->handshake.state != HANDSHAKE_DONE) return;
    /* Nobody in between can make a side believe in another key. */
    REQUIRE(public_key_equal(&side->handshake.noise.remote_static, &keys[!who].public_key));
    handshake_finish(&side->handshake, &side->seal);
    side->is_sealed = true;
}

static void send(Exchange *exchange, Sender who, Channel channel, Span message) {
    Side *side = &exchange->sides[who];
    Packet packet = {who, channel, side->seal.sent[channel], side->is_sealed, .message = message};
    if (side->is_sealed) {
        seal_close(&side->seal, channel, message, buffer_extend(&packet.bytes, message.size + SEAL_OVERHEAD));
    } else if (side->handshake.state == HANDSHAKE_TO_WRITE) {
        handshake_write(&side->handshake, &keys[who], &packet.bytes, &(Error){""});
        REQUIRE(packet.bytes.size <= HANDSHAKE_PACKET_MAX);
        finish_if_done(exchange, who);
    }
    ARRAY_PUSH(exchange->packets, packet);
}

/* The packet that the other side made for this place, if these are its bytes. */
static Packet *find_genuine(Exchange *exchange, Sender who, Channel channel, Span bytes) {
    for (size_t i = 0; i < exchange->packets.count; i++) {
        Packet *packet = &exchange->packets.items[i];
        if (packet->is_sealed && packet->from != who && packet->channel == channel &&
            spans_equal(buffer_span(&packet->bytes), bytes))
            return packet;
    }
    return NULL;
}

static void open_sealed(Exchange *exchange, Sender who, Channel channel, Span bytes) {
    Seal *seal = &exchange->sides[who].seal, before = *seal;
    Packet *genuine = find_genuine(exchange, who, channel, bytes);
    uint64_t next = seal->next[channel];
    bool is_due =
        genuine && !genuine->was_opened &&
        (channel == CHANNEL_MOTION ? genuine->number + SEAL_WINDOW >= next : genuine->number == next);
    uint8_t *copy = mem_duplicate(bytes.data, bytes.size);
    Span message;
    REQUIRE(seal_open(seal, channel, copy, bytes.size, &message) == is_due);
    if (is_due) {
        REQUIRE(spans_equal(message, genuine->message));
        genuine->was_opened = true;
    } else {
        REQUIRE(before.window == seal->window && !memcmp(before.next, seal->next, sizeof before.next));
    }
    free(copy);
}

static void receive(Exchange *exchange, Sender who, Channel channel, Span bytes) {
    Side *side = &exchange->sides[who];
    Error error = {""};
    if (side->is_sealed) open_sealed(exchange, who, channel, bytes);
    else if (handshake_read(&side->handshake, bytes, &error)) finish_if_done(exchange, who);
    else REQUIRE(side->handshake.state >= HANDSHAKE_FAILED && fuzz_is_clean(error.text));
}

static void deliver(Exchange *exchange, Sender who, Channel channel, Reader reader) {
    size_t number = reader_get(&reader, 1), place = reader_get(&reader, 1);
    if (number >= exchange->packets.count) return;
    const Buffer *sent = &exchange->packets.items[number].bytes;
    /* A place with no mask cuts the packet there. */
    size_t size = !reader.failed && !reader.rest.size ? MIN(place, sent->size) : sent->size;
    uint8_t *bytes = mem_duplicate(sent->data, size);
    for (size_t i = 0; i < reader.rest.size && place + i < size; i++) bytes[place + i] ^= reader.rest.data[i];
    receive(exchange, who, channel, (Span){bytes, size});
    free(bytes);
}

static void run(const FuzzStep *steps, size_t count) {
    Exchange exchange = {0};
    for (uint8_t who = 0; who < 2; who++)
        handshake_start(&exchange.sides[who].handshake, who, (uint8_t[KEY_SIZE]){0, who + 3U});
    for (const FuzzStep *step = steps; step < steps + count; step++) {
        Reader reader = {.rest = step->bytes};
        Sender who = reader_get(&reader, 1) % 2;
        Channel channel = reader_get(&reader, 1) % CHANNEL_COUNT;
        if (step->kind == SEND) send(&exchange, who, channel, reader.rest);
        else if (step->kind == DELIVER) deliver(&exchange, who, channel, reader);
        else if (step->kind == INVENT) receive(&exchange, who, channel, reader.rest);
        else exchange.sides[who].seal.sent[CHANNEL_MOTION] += reader_get(&reader, 2);
    }
    for (size_t i = 0; i < exchange.packets.count; i++) buffer_free(&exchange.packets.items[i].bytes);
    ARRAY_FREE(exchange.packets);
}

const FuzzTarget FUZZ_TARGET = {KIND_COUNT, 64, prepare, run};
