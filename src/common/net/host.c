#include "common/net/host.h"

#include "common/base/clock.h"
#include "common/base/expect.h"
#include "common/base/network.h"
#include "common/net/bundle.h"
#include "common/net/mailbox.h"
#include "common/net/pacer.h"
#include "common/net/screen.h"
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
    CLIENT_PACKET_MAX = SCREEN_WHOLE_MAX,
    /* What ENet may hold for a peer whose handshake is not done. */
    HANDSHAKE_WAITING_MAX = 2048,
    SERVER_PACKET_MAX = CHUNK_ENCODED_MAX + 1024,
    /* ENet reads no more in one service. */
    DATAGRAMS_PER_SERVICE = 256,
    SERVICES_PER_DRAIN = 8,
    PEERS_PER_FURTHER_SERVICE = 128,
    /* ENet's default is the first from version 1.3.18 on, and the second before. */
    MTU = 1392,
    MTU_MAX = 1400,
};

struct NetPeer {
    NetHost *host;
    ENetPeer *enet;
    void *owner;
    bool has_failed, is_due;
    Bundle bundle;
    Bundle put_off; /* Of the world channel. It is empty while `bundle` has any of that, or `held` has any. */
    Pacer pacer;
    size_t backlog;
    uint64_t packets_delivered;
    Buffer held; /* Packets, each after its size. */
    size_t held_read;
    Seal seal;
    Handshake handshake;
};

struct NetHost {
    ENetHost *enet;
    Mailbox *mailbox;
    Sender side;
    Beacon *beacon;
    size_t last_evicted;
    Error failure;
    NetPeer *peers; /* One for each of ENet's, so that a packet's callback never outlives its peer. */
    ENetPacket *last_packet;
    NetEvent bundled;     /* Its packet is what is left of a bundle in the last packet. */
    size_t services;      /* Since net_poll() last returned false. */
    size_t datagrams;     /* Read by the last service. */
    bool is_drained;      /* That service left the socket empty. */
    ARRAY(NetPeer *) due; /* Those whose bundles go with the next service or flush. */
    Buffer scratch;
    NetTraffic traffic;
};

/* ENet gives a place to every request for a connection, before it knows that the sender's address is real.
 * When none is free, those that have not answered give theirs up in turn. */
static void make_room(NetHost *host) {
    ENetHost *enet = host->enet;
    for (size_t i = 0; i < enet->peerCount; i++)
        if (enet->peers[i].state == ENET_PEER_STATE_DISCONNECTED) return;
    for (size_t i = 0; i < enet->peerCount; i++) {
        host->last_evicted = (host->last_evicted + 1) % enet->peerCount;
        if (enet->peers[host->last_evicted].state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) continue;
        enet_peer_reset(&enet->peers[host->last_evicted]);
        return;
    }
}

static bool is_for_enet(NetHost *host, Span datagram) {
    size_t index = screen_peer(datagram);
    if (index == SCREEN_NO_PEER && host->side == FROM_SERVER) {
        if (!screen_passes(datagram, 0)) return false;
        make_room(host);
        return true;
    }
    if (index >= host->enet->peerCount) return false;
    const NetPeer *peer = &host->peers[index];
    if (peer->handshake.state == HANDSHAKE_DONE)
        return screen_passes(datagram, host->enet->maximumPacketSize);
    return peer->enet->totalWaitingData < HANDSHAKE_WAITING_MAX &&
           screen_passes(datagram, HANDSHAKE_PACKET_MAX);
}

/* Returns 1 for a datagram that ENet is not to see. */
static int intercept(ENetHost *enet, ENetEvent *event) {
    (void)event;
    NetHost *host = enet->peers[0].data;
    Address from = {enet->receivedAddress.host, enet->receivedAddress.port};
    Span datagram = {enet->receivedData, enet->receivedDataLength};
    host->datagrams++;
    if (host->beacon && beacon_consider(host->beacon, enet->socket, from, datagram, clock_seconds()))
        return 1;
    return !is_for_enet(host, datagram);
}

