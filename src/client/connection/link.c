#include "client/connection/link.h"

#include "common/base/clock.h"
#include "common/base/lines.h"
#include "common/base/thread.h"

#include <string.h>

#define SERVICE_SECONDS 0.005
#define HANG_UP_SECONDS 0.6

/* Past this, the thread stops reading until the game has caught up. */
enum { INBOX_BYTES_MAX = 32 << 20 };
/* Past this, it leaves the decoding to the game. */
enum { DECODED_BYTES_MAX = 16 << 20 };

/* Owns its packet and its land. */
typedef struct Arrival {
    NetEvent event;
    DecodedLand *land;
} Arrival;

typedef ARRAY(Arrival) Arrivals;

typedef struct Inbox {
    Arrivals arrivals;
    size_t bytes, decoded_bytes;
    size_t looked_at; /* The arrivals before this one have had their turn to be decoded. */
} Inbox;

struct Link {
    Thread *thread;
    ChunkCodec codec; /* The thread's. */
    Arrivals taken;
    size_t taken_read;
    RateBucket messages;

    Monitor *monitor; /* Guards the rest. */
    NetHost *host;
    NetPeer *peer;
    Inbox inbox;
    bool connected;
    double close_by; /* 0 until link_hang_up(). */
};

static Span failure_text(Link *link, Error *text) {
    bool is_refusal = net_handshake_state(link->peer) == HANDSHAKE_REFUSED;
    error_set(text, "%s%s", net_failure(link->host),
              is_refusal ? " (the server said this before proving who it is)" : "");
    return (Span){(const uint8_t *)text->text, strlen(text->text) + 1};
}

static void receive(Link *link) {
    for (NetEvent event; link->inbox.bytes < INBOX_BYTES_MAX && net_poll(link->host, &event);) {
        Error text;
        if (event.kind == NET_SPOILED) continue;
        link->connected = event.kind != NET_DISCONNECTED;
        if (event.kind == NET_OFFERED) event.packet = (Span){net_peer_key(link->peer)->bytes, KEY_SIZE};
        if (event.kind == NET_FAILED) event.packet = failure_text(link, &text);
        event.packet.data = mem_duplicate(event.packet.data, event.packet.size);
        link->inbox.bytes += event.packet.size + sizeof(Arrival);
        ARRAY_PUSH(link->inbox.arrivals, (Arrival){.event = event});
    }
}

static bool has_more_to_decode(const Inbox *inbox) {
    return inbox->looked_at < inbox->arrivals.count && inbox->decoded_bytes < DECODED_BYTES_MAX;
}

/* The game never waits for this. If it takes the inbox meanwhile, one packet is decoded in vain. */
static void decode_next(Link *link) {
    Inbox *inbox = &link->inbox;
    NetEvent event = inbox->arrivals.items[inbox->looked_at++].event;
    DecodedLand *land = event.kind == NET_RECEIVED ? decoded_land_create(event.packet) : NULL;
    if (!land) return;
    monitor_leave(link->monitor);
    size_t size = decoded_land_fill(land, &link->codec);
    monitor_enter(link->monitor);
    if (!inbox->looked_at) {
        decoded_land_destroy(land);
        return;
    }
    inbox->arrivals.items[inbox->looked_at - 1].land = land;
    inbox->decoded_bytes += size;
}

static bool has_hung_up(const Link *link) {
    return link->close_by && (!link->connected || clock_seconds() >= link->close_by);
}

static void link_main(void *argument) {
    Link *link = argument;
    monitor_enter(link->monitor);
    while (!has_hung_up(link)) {
        receive(link);
        double until = clock_seconds() + SERVICE_SECONDS;
        while (has_more_to_decode(&link->inbox) && clock_seconds() < until) decode_next(link);
        if (link->inbox.arrivals.count) monitor_wake_all(link->monitor);
        double seconds = has_more_to_decode(&link->inbox) ? 0 : SERVICE_SECONDS;
        int descriptor = link->inbox.bytes < INBOX_BYTES_MAX ? net_descriptor(link->host) : -1;
        monitor_leave(link->monitor);
        descriptors_wait(&descriptor, 1, seconds);
        monitor_enter(link->monitor);
    }
    net_drop(link->peer);
    monitor_leave(link->monitor);
}

