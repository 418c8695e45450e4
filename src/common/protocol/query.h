/** @file
 *  The two datagrams that pass outside any connection: a query, and a server's answer. Their layout is the
 *  same in every version of the protocol. docs/protocol.md gives the bytes.
 */
#pragma once

#include "common/protocol/messages.h"

enum {
    /** Where servers with `lan = on` hear searches, whatever their game port. */
    DISCOVERY_PORT = 29499,
    /** Queries are padded to this, which is more than any answer needs. */
    QUERY_SIZE = 256,
};

typedef struct Query {
    bool is_search;
    uint64_t token; /**< The answer repeats it. */
} Query;

/** What a server says of itself. */
typedef struct ServerCard {
    uint64_t instance; /**< Random for each run, so that one that answers on two addresses is listed once. */
    uint32_t protocol_version;
    uint16_t port;
    uint32_t players, max_players;
    char name[PLAYER_NAME_SIZE];
} ServerCard;

void query_encode(Query query, Buffer *out);

/** False for any other datagram. */
bool query_decode(Span datagram, Query *query);

void query_encode_answer(uint64_t token, const ServerCard *card, Buffer *out);

/** False for any other datagram. The name comes out clean: see text_clean(). */
bool query_decode_answer(Span datagram, uint64_t *token, ServerCard *card);
