/* hewn-relay: stands between clients and a server on this machine, and makes the link bad. */
#include "shaper.h"
#include "tamper.h"

#include "common/base/args.h"
#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/parse.h"
#include "common/base/process.h"
#include "common/net/address.h"
#include "common/protocol/messages.h"

#include <enet/enet.h>
#include <stdio.h>

static void print_orders(void) {
    printf("\nOrders on standard input, after up (toward the server) or down:\n");
    args_print_row("garble", "PERCENT", "flip one bit anywhere in a datagram");
    args_print_row("repeat", "PERCENT", "follow a datagram with an earlier one");
    args_print_row("alter", "PERCENT CHANNEL", "flip one bit of a packet");
    args_print_row("replay", "PERCENT CHANNEL", "put an earlier packet in a packet's place");
}

static const Usage USAGE = {
    .program = "hewn-relay",
    .synopsis = "Usage: hewn-relay --to HOST:PORT [OPTION]...\n\n"
                "Passes UDP between clients and a server, badly. It listens on 127.0.0.1, and prints where.\n"
                "Jitter, loss and bandwidth apply to each direction of each client.\n",
    .options = (const Option[]){{"--to", "HOST:PORT", "the server"},
                                {"--port", "N", "the port to listen on; default: a free one"},
                                {"--round-trip", "MS", "delay, half of it each way"},
                                {"--jitter", "MS", "each datagram is up to this much earlier or later"},
                                {"--loss", "PERCENT", "the share of datagrams that is dropped"},
                                {"--bandwidth", "KB_PER_SECOND", "a limit, behind a queue of one second"},
                                {"--seed", "N", "for jitter, loss and tampering; default 1"},
                                {"--record", "FILE",
                                 "when stopped, save every datagram, each after its 16-bit size"},
                                {"--orders", "", "take orders to tamper, as below, and answer each with ok"},
                                {0}},
    .print_more_help = print_orders,
};

enum { CLIENTS_MAX = 512, SOCKET_BUFFER = 4 << 20 };

enum { UP, DOWN };

typedef struct Lane {
    Shaper shaper;
    Tamperer tamperer;
} Lane;

/* Each client has its own socket toward the server, which tells the answers apart. */
typedef struct Route {
    ENetAddress client;
    ENetSocket socket;
    Lane lanes[2];
} Route;

typedef struct Datagram {
    double arrival;
    ENetSocket from;
    ENetAddress to;
    ENetBuffer bytes;
} Datagram;

typedef struct Relay {
    LinkQuality quality;
    Mischief mischief[2];
    bool takes_orders, records;
    LineReader orders;
    Buffer recording;
    Random random;
    ENetAddress server;
    ENetSocket sockets[1 + CLIENTS_MAX]; /* The one that listens, then each route's. */
    Route routes[CLIENTS_MAX];
    size_t route_count;
    ARRAY(Datagram) travelling; /* In order of arrival. */
} Relay;

static ENetSocket open_socket(const ENetAddress *address) {
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) return socket;
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER);
    if (!address || enet_socket_bind(socket, address) == 0) return socket;
    enet_socket_destroy(socket);
    return ENET_SOCKET_NULL;
}

static Route *route_of(Relay *relay, ENetAddress client) {
    for (Route *route = relay->routes; route < relay->routes + relay->route_count; route++)
        if (route->client.host == client.host && route->client.port == client.port) return route;
    ENetSocket socket = relay->route_count < CLIENTS_MAX ? open_socket(NULL) : ENET_SOCKET_NULL;
    if (socket == ENET_SOCKET_NULL) return NULL;
    Route *route = &relay->routes[relay->route_count++];
    *route = (Route){client, .socket = socket};
    for (Lane *lane = route->lanes; lane < route->lanes + 2; lane++) {
        lane->shaper = (Shaper){.quality = relay->quality, .random = {random_next(&relay->random)}};
        lane->tamperer.random.state = random_mix(lane->shaper.random.state);
    }
    relay->sockets[relay->route_count] = socket;
    return route;
}

static void schedule(Relay *relay, Shaper *shaper, Datagram datagram) {
    if (!shaper_schedule(shaper, datagram.bytes.dataLength, clock_seconds(), &datagram.arrival)) return;
    datagram.bytes.data = mem_duplicate(datagram.bytes.data, datagram.bytes.dataLength);
    ARRAY_PUSH(relay->travelling, datagram);
    Datagram *slot = relay->travelling.items + relay->travelling.count - 1;
    for (; slot > relay->travelling.items && slot[-1].arrival > datagram.arrival; slot--) slot[0] = slot[-1];
    *slot = datagram;
}