static NetHost *host_create(const ENetAddress *address, size_t peer_limit, size_t packet_limit) {
    if (enet_initialize() != 0) return NULL;
    ENetHost *enet = enet_host_create(address, peer_limit, CHANNEL_COUNT, 0, 0);
    if (!enet) return NULL;
    network_keep_from_children(enet->socket);
    enet->mtu = MTU;
    for (size_t i = 0; i < peer_limit; i++) enet->peers[i].mtu = MTU;
    enet->maximumPacketSize = packet_limit;
    enet->maximumWaitingData = packet_limit * 64;
    NetHost *host = mem_alloc(sizeof *host);
    host->enet = enet;
    host->mailbox = mailbox_create(enet->socket, address != NULL);
    host->side = address ? FROM_SERVER : FROM_CLIENT;
    /* ENet gives its callback no pointer of ours, but leaves each peer's alone. */
    enet->peers[0].data = host;
    enet->intercept = intercept;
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

/* A server takes the copies for one request, even if they have piled up while it was frozen. */
void net_knock(NetPeer *peer) {
    ENetPeer *enet = peer->enet;
    if (enet->state != ENET_PEER_STATE_CONNECTING || enet_list_empty(&enet->sentReliableCommands)) return;
    ENetOutgoingCommand *request = enet_list_front(&enet->sentReliableCommands);
    request->roundTripTimeout = 0;
    request->sendAttempts = 1;
    enet->nextTimeout = request->sentTime;
    enet->earliestTimeout = 0;
}

void net_answer_queries(NetHost *host, Beacon *beacon) { host->beacon = beacon; }

void net_limit_per_address(NetHost *host, size_t connections) { host->enet->duplicatePeers = connections; }

static void forget_held(NetPeer *peer) {
    buffer_free(&peer->held);
    peer->held_read = 0;
}

static void forget_connection(NetPeer *peer) {
    forget_held(peer);
    bundle_free(&peer->bundle);
    bundle_free(&peer->put_off);
    if (peer->host->bundled.peer == peer) peer->host->bundled = (NetEvent){0};
    secret_wipe(&peer->seal, sizeof peer->seal);
    secret_wipe(&peer->handshake, sizeof peer->handshake);
    peer->handshake.state = HANDSHAKE_FAILED;
    peer->has_failed = true;
}

static void forget_last_packet(NetHost *host) {
    /* A Hello holds the password's hash. */
    if (host->last_packet && host->side == FROM_SERVER)
        secret_wipe(host->last_packet->data, host->last_packet->dataLength);
    enet_packet_destroy(host->last_packet);
    host->last_packet = NULL;
}

void net_destroy(NetHost *host) {
    if (!host) return;
    forget_last_packet(host);
    for (size_t i = 0; i < host->enet->peerCount; i++) forget_connection(&host->peers[i]);
    mailbox_destroy(host->mailbox);
    enet_host_destroy(host->enet);
    enet_deinitialize();
    buffer_free(&host->scratch);
    ARRAY_FREE(host->due);
    free(host->peers);
    free(host);
}

Address net_local_address(const NetHost *host) {
    return (Address){host->enet->address.host, host->enet->address.port};
}

int net_descriptor(const NetHost *host) { return host->enet->socket; }

static void packet_left(ENetPacket *packet) {
    NetPeer *peer = packet->userData;
    peer->backlog -= packet->dataLength + PACKET_OVERHEAD;
    peer->packets_delivered++;
}

/* With no `bytes`, the caller fills it. */
static ENetPacket *packet_create(const uint8_t *bytes, size_t size) {
    ENetPacket *packet = enet_packet_create(bytes, size, 0);
    if (!packet) abort();
    return packet;
}

static void hand_to_enet(NetPeer *peer, Channel channel, ENetPacket *packet) {
    if (channel != CHANNEL_MOTION) {
        packet->flags = ENET_PACKET_FLAG_RELIABLE;
        packet->userData = peer;
        packet->freeCallback = packet_left;
        peer->backlog += packet->dataLength + PACKET_OVERHEAD;
    }
    /* ENet has one size limit for both directions, and ours is meant for what arrives. */
    ENetHost *enet = peer->host->enet;
    size_t limit = enet->maximumPacketSize;
    enet->maximumPacketSize = SERVER_PACKET_MAX;
    if (enet_peer_send(peer->enet, (enet_uint8)channel, packet) != 0) enet_packet_destroy(packet);
    enet->maximumPacketSize = limit;
}

/* Sealing is also the copy into ENet's memory. */
static void send_sealed(NetPeer *peer, Channel channel, Span bytes) {
    ENetPacket *packet = packet_create(NULL, bytes.size + SEAL_OVERHEAD);
    seal_close(&peer->seal, channel, bytes, packet->data);
    hand_to_enet(peer, channel, packet);
}

static void send_bundle(NetPeer *peer) {
    if (!peer->bundle.count) return;
    send_sealed(peer, peer->bundle.channel, bundle_packet(&peer->bundle));
    bundle_clear(&peer->bundle);
}

static void expect_sealing(const NetPeer *peer) {
    mem_expect_line(&peer->seal.sending);
    mem_expect_line(&peer->seal.sent);
    mem_expect_line(peer->bundle.bytes.data);
    mem_expect_line(&peer->enet->state);
    mem_expect_line(&peer->enet->mtu);
    mem_expect_line(&peer->enet->outgoingCommands);
}

static void send_due_bundles(NetHost *host) {
    for (size_t i = 0; i < host->due.count; i++) {
        if (i + 2 < host->due.count) net_expect(host->due.items[i + 2]);
        if (i + 1 < host->due.count) expect_sealing(host->due.items[i + 1]);
        send_bundle(host->due.items[i]);
        host->due.items[i]->is_due = false;
    }
    host->due.count = 0;
}

void net_take_up(NetPeer *peer) {
    if (!peer->put_off.count) return;
    send_bundle(peer);
    Bundle empty = peer->bundle;
    peer->bundle = peer->put_off;
    peer->put_off = empty;
}

/* A peer has one bundle for all channels, so that packets leave in the order of their messages. */
static void gather(NetPeer *peer, Channel channel, Span bytes) {
    if (peer->handshake.state != HANDSHAKE_DONE) return;
    if (channel == CHANNEL_WORLD) net_take_up(peer);
    bool bundles = peer->host->side == FROM_SERVER;
    if (bundles && bundle_add(&peer->bundle, channel, bytes)) return;
    send_bundle(peer);
    if (!bundles || !bundle_add(&peer->bundle, channel, bytes)) send_sealed(peer, channel, bytes);
}

void net_expect(const NetPeer *peer) {
    mem_expect_line(peer);
    mem_expect_line(&peer->bundle);
    mem_expect_line(&peer->backlog);
    mem_expect_line(&peer->handshake.state);
}

void net_hurry(NetPeer *peer) {
    if (peer->is_due || !peer->bundle.count) return;
    peer->is_due = true;
    ARRAY_PUSH(peer->host->due, peer);
}

bool net_proceed(NetPeer *peer, const KeyPair *own, Error *error) {
    /* A client's thread may have polled on since the offer. */
    if (peer->handshake.state != HANDSHAKE_TO_WRITE) return FAIL(error, "the handshake was broken off");
    Buffer packet = {0};
    bool ok = handshake_write(&peer->handshake, own, &packet, error);
    if (ok) hand_to_enet(peer, CHANNEL_CONTROL, packet_create(packet.data, packet.size));
    buffer_free(&packet);
    if (peer->handshake.state == HANDSHAKE_DONE) handshake_finish(&peer->handshake, &peer->seal);
    return ok;
}

void net_refuse(NetPeer *peer, const char *why) {
    Buffer packet = {0};
    handshake_write_refusal(why, &packet);
    hand_to_enet(peer, CHANNEL_CONTROL, packet_create(packet.data, packet.size));
    buffer_free(&packet);
    forget_connection(peer);
}

HandshakeState net_handshake_state(const NetPeer *peer) { return peer->handshake.state; }

const PublicKey *net_peer_key(const NetPeer *peer) { return &peer->handshake.noise.remote_static; }

const char *net_failure(const NetHost *host) { return host->failure.text; }

static void start_handshake(NetPeer *peer) {
    uint8_t random[KEY_SIZE];
    secret_generate(random);
    handshake_start(&peer->handshake, peer->host->side, random);
    secret_wipe(random, sizeof random);
    peer->has_failed = false;
    if (peer->host->side == FROM_CLIENT) net_proceed(peer, NULL, &peer->host->failure);
}

static NetEventKind take_handshake_packet(NetPeer *peer, const ENetPacket *packet) {
    Handshake *handshake = &peer->handshake;
    if (!handshake_read(handshake, (Span){packet->data, packet->dataLength}, &peer->host->failure))
        return NET_FAILED;
    if (handshake->state != HANDSHAKE_DONE) return NET_OFFERED;
    handshake_finish(handshake, &peer->seal);
    return NET_PROVED;
}

/* A client is done once it has sent its Proof, but a server that has not accepted that still refuses in the
 * clear. Its first sealed packet cannot be taken for a Refusal, since that starts with the number 0. */
static bool is_late_refusal(const NetPeer *peer, const ENetPacket *packet) {
    return peer->host->side == FROM_CLIENT && !peer->seal.next[CHANNEL_CONTROL] &&
           !peer->seal.next[CHANNEL_WORLD] && handshake_is_refusal((Span){packet->data, packet->dataLength});
}

static NetEventKind take_packet(NetPeer *peer, Channel channel, ENetPacket *packet, Span *message) {
    if (channel == CHANNEL_CONTROL &&
        (peer->handshake.state != HANDSHAKE_DONE || is_late_refusal(peer, packet)))
        return take_handshake_packet(peer, packet);
    if (peer->handshake.state == HANDSHAKE_DONE &&
        seal_open(&peer->seal, channel, packet->data, packet->dataLength, message))
        return NET_RECEIVED;
    if (channel == CHANNEL_MOTION) return NET_SPOILED;
    /* ENet has acknowledged it, so the real one will never come. */
    error_set(&peer->host->failure, "a packet was damaged or tampered with on the way");
    return NET_FAILED;
}

static bool accept_peer(NetPeer *peer) {
    /* The connecting side chooses both, and fragments are cut to its MTU. */
    if (peer->enet->channelCount != CHANNEL_COUNT || peer->enet->mtu < MTU || peer->enet->mtu > MTU_MAX) {
        net_drop(peer);
        return false;
    }
    /* Left to itself, the throttle answers a download by dropping snapshots. */
    enet_peer_throttle_configure(peer->enet, 5000, 2, 0);
    enet_peer_timeout(peer->enet, 0, SILENCE_MIN_MS, SILENCE_MAX_MS);
    peer->pacer = pacer_start(clock_seconds());
    peer->owner = NULL;
    start_handshake(peer);
    return true;
}

static bool next_enet_event(NetHost *host, ENetEvent *event) {
    if (enet_host_check_events(host->enet, event) > 0) return true;
    /* A service walks every peer and reads a limited number of datagrams. The bound keeps a flood from
     * holding up the caller; -1 is an oversized datagram, which is not fatal. */
    size_t most = SERVICES_PER_DRAIN + host->enet->connectedPeers / PEERS_PER_FURTHER_SERVICE;
    while (!host->is_drained && (host->services < most || mailbox_has_unread(host->mailbox))) {
        send_due_bundles(host);
        host->datagrams = 0;
        mailbox_open(host->mailbox, host->services++ < most);
        int result = enet_host_service(host->enet, event, 0);
        mailbox_close(host->mailbox);
        /* A connection that starts or ends cuts a service short. */
        bool ran_through = result == 0 || (result > 0 && event->type == ENET_EVENT_TYPE_RECEIVE);
        host->is_drained = ran_through && host->datagrams < DATAGRAMS_PER_SERVICE;
        if (result > 0) return true;
    }
    host->services = 0;
    host->is_drained = false;
    return false;
}

static void take_from_bundle(NetHost *host, NetEvent *event) {
    *event = host->bundled;
    event->packet = bundle_take(&host->bundled.packet);
}

bool net_poll(NetHost *host, NetEvent *event) {
    if (host->bundled.packet.size) {
        take_from_bundle(host, event);
        return true;
    }
    forget_last_packet(host);
    for (ENetEvent raw; next_enet_event(host, &raw); forget_last_packet(host)) {
        *event = (NetEvent){.peer = &host->peers[raw.peer - host->enet->peers]};
        if (raw.type == ENET_EVENT_TYPE_CONNECT) {
            if (!accept_peer(event->peer)) continue;
            event->kind = NET_REACHED;
        } else if (raw.type == ENET_EVENT_TYPE_RECEIVE) {
            host->last_packet = raw.packet;
            if (event->peer->has_failed) continue;
            event->channel = (Channel)raw.channelID;
            event->kind = take_packet(event->peer, event->channel, raw.packet, &event->packet);
            event->peer->has_failed = event->kind == NET_FAILED;
            if (event->kind == NET_RECEIVED && host->side == FROM_CLIENT && bundle_open(&event->packet)) {
                host->bundled = *event;
                take_from_bundle(host, event);
            }
        } else {
            forget_connection(event->peer);
            event->kind = NET_DISCONNECTED;
        }
        return true;
    }
    return false;
}

void net_flush(NetHost *host) {
    send_due_bundles(host);
    mailbox_open(host->mailbox, false);
    enet_host_flush(host->enet);
    mailbox_close(host->mailbox);
}

NetTraffic net_traffic(NetHost *host) {
    host->traffic.bytes_in += host->enet->totalReceivedData;
    host->traffic.bytes_out += host->enet->totalSentData;
    host->enet->totalReceivedData = host->enet->totalSentData = 0;
    return host->traffic;
}

void net_send_paced(NetPeer *peer, Span bytes) {
    net_take_up(peer);
    buffer_put_varint(&peer->held, bytes.size);
    buffer_append(&peer->held, bytes.data, bytes.size);
}

void net_send_later(NetPeer *peer, Channel channel, Span bytes) {
    if (channel == CHANNEL_WORLD && peer->held.size) net_send_paced(peer, bytes);
    else gather(peer, channel, bytes);
}

void net_put_off(NetPeer *peer, Span bytes) {
    bool has_company = peer->held.size || (peer->bundle.count && peer->bundle.channel == CHANNEL_WORLD);
    if (has_company || peer->handshake.state != HANDSHAKE_DONE ||
        !bundle_add(&peer->put_off, CHANNEL_WORLD, bytes))
        net_send_later(peer, CHANNEL_WORLD, bytes);
}

void net_send_packet(NetPeer *peer, Channel channel, Span bytes) {
    net_send_later(peer, channel, bytes);
    net_hurry(peer);
}

void net_send(NetPeer *peer, const Message *message) {
    Buffer *scratch = &peer->host->scratch;
    buffer_truncate(scratch, 0);
    message_encode(message, scratch);
    net_send_packet(peer, message_rule(message->type)->channel, buffer_span(scratch));
    if (message->type == MSG_HELLO) secret_wipe(scratch->data, scratch->size);
}

static bool is_under_budget(NetPeer *peer, double now) {
    pacer_update(&peer->pacer, now, peer->enet->roundTripTime);
    return peer->backlog < peer->pacer.budget;
}

void net_release_paced(NetPeer *peer, double now) {
    while (peer->held.size && is_under_budget(peer, now)) {
        Reader reader = {.rest = {peer->held.data + peer->held_read, peer->held.size - peer->held_read}};
        gather(peer, CHANNEL_WORLD, reader_take(&reader, reader_varint(&reader, SIZE_MAX)));
        net_hurry(peer);
        peer->held_read = peer->held.size - reader.rest.size;
        if (!reader.rest.size) forget_held(peer);
    }
}

bool net_has_room(NetPeer *peer, double now) { return !peer->held.size && is_under_budget(peer, now); }

size_t net_backlog(const NetPeer *peer) { return peer->backlog + peer->held.size; }

uint64_t net_packets_delivered(const NetPeer *peer) { return peer->packets_delivered; }

void net_close(NetPeer *peer) {
    net_take_up(peer);
    send_bundle(peer);
    enet_peer_disconnect_later(peer->enet, 0);
}

void net_drop(NetPeer *peer) {
    mailbox_open(peer->host->mailbox, false);
    enet_peer_disconnect_now(peer->enet, 0);
    mailbox_close(peer->host->mailbox);
    forget_connection(peer);
    peer->owner = NULL;
}

Address net_peer_address(const NetPeer *peer) {
    return (Address){peer->enet->address.host, peer->enet->address.port};
}

unsigned net_round_trip_ms(const NetPeer *peer) { return peer->enet->roundTripTime; }

void **net_peer_owner(NetPeer *peer) { return &peer->owner; }
