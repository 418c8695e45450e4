#include "common/net/host.h"

#include "common/base/clock.h"
#include "common/base/network.h"
#include "common/net/pacer.h"
#include "common/world/chunk_codec.h"

#include <enet/enet.h>
#include <errno.h>
#include <string.h>

enum {
    /* ENet's work grows with the number of packets in flight, so tiny ones are not counted as free. */
    PACKET_OVERHEAD = 96,
    SILENCE_MIN_MS = 10000,
    SILENCE_MAX_MS = 15000,
    SERVER_SOCKET_BUFFER = 4 << 20,
    CLIENT_PACKET_MAX = 2048,
    SERVER_PACKET_MAX = CHUNK_ENCODED_MAX + 1024,
    SERVICES_PER_DRAIN = 8,
};

struct NetPeer {
    NetHost *host;
    ENetPeer *enet;
    Pacer pacer;
    size_t backlog;
    uint64_t packets_delivered;
    Buffer held; /* Packets, each after its size. */
    size_t held_read;
    void *owner;
};

struct NetHost {
    ENetHost *enet;
    NetPeer *peers; /* One for each of ENet's, so that a packet's callback never outlives its peer. */
    ENetPacket *last_packet;
    int services; /* Since net_poll() last returned false. */
    Buffer scratch;
    NetTraffic traffic;
};

static NetHost *host_create(const ENetAddress *address, size_t peer_limit, size_t packet_limit) {
    if (enet_initialize() != 0) return NULL;
    ENetHost *enet = enet_host_create(address, peer_limit, CHANNEL_COUNT, 0, 0);
    if (!enet) return NULL;
    network_keep_from_children(enet->socket);
    enet->maximumPacketSize = packet_limit;
    enet->maximumWaitingData = packet_limit * 64;
    NetHost *host = mem_alloc(sizeof *host);
    host->enet = enet;
    host->peers = mem_alloc(peer_limit * sizeof *host->peers);
    for (size_t i = 0; i < peer_limit; i++) host->peers[i] = (NetPeer){.host = host, .enet = &enet->peers[i]};
    return host;
}

NetHost *net_listen(Address address, size_t peer_limit, Error *error) {
    NetHost *host = host_create(&(ENetAddress){address.host, address.port}, peer_limit, CLIENT_PACKET_MAX);
    if (!host) {
        error_set(error, "cannot listen on %s: %s%s", address_format(address).text, strerror(errno),
                  errno == EADDRINUSE ? "; is another server running there?" : "");
        return NULL;
    }
    enet_socket_set_option(host->enet->socket, ENET_SOCKOPT_RCVBUF, SERVER_SOCKET_BUFFER);
    enet_socket_set_option(host->enet->socket, ENET_SOCKOPT_SNDBUF, SERVER_SOCKET_BUFFER);
    return host;
}

NetHost *net_connect(Address address, NetPeer **peer, Error *error) {
    NetHost *host = host_create(NULL, 1, SERVER_PACKET_MAX);
    if (!host ||
        !enet_host_connect(host->enet, &(ENetAddress){address.host, address.port}, CHANNEL_COUNT, 0)) {
        error_set(error, "cannot open a network socket: %s", strerror(errno));
        net_destroy(host);
        return NULL;
    }
    *peer = &host->peers[0];
    return host;
}

static int intercept(ENetHost *enet, ENetEvent *event) {
    (void)event;
    Address from = {enet->receivedAddress.host, enet->receivedAddress.port};
    return beacon_consider(enet->peers[0].data, enet->socket, from,
                           (Span){enet->receivedData, enet->receivedDataLength}, clock_seconds());
}

void net_answer_queries(NetHost *host, Beacon *beacon) {
    /* ENet gives its callback no pointer of ours, but leaves each peer's alone. */
    host->enet->peers[0].data = beacon;
    host->enet->intercept = intercept;
}

static void forget_held(NetPeer *peer) {
    buffer_free(&peer->held);
    peer->held_read = 0;
}

void net_destroy(NetHost *host) {
    if (!host) return;
    enet_packet_destroy(host->last_packet);
    for (size_t i = 0; i < host->enet->peerCount; i++) forget_held(&host->peers[i]);
    enet_host_destroy(host->enet);
    enet_deinitialize();
    buffer_free(&host->scratch);
    free(host->peers);
    free(host);
}

Address net_local_address(const NetHost *host) {
    return (Address){host->enet->address.host, host->enet->address.port};
}

int net_descriptor(const NetHost *host) { return host->enet->socket; }

static bool accept_peer(NetPeer *peer) {
    /* The connecting side chooses both, and fragments are cut to its MTU. */
    if (peer->enet->channelCount != CHANNEL_COUNT || peer->enet->mtu != ENET_HOST_DEFAULT_MTU) {
        net_drop(peer);
        return false;
    }
    /* Left to itself, the throttle answers a download by dropping snapshots. */
    enet_peer_throttle_configure(peer->enet, 5000, 2, 0);
    enet_peer_timeout(peer->enet, 0, SILENCE_MIN_MS, SILENCE_MAX_MS);
    peer->pacer = pacer_start(clock_seconds());
    peer->owner = NULL;
    return true;
}

