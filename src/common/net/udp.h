/** @file
 *  Plain datagrams, outside any connection. No call waits.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/net/address.h"

enum { UDP_DATAGRAM_MAX = 1400 };

typedef struct Datagram {
    Address from;
    size_t size;
    uint8_t bytes[UDP_DATAGRAM_MAX];
} Datagram;

typedef enum UdpUse {
    UDP_ASKING, /**< It may broadcast. */
    UDP_SHARED  /**< Other programs may listen on the same port, and each hears a broadcast. */
} UdpUse;

/** Returns a descriptor for udp_close(), or -1. Port 0 picks a free one. */
int udp_open(Address local, UdpUse use, Error *error);

/** Takes -1 too. */
void udp_close(int descriptor);

Address udp_local_address(int descriptor);

/** A datagram that cannot be sent is lost like any other. */
void udp_send(int descriptor, Address to, Span bytes);

/** False if none is waiting. One that is too large comes out empty. */
bool udp_receive(int descriptor, Datagram *datagram);
