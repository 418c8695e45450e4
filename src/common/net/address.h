/** @file
 *  IPv4 addresses with a port.
 */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef struct Address {
    uint32_t host; /**< In network byte order. */
    uint16_t port;
} Address;

typedef struct AddressText {
    char text[32];
} AddressText;

/** An address whose host is not looked up yet. */
typedef struct NamedAddress {
    char host[300];
    uint16_t port;
} NamedAddress;

/** Reads `HOST` or `HOST:PORT`. */
bool address_split(const char *text, uint16_t default_port, NamedAddress *named, Error *error);

/** Explains that a lookup has failed, and returns false. */
bool address_not_found(const NamedAddress *named, Error *error);

/** Like address_split(), and looks the host up, which may block: common/base/network.h has a way that does
 * not. */
bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error);

/** True if two texts name one host and port, as `Example.org` and `example.org:29500` do. Nothing is looked
 * up. */
bool address_same(const char *a, const char *b, uint16_t default_port);

bool address_is_loopback(Address address);

/** Formats as `127.0.0.1:29500`. */
AddressText address_format(Address address);
