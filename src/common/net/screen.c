#include "common/net/screen.h"

#include "common/protocol/messages.h"

#include <enet/enet.h>

enum { PACKET_MIN = 2, FRAGMENT_MIN = 512 };

_Static_assert((int)SCREEN_NO_PEER == (int)ENET_PROTOCOL_MAXIMUM_PEER_ID, "it is ENet's value");

/* The commands that carry no packet. */
static const size_t PLAIN_SIZES[ENET_PROTOCOL_COMMAND_MASK + 1] = {
    [ENET_PROTOCOL_COMMAND_ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge),
    [ENET_PROTOCOL_COMMAND_CONNECT] = sizeof(ENetProtocolConnect),
    [ENET_PROTOCOL_COMMAND_VERIFY_CONNECT] = sizeof(ENetProtocolVerifyConnect),
    [ENET_PROTOCOL_COMMAND_DISCONNECT] = sizeof(ENetProtocolDisconnect),
    [ENET_PROTOCOL_COMMAND_PING] = sizeof(ENetProtocolPing),
    [ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT] = sizeof(ENetProtocolBandwidthLimit),
    [ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE] = sizeof(ENetProtocolThrottleConfigure),
};

static size_t get_big_endian(Reader *reader, int size) {
    size_t value = 0;
    while (size-- > 0) value = value << 8 | (size_t)reader_get(reader, 1);
    return value;
}

size_t screen_peer(Span datagram) { return get_big_endian(&(Reader){.rest = datagram}, 2) & SCREEN_NO_PEER; }

static bool packet_passes(Reader *reader, size_t packet_limit) {
    size_t size = get_big_endian(reader, 2);
    reader_take(reader, size);
    return size >= PACKET_MIN && size <= packet_limit;
}

static bool fragment_passes(Reader *reader, size_t packet_limit) {
    reader_take(reader, 2);
    size_t size = get_big_endian(reader, 2), count = get_big_endian(reader, 4);
    reader_take(reader, 4);
    size_t total = get_big_endian(reader, 4);
    reader_take(reader, 4 + size);
    return total > SCREEN_WHOLE_MAX && total <= packet_limit && count <= total / FRAGMENT_MIN + 1;
}

static bool command_passes(Reader *reader, size_t packet_limit) {
    size_t command = reader_get(reader, 1) & ENET_PROTOCOL_COMMAND_MASK, channel = reader_get(reader, 1);
    reader_take(reader, 2);
    switch (command) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: return packet_passes(reader, packet_limit);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT: return fragment_passes(reader, packet_limit);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        reader_take(reader, 2);
        return channel == CHANNEL_MOTION && packet_passes(reader, packet_limit);
    default:
        if (!PLAIN_SIZES[command]) return false;
        reader_take(reader, PLAIN_SIZES[command] - sizeof(ENetProtocolCommandHeader));
        return true;
    }
}

bool screen_passes(Span datagram, size_t packet_limit) {
    Reader reader = {.rest = datagram};
    size_t header = get_big_endian(&reader, 2);
    if (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) return false;
    if (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) reader_take(&reader, 2);
    while (reader.rest.size && !reader.failed)
        if (!command_passes(&reader, packet_limit)) return false;
    return !reader.failed;
}
