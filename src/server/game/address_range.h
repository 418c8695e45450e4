/** @file
 *  Ranges of IPv4 addresses, as bans name them.
 */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

enum { ADDRESS_BITS = 32 };

typedef struct AddressRange {
    uint32_t host; /**< Any address in it, in network byte order. */
    int bits;      /**< How many leading bits all of them share. */
} AddressRange;

typedef struct RangeText {
    char text[24];
} RangeText;

/** True if the text is meant as an address, even a wrong one: digits and two or more dots, and maybe a slash.
 */
bool address_range_is_meant(const char *text);

/** Reads `192.0.2.7` or `192.0.2.0/24`. */
bool address_range_parse(const char *text, AddressRange *range, Error *error);

/** Equal ranges give the same text. A single address has no slash. */
RangeText address_range_format(AddressRange range);

bool address_range_contains(AddressRange range, uint32_t host);
