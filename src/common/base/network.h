/** @file
 *  What the system knows of the network: this machine's own addresses, and the addresses of names. All are
 *  IPv4, in network byte order.
 */
#pragma once

#include "common/base/error.h"
#include "common/base/memory.h"

#include <stdint.h>

typedef struct NetworkInterface {
    uint32_t host;
    uint32_t broadcast; /**< 0 if it has none. */
    char text[16];      /**< The host, as `192.168.1.20`. */
} NetworkInterface;

typedef ARRAY(NetworkInterface) NetworkInterfaces;

/** Lists the interfaces that are connected, leaving out loopback. It sends nothing. The caller frees the
 * array. */
NetworkInterfaces network_interfaces(void);

/** Keeps a socket out of the programs that this one starts, such as its own server. */
void network_keep_from_children(int descriptor);

/** Listens for TCP on 127.0.0.1, and returns the socket or -1. If `*port` is 0 it is set to a free one. */
int network_listen_on_loopback(uint16_t *port, Error *error);

/** A name that is being looked up on a thread of its own. */
typedef struct Lookup Lookup;

typedef enum LookupState { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

/** Takes a name or a dotted address. The caller ends with lookup_end(). */
Lookup *lookup_start(const char *name);

/** Sets `*host` once it is found. */
LookupState lookup_poll(const Lookup *lookup, uint32_t *host);

/** Never waits: a lookup that is pending frees itself when the system answers. */
void lookup_end(Lookup *lookup);
