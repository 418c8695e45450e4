#include "fuzz/rig/fake_enet.h"

#include "fuzz/rig/fuzz.h"

#include <arpa/inet.h>
#include <enet/enet.h>

enum { LISTENING_PORT = 1, ROUND_TRIP_MS = 1 };

typedef struct Arrival {
    ENetEvent event;
    ENetPacket *sent; /* The sender's copy, which is let go once this one is read. */
    ENetHost *sender;
} Arrival;

typedef struct Host {
    ENetHost enet;
    ENetPeer **far_ends; /* For each peer. */
    ARRAY(Arrival) arrivals;
} Host;

static ARRAY(Host *) hosts;
static Host *listener;
static ENetPeer *newest_client;
static size_t answer_size;

static Host *host_of(const ENetPeer *peer) { return (Host *)peer->host; }

static ENetPeer **far_end(const ENetPeer *peer) { return &host_of(peer)->far_ends[peer - peer->host->peers]; }

static void announce(ENetPeer *peer, ENetEventType type) {
    ARRAY_PUSH(host_of(peer)->arrivals, (Arrival){.event = {.type = type, .peer = peer}});
}

int enet_initialize(void) { return 0; }

void enet_deinitialize(void) {}

ENetPacket *enet_packet_create(const void *data, size_t size, enet_uint32 flags) {
    ENetPacket *packet = mem_alloc(sizeof *packet);
    *packet = (ENetPacket){
        .flags = flags, .data = data ? mem_duplicate(data, size) : mem_alloc(size), .dataLength = size};
    return packet;
}

void enet_packet_destroy(ENetPacket *packet) {
    if (!packet) return;
    if (packet->freeCallback) packet->freeCallback(packet);
    free(packet->data);
    free(packet);
}

ENetHost *enet_host_create(const ENetAddress *address, size_t peer_count, size_t channels, enet_uint32 in,
                           enet_uint32 out) {
    (void)in, (void)out;
    Host *host = mem_alloc(sizeof *host);
    host->enet.socket = ENET_SOCKET_NULL;
    host->enet.address.port = address ? LISTENING_PORT : 0;
    host->enet.peerCount = peer_count;
    host->enet.peers = mem_alloc(peer_count * sizeof(ENetPeer));
    host->far_ends = mem_alloc(peer_count * sizeof(ENetPeer *));
    for (size_t i = 0; i < peer_count; i++)
        host->enet.peers[i] = (ENetPeer){.host = &host->enet,
                                         .channelCount = channels,
                                         .mtu = ENET_HOST_DEFAULT_MTU,
                                         .roundTripTime = ROUND_TRIP_MS};
    if (address) listener = host;
    ARRAY_PUSH(hosts, host);
    return &host->enet;
}

void enet_host_destroy(ENetHost *enet) {
    Host *host = (Host *)enet;
    for (size_t i = 0; i < enet->peerCount; i++) enet_peer_disconnect_now(&enet->peers[i], 0);
    for (size_t i = hosts.count; i-- > 0;) {
        Host *other = hosts.items[i];
        for (Arrival *arrival = other->arrivals.items;
             arrival && arrival < other->arrivals.items + other->arrivals.count; arrival++) {
            if (arrival->sender != enet) continue;
            enet_packet_destroy(arrival->sent);
            arrival->sent = NULL;
        }
        if (other == host) ARRAY_REMOVE(hosts, i, 1);
    }
    if (host == listener) listener = NULL;
    ARRAY_FREE(host->arrivals);
    free(host->far_ends);
    free(enet->peers);
    free(host);
}

ENetPeer *enet_host_connect(ENetHost *enet, const ENetAddress *address, size_t channels, enet_uint32 data) {
    (void)channels, (void)data;
    ENetPeer *near = newest_client = enet->peers, *far = listener->enet.peers;
    while (far->state != ENET_PEER_STATE_DISCONNECTED)
        REQUIRE(++far < listener->enet.peers + listener->enet.peerCount);
    near->state = far->state = ENET_PEER_STATE_CONNECTED;
    near->address = *address;
    /* Each has an address of its own, in the range that is set aside for examples. */
    far->address =
        (ENetAddress){htonl(0xc0000201U + (uint32_t)(far - listener->enet.peers)), LISTENING_PORT + 1};
    *far_end(near) = far;
    *far_end(far) = near;
    announce(near, ENET_EVENT_TYPE_CONNECT);
    announce(far, ENET_EVENT_TYPE_CONNECT);
    return near;
}

