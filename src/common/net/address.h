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

/** Reads `HOST` or `HOST:PORT`. Looking a name up may block. */
bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error);

/** Formats as `127.0.0.1:29500`. */
AddressText address_format(Address address);