Link *link_open(Address address, Error *error) {
    NetPeer *peer;
    NetHost *host = net_connect(address, &peer, error);
    if (!host) return NULL;
    Link *link = mem_alloc(sizeof *link);
    *link = (Link){.monitor = monitor_create(), .host = host, .peer = peer};
    link->thread = thread_start(link_main, link);
    return link;
}

Link *link_adopt(NetHost *host, NetPeer *peer) {
    Link *link = mem_alloc(sizeof *link);
    *link = (Link){.monitor = monitor_create(), .host = host, .peer = peer, .connected = true};
    Span key = {mem_duplicate(net_peer_key(peer)->bytes, KEY_SIZE), KEY_SIZE};
    ARRAY_PUSH(link->inbox.arrivals, (Arrival){.event = {NET_OFFERED, peer, .packet = key}});
    link->thread = thread_start(link_main, link);
    return link;
}

static void arrivals_free(Arrivals *arrivals) {
    for (size_t i = 0; i < arrivals->count; i++) {
        free((void *)arrivals->items[i].event.packet.data);
        decoded_land_destroy(arrivals->items[i].land);
    }
    ARRAY_FREE(*arrivals);
}

void link_hang_up(Link *link) {
    monitor_enter(link->monitor);
    if (!link->close_by) {
        if (link->connected) net_close(link->peer);
        link->close_by = clock_seconds() + HANG_UP_SECONDS;
    }
    monitor_leave(link->monitor);
}

bool link_has_hung_up(Link *link) {
    monitor_enter(link->monitor);
    bool is_over = has_hung_up(link);
    monitor_leave(link->monitor);
    return is_over;
}

void link_close(Link *link) {
    link_hang_up(link);
    thread_join(link->thread);
    arrivals_free(&link->taken);
    arrivals_free(&link->inbox.arrivals);
    chunk_codec_free(&link->codec);
    net_destroy(link->host);
    monitor_destroy(link->monitor);
    free(link);
}

bool link_poll(Link *link, NetEvent *event) {
    if (link->taken_read == link->taken.count) {
        arrivals_free(&link->taken);
        link->taken_read = 0;
        monitor_enter(link->monitor);
        /* The caller sees all that has reached this machine, even if the thread has not woken yet. */
        receive(link);
        link->taken = link->inbox.arrivals;
        link->inbox = (Inbox){0};
        monitor_leave(link->monitor);
    }
    if (!link->taken.count) return false;
    *event = link->taken.items[link->taken_read++].event;
    return true;
}

DecodedLand *link_decoded_land(Link *link) {
    return link->taken_read ? link->taken.items[link->taken_read - 1].land : NULL;
}

void link_wait(Link *link, double seconds) {
    monitor_enter(link->monitor);
    if (!link->inbox.arrivals.count && link->taken_read == link->taken.count)
        monitor_wait_for(link->monitor, seconds);
    monitor_leave(link->monitor);
}

bool link_proceed(Link *link, const KeyPair *own, Error *error) {
    monitor_enter(link->monitor);
    bool ok = net_proceed(link->peer, own, error);
    monitor_leave(link->monitor);
    return ok;
}

/* Well under the server's limit, which leaves room for what cannot wait and for bunching on the way. */
bool link_has_room(Link *link) {
    RateLimit limit = MESSAGE_RATE_LIMIT;
    return rate_allows(&link->messages, (RateLimit){limit.per_second * 0.9, limit.burst / 2}, 1,
                       clock_seconds());
}

void link_send(Link *link, const Message *message) {
    /* The bucket drains up to now before it takes this one. */
    link_has_room(link);
    link->messages.used++;
    monitor_enter(link->monitor);
    net_send(link->peer, message);
    net_flush(link->host);
    monitor_leave(link->monitor);
}

LinkStats link_stats(Link *link) {
    monitor_enter(link->monitor);
    LinkStats stats = {net_traffic(link->host), net_round_trip_ms(link->peer), net_backlog(link->peer)};
    monitor_leave(link->monitor);
    return stats;
}