static void forward(Relay *relay, Route *route, int direction, Span bytes) {
    if (relay->records) {
        buffer_put(&relay->recording, bytes.size, 2);
        buffer_append(&relay->recording, bytes.data, bytes.size);
    }
    Lane *lane = &route->lanes[direction];
    Buffer changed = {0};
    Span extra = tamperer_apply(&lane->tamperer, &relay->mischief[direction], bytes, &changed);
    Datagram datagram = {0,
                         direction == UP ? route->socket : relay->sockets[0],
                         direction == UP ? relay->server : route->client,
                         {changed.data, changed.size}};
    schedule(relay, &lane->shaper, datagram);
    datagram.bytes = (ENetBuffer){(void *)extra.data, extra.size};
    if (extra.size) schedule(relay, &lane->shaper, datagram);
    buffer_free(&changed);
}

static void take_orders(Relay *relay) {
    static const char *const DIRECTIONS[] = {"up", "down", NULL};
    for (char *line; relay->takes_orders && (line = line_reader_next(&relay->orders));) {
        int direction;
        Error error;
        if (parse_choice(parse_word(&line), DIRECTIONS, &direction, &error) &&
            mischief_set(&relay->mischief[direction], line, &error))
            printf("ok\n");
        else printf("error: %s\n", error.text);
    }
}

static void receive(Relay *relay, size_t socket_number) {
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetAddress sender;
    for (int size; (size = enet_socket_receive(relay->sockets[socket_number], &sender,
                                               &(ENetBuffer){bytes, sizeof bytes}, 1)) > 0;) {
        Route *route = socket_number ? &relay->routes[socket_number - 1] : route_of(relay, sender);
        if (route) forward(relay, route, socket_number ? DOWN : UP, (Span){bytes, (size_t)size});
    }
}

static void deliver(Relay *relay, double now) {
    size_t due = 0;
    for (; due < relay->travelling.count && relay->travelling.items[due].arrival <= now; due++) {
        Datagram *datagram = &relay->travelling.items[due];
        enet_socket_send(datagram->from, &datagram->to, &datagram->bytes, 1);
        free(datagram->bytes.data);
    }
    ARRAY_REMOVE(relay->travelling, 0, due);
}

static bool run(Relay *relay, uint16_t port, Error *error) {
    ENetAddress own = {ENET_HOST_TO_NET_32(0x7f000001), port};
    relay->sockets[0] = enet_initialize() == 0 ? open_socket(&own) : ENET_SOCKET_NULL;
    if (relay->sockets[0] == ENET_SOCKET_NULL) return FAIL(error, "cannot listen on port %u", port);
    enet_socket_get_address(relay->sockets[0], &own);
    printf("listening on %s\n", address_format((Address){own.host, own.port}).text);
    while (!process_stop_requested()) {
        double idle = relay->travelling.count ? relay->travelling.items[0].arrival - clock_seconds() : 0.1;
        descriptors_wait(relay->sockets, 1 + relay->route_count, idle);
        take_orders(relay);
        for (size_t i = 0; i <= relay->route_count; i++) receive(relay, i);
        deliver(relay, clock_seconds());
    }
    deliver(relay, INFINITY);
    ARRAY_FREE(relay->travelling);
    for (size_t i = 0; i < 2 * relay->route_count; i++)
        tamperer_free(&relay->routes[i / 2].lanes[i % 2].tamperer);
    return true;
}

int main(int count, char **arguments) {
    process_init();
    process_catch_stop_signals();
    Args args;
    args_parse(&args, &USAGE, count, arguments);
    if (!args_has(&args, "--to")) args_reject(&args, "say where the server is, with --to HOST:PORT");
    Relay relay = {.quality = {.delay_seconds = args_number(&args, "--round-trip", 0, 60000, 0) / 2000,
                               .jitter_seconds = args_number(&args, "--jitter", 0, 60000, 0) / 1000,
                               .loss = args_number(&args, "--loss", 0, 100, 0) / 100,
                               .bytes_per_second = args_number(&args, "--bandwidth", 1, 1e7, 0) * 1000},
                   .random = {(uint64_t)args_integer(&args, "--seed", 0, INT64_MAX, 1)}};
    uint16_t port = (uint16_t)args_integer(&args, "--port", 0, UINT16_MAX, 0);
    Error error;
    Address server;
    if (!address_resolve(args_text(&args, "--to", ""), DEFAULT_PORT, &server, &error))
        return args_report(&args, &error);
    relay.server = (ENetAddress){server.host, server.port};
    relay.takes_orders = args_has(&args, "--orders");
    relay.records = args_has(&args, "--record");
    const char *recording = args_text(&args, "--record", "");
    bool ok = (!relay.records || file_write(recording, (Span){0}, &error)) && run(&relay, port, &error) &&
              (!relay.records || file_write(recording, buffer_span(&relay.recording), &error));
    buffer_free(&relay.recording);
    line_reader_free(&relay.orders);
    return ok ? 0 : args_report(&args, &error);
}
