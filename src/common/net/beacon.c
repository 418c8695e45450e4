#include "common/net/beacon.h"

#include "common/base/text.h"
#include "common/net/udp.h"

#include <sodium.h>

#define ANSWER_RATE_LIMIT ((RateLimit){200, 400})
#define SENDER_RATE_LIMIT ((RateLimit){10, 30})

enum { DATAGRAMS_PER_POLL = 64 };

void beacon_open(Beacon *beacon, const char *name, uint16_t game_port, int max_players) {
    *beacon = (Beacon){.card = {.protocol_version = PROTOCOL_VERSION,
                                .port = game_port,
                                .max_players = (uint32_t)max_players},
                       .descriptor = -1};
    randombytes_buf(&beacon->card.instance, sizeof beacon->card.instance);
    text_copy(beacon->card.name, sizeof beacon->card.name, name);
}

bool beacon_serve_lan(Beacon *beacon, Address discovery_address, Error *error) {
    beacon->answers_searches = true;
    beacon->descriptor = udp_open(discovery_address, UDP_SHARED, error);
    return beacon->descriptor >= 0;
}

void beacon_close(Beacon *beacon) { udp_close(beacon->descriptor); }

/* One sender's flood uses up its own share first, and leaves the rest to others. */
static bool take_turn(Beacon *beacon, uint32_t host, double now) {
    uint32_t folded = host ^ host >> 8 ^ host >> 16 ^ host >> 24;
    return rate_take(&beacon->rate_by_sender[folded % BEACON_BUCKETS], SENDER_RATE_LIMIT, now) &&
           rate_take(&beacon->rate, ANSWER_RATE_LIMIT, now);
}

bool beacon_consider(Beacon *beacon, int descriptor, Address from, Span datagram, double now) {
    Query query = {0};
    if (!query_decode(datagram, &query)) return false;
    if (query.is_search && !beacon->answers_searches) return true;
    Buffer answer = {0};
    query_encode_answer(query.token, &beacon->card, &answer);
    if (answer.size <= datagram.size && take_turn(beacon, from.host, now))
        udp_send(descriptor, from, buffer_span(&answer));
    buffer_free(&answer);
    return true;
}

void beacon_poll(Beacon *beacon, double now) {
    Datagram datagram;
    for (int i = 0;
         beacon->descriptor >= 0 && i < DATAGRAMS_PER_POLL && udp_receive(beacon->descriptor, &datagram); i++)
        beacon_consider(beacon, beacon->descriptor, datagram.from, (Span){datagram.bytes, datagram.size},
                        now);
}
