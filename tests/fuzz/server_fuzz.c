/* What clients send, through the real transport and gateway into a real game. */
#include "fuzz/rig/fake_enet.h"
#include "fuzz/rig/fuzz.h"
#include "fuzz/rig/plain.h"
#include "fuzz/rig/play.h"

/* The first byte of each says who, on which channel, or for how long. */
typedef enum Kind {
    MENDED,   /* A message, with its counters made right. */
    AS_IT_IS, /* Any bytes, sealed. */
    UNSEALED, /* Any bytes, from whoever connected last. */
    DATAGRAM, /* From outside any connection. */
    TICKS,
    KIND_COUNT
} Kind;

enum { TICKS_MAX = 8 };

static void seed_message(Kind kind, Who who, Message message) {
    Buffer step = {0};
    buffer_put(&step, who, 1);
    message_encode(&message, &step);
    fuzz_seed_step(kind, buffer_span(&step));
    buffer_free(&step);
}

static void seed_ticks(void) { fuzz_seed_step(TICKS, (Span){(uint8_t[]){1}, 1}); }

static void seed_stranger(void) {
    seed_message(MENDED, ADA, (Message){.type = MSG_HOLD});
    seed_message(AS_IT_IS, STRANGER,
                 (Message){.type = MSG_HELLO, .hello = {.name = "Cleo", .view_distance = 64}});
    seed_message(AS_IT_IS, STRANGER, (Message){.type = MSG_FETCH, .fetch = {1, 0, 1, {5}}});
    seed_message(AS_IT_IS, STRANGER, (Message){.type = MSG_READY, .revision = 1});
    seed_message(AS_IT_IS, STRANGER, (Message){.type = MSG_HOLD});
    seed_ticks();
    fuzz_seed_end();
    seed_message(AS_IT_IS, STRANGER, (Message){.type = MSG_HELLO, .hello.name = "ADA"});
    seed_message(UNSEALED, 0, (Message){.type = MSG_HOLD});
    Buffer query = {0};
    buffer_put(&query, 0, 1);
    query_encode((Query){.token = 1}, &query);
    fuzz_seed_step(DATAGRAM, buffer_span(&query));
    buffer_free(&query);
    fuzz_seed_end();
}

static void prepare(void) {
    stage_prepare();
    Play play = play_of_a_player();
    bool is_played[MSG_TYPE_END] = {[MSG_HELLO] = true, [MSG_FETCH] = true, [MSG_READY] = true};
    for (int round = 0; round < 3; round++)
        for (const Message *message = play.items; message < play.items + play.count; message++) {
            is_played[message->type] = true;
            if (message->type) {
                seed_message(round < 2 ? MENDED : AS_IT_IS, round ? BO : ADA, *message);
                continue;
            }
            seed_ticks();
            /* Ada's is one long seed, because her last scenes need creative mode. */
            if (round || message == play.items + play.count - 1) fuzz_seed_end();
        }
    for (MessageType type = MSG_HELLO; type < MSG_TYPE_END; type++)
        REQUIRE_THAT(is_played[type] || message_rule(type)->sender == FROM_SERVER, message_rule(type)->name);
    ARRAY_FREE(play);
    seed_stranger();
}

static void send(Stage *stage, Who who, Kind kind, Span packet) {
    Message message;
    if (kind == MENDED &&
        message_decode(packet, FROM_CLIENT, plain_channel(packet), PHASE_PLAYING, &message, &(Error){""})) {
        stage_send(stage, who, message);
    } else {
        net_send_packet(stage_visit(stage, who)->peer, plain_channel(packet), packet);
        stage_settle(stage);
    }
}

static void run(const FuzzStep *steps, size_t count) {
    stage_restore();
    Stage *stage = stage_open();
    bool ada_is_blameless = true;
    for (const FuzzStep *step = steps; step < steps + count; step++) {
        Reader reader = {.rest = step->bytes};
        unsigned first = (unsigned)reader_get(&reader, 1);
        if (step->kind == TICKS) stage_tick(stage, (int)(first % TICKS_MAX) + 1);
        if (step->kind == DATAGRAM) REQUIRE(fake_enet_show_datagram(reader.rest) <= reader.rest.size);
        if (step->kind == UNSEALED) fake_enet_forge(first % CHANNEL_COUNT, reader.rest);
        if (step->kind == MENDED || step->kind == AS_IT_IS)
            send(stage, first % WHO_COUNT, step->kind, reader.rest);
        bool is_harmless =
            step->kind == TICKS || step->kind == DATAGRAM ||
            (step->kind != UNSEALED && first % WHO_COUNT != ADA) ||
            (step->kind == MENDED && spans_equal(reader.rest, (Span){(uint8_t[]){MSG_HOLD, 0}, 2}));
        ada_is_blameless &= is_harmless;
    }
    stage_tick(stage, 1);
    /* Nothing that another sends ends her connection, or gains them a role. */
    REQUIRE(!ada_is_blameless || !stage->visitors[ADA].has_ended);
    for (Who who = BO; ada_is_blameless && who < WHO_COUNT; who++) {
        const Player *player = game_player(stage->game, stage->visitors[who].id);
        REQUIRE(!player || player_role(player) <= ROLE_PLAYER);
    }
    stage_close(stage);
}

const FuzzTarget FUZZ_TARGET = {KIND_COUNT, 64, prepare, run};