static bool next_enet_event(NetHost *host, ENetEvent *event) {
    if (enet_host_check_events(host->enet, event) > 0) return true;
    /* A service walks every peer and reads a limited number of datagrams. The bound keeps a flood from
     * holding up the caller; -1 is an oversized datagram, which is not fatal. */
    while (host->services++ < SERVICES_PER_DRAIN) {
        int result = enet_host_service(host->enet, event, 0);
        if (result > 0) return true;
        if (result == 0) break;
    }
    host->services = 0;
    return false;
}

bool net_poll(NetHost *host, NetEvent *event) {
    enet_packet_destroy(host->last_packet);
    host->last_packet = NULL;
    for (ENetEvent raw; next_enet_event(host, &raw);) {
        *event = (NetEvent){.peer = &host->peers[raw.peer - host->enet->peers]};
        if (raw.type == ENET_EVENT_TYPE_CONNECT) {
            if (!accept_peer(event->peer)) continue;
            event->kind = NET_CONNECTED;
        } else if (raw.type == ENET_EVENT_TYPE_RECEIVE) {
            host->last_packet = raw.packet;
            event->kind = NET_RECEIVED;
            event->channel = (Channel)raw.channelID;
            event->packet = (Span){raw.packet->data, raw.packet->dataLength};
        } else {
            forget_held(event->peer);
            event->kind = NET_DISCONNECTED;
        }
        return true;
    }
    return false;
}

void net_flush(NetHost *host) { enet_host_flush(host->enet); }

NetTraffic net_traffic(NetHost *host) {
    host->traffic.bytes_in += host->enet->totalReceivedData;
    host->traffic.bytes_out += host->enet->totalSentData;
    host->enet->totalReceivedData = host->enet->totalSentData = 0;
    return host->traffic;
}

static void packet_left(ENetPacket *packet) {
    NetPeer *peer = packet->userData;
    peer->backlog -= packet->dataLength + PACKET_OVERHEAD;
    peer->packets_delivered++;
}

static void hand_to_enet(NetPeer *peer, Channel channel, Span bytes) {
    bool reliable = channel != CHANNEL_MOTION;
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (!packet) abort();
    if (reliable) {
        packet->userData = peer;
        packet->freeCallback = packet_left;
        peer->backlog += bytes.size + PACKET_OVERHEAD;
    }
    /* ENet has one size limit for both directions, and ours is meant for what arrives. */
    ENetHost *enet = peer->host->enet;
    size_t limit = enet->maximumPacketSize;
    enet->maximumPacketSize = SERVER_PACKET_MAX;
    if (enet_peer_send(peer->enet, (enet_uint8)channel, packet) != 0) enet_packet_destroy(packet);
    enet->maximumPacketSize = limit;
}

void net_send_paced(NetPeer *peer, Span bytes) {
    buffer_put_varint(&peer->held, bytes.size);
    buffer_append(&peer->held, bytes.data, bytes.size);
}

void net_send_packet(NetPeer *peer, Channel channel, Span bytes) {
    if (channel == CHANNEL_WORLD && peer->held.size) net_send_paced(peer, bytes);
    else hand_to_enet(peer, channel, bytes);
}

void net_send(NetPeer *peer, const Message *message) {
    Buffer *scratch = &peer->host->scratch;
    buffer_truncate(scratch, 0);
    message_encode(message, scratch);
    net_send_packet(peer, message_rule(message->type)->channel, buffer_span(scratch));
}

static bool is_under_budget(NetPeer *peer, double now) {
    pacer_update(&peer->pacer, now, peer->enet->roundTripTime);
    return peer->backlog < peer->pacer.budget;
}

void net_release_paced(NetPeer *peer, double now) {
    while (peer->held.size && is_under_budget(peer, now)) {
        Reader reader = {.rest = {peer->held.data + peer->held_read, peer->held.size - peer->held_read}};
        hand_to_enet(peer, CHANNEL_WORLD, reader_take(&reader, reader_varint(&reader, SIZE_MAX)));
        peer->held_read = peer->held.size - reader.rest.size;
        if (!reader.rest.size) forget_held(peer);
    }
}

bool net_has_room(NetPeer *peer, double now) { return !peer->held.size && is_under_budget(peer, now); }

size_t net_backlog(const NetPeer *peer) { return peer->backlog + peer->held.size; }

uint64_t net_packets_delivered(const NetPeer *peer) { return peer->packets_delivered; }

void net_close(NetPeer *peer) { enet_peer_disconnect_later(peer->enet, 0); }

void net_drop(NetPeer *peer) {
    enet_peer_disconnect_now(peer->enet, 0);
    forget_held(peer);
    peer->owner = NULL;
}

Address net_peer_address(const NetPeer *peer) {
    return (Address){peer->enet->address.host, peer->enet->address.port};
}

unsigned net_round_trip_ms(const NetPeer *peer) { return peer->enet->roundTripTime; }

void **net_peer_owner(NetPeer *peer) { return &peer->owner; }
