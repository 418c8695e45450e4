#include "common/protocol/query.h"

#include "common/protocol/wire.h"

#include <string.h>

/* To ENet the first two bytes would mean a compressed packet, which Hewn never sends. */
static const uint8_t MAGIC[] = {0xff, 0xff, 'H', 'e', 'w', 'n'};

enum { KIND_DIRECT = 1, KIND_SEARCH, KIND_ANSWER };

static void header_fields(Wire *wire, uint8_t *kind, uint64_t *token) {
    uint8_t magic[sizeof MAGIC];
    memcpy(magic, MAGIC, sizeof magic);
    wire_bytes(wire, magic, sizeof magic);
    wire_require(wire, !memcmp(magic, MAGIC, sizeof magic));
    wire_u8(wire, kind);
    wire_u64(wire, token);
}

static void card_fields(Wire *wire, ServerCard *card) {
    wire_u64(wire, &card->instance);
    wire_varint(wire, &card->protocol_version);
    wire_u16(wire, &card->port);
    wire_varint(wire, &card->players);
    wire_varint(wire, &card->max_players);
    wire_text(wire, card->name, sizeof card->name);
}

void query_encode(Query query, Buffer *out) {
    size_t end = out->size + QUERY_SIZE;
    header_fields(&(Wire){.out = out}, &(uint8_t){query.is_search ? KIND_SEARCH : KIND_DIRECT}, &query.token);
    while (out->size < end) buffer_put(out, 0, 1);
}

bool query_decode(Span datagram, Query *query) {
    /* Every datagram of play passes through here. */
    if (datagram.size < sizeof MAGIC || memcmp(datagram.data, MAGIC, sizeof MAGIC) != 0) return false;
    Wire wire = {.in = {.rest = datagram}};
    uint8_t kind = 0;
    header_fields(&wire, &kind, &query->token);
    query->is_search = kind == KIND_SEARCH;
    return !wire.in.failed && (kind == KIND_DIRECT || kind == KIND_SEARCH);
}

void query_encode_answer(uint64_t token, const ServerCard *card, Buffer *out) {
    Wire wire = {.out = out};
    header_fields(&wire, &(uint8_t){KIND_ANSWER}, &token);
    card_fields(&wire, (ServerCard *)card);
}

bool query_decode_answer(Span datagram, uint64_t *token, ServerCard *card) {
    Wire wire = {.in = {.rest = datagram}};
    uint8_t kind = 0;
    *card = (ServerCard){0};
    header_fields(&wire, &kind, token);
    card_fields(&wire, card);
    return !wire.in.failed && kind == KIND_ANSWER && card->port;
}
