#include "common/net/discovery.h"

#include "common/base/clock.h"
#include "common/base/lines.h"
#include "common/base/network.h"
#include "common/base/text.h"
#include "common/base/thread.h"
#include "common/net/udp.h"

#include <sodium.h>

#define RETRY_SECONDS 0.7
#define SERVICE_SECONDS 0.005

enum { ATTEMPTS = 3, SERVERS_PER_SEARCH = 256, DATAGRAMS_PER_PASS = 64 };

typedef struct Inquiry {
    DiscoveryResult result; /* As far as it is known before any answer. */
    NamedAddress named;
    Lookup *lookup; /* Until the host is found. */
    ARRAY(Address) targets;
    uint64_t token; /* Each attempt adds its number, so that a late answer is timed from the right one. */
    int attempts;
    double sent_at[ATTEMPTS];
    ARRAY(uint64_t) instances; /* Of the servers that have answered. */
} Inquiry;

struct Discovery {
    int descriptor;
    Thread *thread;

    Monitor *monitor; /* Guards the rest. */
    ARRAY(Inquiry) inquiries;
    ARRAY(DiscoveryResult) results;
    bool closing;
};

static void end_inquiry(Discovery *discovery, size_t index) {
    Inquiry *inquiry = &discovery->inquiries.items[index];
    lookup_end(inquiry->lookup);
    ARRAY_FREE(inquiry->targets);
    ARRAY_FREE(inquiry->instances);
    ARRAY_REMOVE(discovery->inquiries, index, 1);
}

static void send_attempt(const Discovery *discovery, Inquiry *inquiry) {
    Buffer query = {0};
    query_encode((Query){inquiry->result.from_search, inquiry->token + (uint64_t)inquiry->attempts}, &query);
    inquiry->sent_at[inquiry->attempts++] = clock_seconds();
    for (size_t i = 0; i < inquiry->targets.count; i++)
        udp_send(discovery->descriptor, inquiry->targets.items[i], buffer_span(&query));
    buffer_free(&query);
}

/* Returns false once the inquiry has run its course. */
static bool advance(const Discovery *discovery, Inquiry *inquiry) {
    if (inquiry->lookup) {
        Address target = {.port = inquiry->named.port};
        LookupState state = lookup_poll(inquiry->lookup, &target.host);
        if (state != LOOKUP_FOUND)
            return state == LOOKUP_PENDING || address_not_found(&inquiry->named, &inquiry->result.why);
        ARRAY_PUSH(inquiry->targets, target);
        lookup_end(inquiry->lookup);
        inquiry->lookup = NULL;
    }
    if (inquiry->attempts && clock_seconds() < inquiry->sent_at[inquiry->attempts - 1] + RETRY_SECONDS)
        return true;
    if (inquiry->attempts == ATTEMPTS) return FAIL(&inquiry->result.why, "no server answers there");
    send_attempt(discovery, inquiry);
    return true;
}

static bool is_news(Inquiry *inquiry, uint64_t instance) {
    for (size_t i = 0; i < inquiry->instances.count; i++)
        if (inquiry->instances.items[i] == instance) return false;
    if (inquiry->instances.count == SERVERS_PER_SEARCH) return false;
    ARRAY_PUSH(inquiry->instances, instance);
    return true;
}

static void take_answer(Discovery *discovery, const Datagram *datagram) {
    uint64_t token = 0;
    ServerCard card;
    if (!query_decode_answer((Span){datagram->bytes, datagram->size}, &token, &card)) return;
    for (size_t i = 0; i < discovery->inquiries.count; i++) {
        Inquiry *inquiry = &discovery->inquiries.items[i];
        uint64_t attempt = token - inquiry->token;
        if (attempt >= (uint64_t)inquiry->attempts || !is_news(inquiry, card.instance)) continue;
        DiscoveryResult result = inquiry->result;
        result.answered = true;
        result.card = card;
        result.ping_ms = (unsigned)ceil((clock_seconds() - inquiry->sent_at[attempt]) * 1000);
        if (result.from_search)
            text_copy(result.server, sizeof result.server,
                      address_format((Address){datagram->from.host, card.port}).text);
        else end_inquiry(discovery, i);
        ARRAY_PUSH(discovery->results, result);
        return;
    }
}