int enet_host_check_events(ENetHost *enet, ENetEvent *event) {
    Host *host = (Host *)enet;
    if (!host->arrivals.count) return 0;
    *event = host->arrivals.items[0].event;
    enet_packet_destroy(host->arrivals.items[0].sent);
    ARRAY_REMOVE(host->arrivals, 0, 1);
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) event->peer->state = ENET_PEER_STATE_DISCONNECTED;
    return 1;
}

int enet_host_service(ENetHost *enet, ENetEvent *event, enet_uint32 timeout) {
    (void)timeout;
    return enet_host_check_events(enet, event);
}

void enet_host_flush(ENetHost *enet) { (void)enet; }

int enet_peer_send(ENetPeer *peer, enet_uint8 channel, ENetPacket *packet) {
    ENetPeer *far = *far_end(peer);
    if (!far || packet->dataLength > far->host->maximumPacketSize) return -1;
    ENetEvent event = {ENET_EVENT_TYPE_RECEIVE, far, channel, 0,
                       enet_packet_create(packet->data, packet->dataLength, 0)};
    ARRAY_PUSH(host_of(far)->arrivals, (Arrival){event, packet, peer->host});
    return 0;
}

static void hang_up(ENetPeer *peer) {
    ENetPeer *far = *far_end(peer);
    if (peer == newest_client) newest_client = NULL;
    if (!far) return;
    *far_end(far) = *far_end(peer) = NULL;
    announce(far, ENET_EVENT_TYPE_DISCONNECT);
}

void enet_peer_disconnect_later(ENetPeer *peer, enet_uint32 data) {
    (void)data;
    if (*far_end(peer)) announce(peer, ENET_EVENT_TYPE_DISCONNECT);
    hang_up(peer);
}

void enet_peer_reset(ENetPeer *peer) {
    Host *host = host_of(peer);
    hang_up(peer);
    peer->state = ENET_PEER_STATE_DISCONNECTED;
    for (size_t i = host->arrivals.count; i-- > 0;) {
        Arrival arrival = host->arrivals.items[i];
        if (arrival.event.peer != peer) continue;
        enet_packet_destroy(arrival.event.packet);
        enet_packet_destroy(arrival.sent);
        ARRAY_REMOVE(host->arrivals, i, 1);
    }
}

void enet_peer_disconnect_now(ENetPeer *peer, enet_uint32 data) {
    (void)data;
    enet_peer_reset(peer);
}

size_t fake_enet_show_datagram(Span datagram) {
    ENetHost *enet = &listener->enet;
    enet->receivedData = (enet_uint8 *)datagram.data;
    enet->receivedDataLength = datagram.size;
    answer_size = 0;
    enet->intercept(enet, NULL);
    return answer_size;
}

void fake_enet_forge(unsigned channel, Span bytes) {
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, 0);
    if (!newest_client || enet_peer_send(newest_client, (enet_uint8)channel, packet) != 0)
        enet_packet_destroy(packet);
}

int enet_socket_send(ENetSocket socket, const ENetAddress *address, const ENetBuffer *buffers, size_t count) {
    (void)socket, (void)address, (void)count;
    return (int)(answer_size = buffers->dataLength);
}

int enet_address_set_host_ip(ENetAddress *address, const char *name) {
    return inet_pton(AF_INET, name, &address->host) == 1 ? 0 : -1;
}

int enet_address_set_host(ENetAddress *address, const char *name) {
    return enet_address_set_host_ip(address, name);
}

/* The rest have nothing to do without a socket. */
// NOLINTBEGIN(misc-unused-parameters, readability-inconsistent-declaration-parameter-name)
void enet_peer_throttle_configure(ENetPeer *peer, enet_uint32 interval, enet_uint32 up, enet_uint32 down) {}
void enet_peer_timeout(ENetPeer *peer, enet_uint32 limit, enet_uint32 least, enet_uint32 most) {}
ENetSocket enet_socket_create(ENetSocketType type) { return ENET_SOCKET_NULL; }
void enet_socket_destroy(ENetSocket socket) {}
int enet_socket_bind(ENetSocket socket, const ENetAddress *address) { return -1; }
int enet_socket_get_address(ENetSocket socket, ENetAddress *address) { return -1; }
int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value) { return -1; }
int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers, size_t count) {
    return 0;
}
// NOLINTEND(misc-unused-parameters, readability-inconsistent-declaration-parameter-name)
