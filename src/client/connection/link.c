#include "client/connection/link.h"

#include "common/base/clock.h"
#include "common/base/lines.h"
#include "common/base/thread.h"

#include <string.h>

#define SERVICE_SECONDS 0.005
#define HANG_UP_SECONDS 0.6

/* Past this, the thread stops reading until the game has caught up. */
enum { INBOX_BYTES_MAX = 32 << 20 };

typedef ARRAY(NetEvent) EventList; /* Each owns its packet. */

struct Link {
    Thread *thread;
    EventList taken;
    size_t taken_read;
    RateBucket messages;

    Monitor *monitor; /* Guards the rest. */
    NetHost *host;
    NetPeer *peer;
    EventList inbox;
    size_t inbox_bytes;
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
    for (NetEvent event; link->inbox_bytes < INBOX_BYTES_MAX && net_poll(link->host, &event);) {
        Error text;
        if (event.kind == NET_SPOILED) continue;
        link->connected = event.kind != NET_DISCONNECTED;
        if (event.kind == NET_OFFERED) event.packet = (Span){net_peer_key(link->peer)->bytes, KEY_SIZE};
        if (event.kind == NET_FAILED) event.packet = failure_text(link, &text);
        event.packet.data = mem_duplicate(event.packet.data, event.packet.size);
        link->inbox_bytes += event.packet.size + sizeof event;
        ARRAY_PUSH(link->inbox, event);
    }
    if (link->inbox.count) monitor_wake_all(link->monitor);
}

static bool has_hung_up(const Link *link) {
    return link->close_by && (!link->connected || clock_seconds() >= link->close_by);
}

static void link_main(void *argument) {
    Link *link = argument;
    monitor_enter(link->monitor);
    while (!has_hung_up(link)) {
        receive(link);
        int descriptor = link->inbox_bytes < INBOX_BYTES_MAX ? net_descriptor(link->host) : -1;
        monitor_leave(link->monitor);
        descriptors_wait(&descriptor, 1, SERVICE_SECONDS);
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
    ARRAY_PUSH(link->inbox, (NetEvent){NET_OFFERED, peer, .packet = key});
    link->thread = thread_start(link_main, link);
    return link;
}

static void events_free(EventList *events) {
    for (size_t i = 0; i < events->count; i++) free((void *)events->items[i].packet.data);
    ARRAY_FREE(*events);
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
    events_free(&link->taken);
    events_free(&link->inbox);
    net_destroy(link->host);
    monitor_destroy(link->monitor);
    free(link);
}

bool link_poll(Link *link, NetEvent *event) {
    if (link->taken_read == link->taken.count) {
        events_free(&link->taken);
        link->taken_read = 0;
        monitor_enter(link->monitor);
        /* The caller sees all that has reached this machine, even if the thread has not woken yet. */
        receive(link);
        link->taken = link->inbox;
        link->inbox = (EventList){0};
        link->inbox_bytes = 0;
        monitor_leave(link->monitor);
    }
    if (!link->taken.count) return false;
    *event = link->taken.items[link->taken_read++];
    return true;
}

void link_wait(Link *link, double seconds) {
    monitor_enter(link->monitor);
    if (!link->inbox.count && link->taken_read == link->taken.count) monitor_wait_for(link->monitor, seconds);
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