static void serve(Discovery *discovery) {
    Datagram datagram;
    for (int i = 0; i < DATAGRAMS_PER_PASS && udp_receive(discovery->descriptor, &datagram); i++)
        take_answer(discovery, &datagram);
    for (size_t i = discovery->inquiries.count; i-- > 0;) {
        Inquiry *inquiry = &discovery->inquiries.items[i];
        if (advance(discovery, inquiry)) continue;
        if (!inquiry->result.from_search) ARRAY_PUSH(discovery->results, inquiry->result);
        end_inquiry(discovery, i);
    }
}

static void discovery_main(void *argument) {
    Discovery *discovery = argument;
    monitor_enter(discovery->monitor);
    while (!discovery->closing) {
        serve(discovery);
        if (!discovery->inquiries.count) {
            monitor_wait(discovery->monitor);
            continue;
        }
        monitor_leave(discovery->monitor);
        descriptors_wait(&discovery->descriptor, 1, SERVICE_SECONDS);
        monitor_enter(discovery->monitor);
    }
    monitor_leave(discovery->monitor);
}

Discovery *discovery_open(Error *error) {
    if (sodium_init() < 0) {
        error_set(error, "libsodium did not start");
        return NULL;
    }
    int descriptor = udp_open((Address){0}, UDP_ASKING, error);
    if (descriptor < 0) return NULL;
    Discovery *discovery = mem_alloc(sizeof *discovery);
    *discovery = (Discovery){.descriptor = descriptor, .monitor = monitor_create()};
    discovery->thread = thread_start(discovery_main, discovery);
    return discovery;
}

void discovery_close(Discovery *discovery) {
    if (!discovery) return;
    monitor_enter(discovery->monitor);
    discovery->closing = true;
    monitor_wake_all(discovery->monitor);
    monitor_leave(discovery->monitor);
    thread_join(discovery->thread);
    while (discovery->inquiries.count) end_inquiry(discovery, discovery->inquiries.count - 1);
    ARRAY_FREE(discovery->inquiries);
    ARRAY_FREE(discovery->results);
    udp_close(discovery->descriptor);
    monitor_destroy(discovery->monitor);
    free(discovery);
}

static void start(Discovery *discovery, Inquiry *inquiry) {
    randombytes_buf(&inquiry->token, sizeof inquiry->token);
    monitor_enter(discovery->monitor);
    ARRAY_PUSH(discovery->inquiries, *inquiry);
    monitor_wake_all(discovery->monitor);
    monitor_leave(discovery->monitor);
}

void discovery_ask(Discovery *discovery, const char *server) {
    Inquiry inquiry = {0};
    text_copy(inquiry.result.server, sizeof inquiry.result.server, server);
    if (address_split(server, DEFAULT_PORT, &inquiry.named, &inquiry.result.why)) {
        inquiry.lookup = lookup_start(inquiry.named.host);
        start(discovery, &inquiry);
        return;
    }
    monitor_enter(discovery->monitor);
    ARRAY_PUSH(discovery->results, inquiry.result);
    monitor_leave(discovery->monitor);
}

void discovery_search(Discovery *discovery, Address target) {
    Inquiry inquiry = {.result.from_search = true};
    ARRAY_PUSH(inquiry.targets, target);
    start(discovery, &inquiry);
}

void discovery_search_lan(Discovery *discovery) {
    Inquiry inquiry = {.result.from_search = true};
    NetworkInterfaces interfaces = network_interfaces();
    for (size_t i = 0; i < interfaces.count; i++) {
        uint32_t broadcast = interfaces.items[i].broadcast;
        if (!broadcast) continue;
        ARRAY_PUSH(inquiry.targets, (Address){broadcast, DISCOVERY_PORT});
        ARRAY_PUSH(inquiry.targets, (Address){broadcast, DEFAULT_PORT});
    }
    ARRAY_FREE(interfaces);
    start(discovery, &inquiry);
}

bool discovery_poll(Discovery *discovery, DiscoveryResult *result) {
    monitor_enter(discovery->monitor);
    bool any = discovery->results.count > 0;
    if (any) {
        *result = discovery->results.items[0];
        ARRAY_REMOVE(discovery->results, 0, 1);
    }
    monitor_leave(discovery->monitor);
    return any;
}

bool discovery_is_busy(Discovery *discovery) {
    monitor_enter(discovery->monitor);
    bool busy = discovery->inquiries.count || discovery->results.count;
    monitor_leave(discovery->monitor);
    return busy;
}
