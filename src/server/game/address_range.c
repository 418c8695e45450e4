#include "server/game/address_range.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <string.h>

bool address_range_is_meant(const char *text) {
    return !text[strspn(text, "0123456789./")] && strchr(text, '.') != strrchr(text, '.');
}

static bool take_number(const char **at, int most, int *value) {
    size_t digits = strspn(*at, "0123456789");
    if (digits < 1 || digits > 3) return false;
    for (*value = 0; digits; digits--) *value = *value * 10 + (*(*at)++ - '0');
    return *value <= most;
}

bool address_range_parse(const char *text, AddressRange *range, Error *error) {
    const char *at = text;
    uint8_t bytes[4];
    bool ok = true;
    for (int i = 0, value = 0; ok && i < 4; i++) {
        ok = (!i || *at++ == '.') && take_number(&at, UINT8_MAX, &value);
        bytes[i] = (uint8_t)value;
    }
    range->bits = ADDRESS_BITS;
    if (ok && *at == '/') {
        at++;
        ok = take_number(&at, ADDRESS_BITS, &range->bits);
    }
    if (!ok || *at)
        return FAIL(error, "\"%s\" is not an address such as 192.0.2.7, or a range such as 192.0.2.0/24",
                    text);
    memcpy(&range->host, bytes, sizeof bytes);
    return true;
}

static void first_address(AddressRange range, uint8_t bytes[4]) {
    memcpy(bytes, &range.host, sizeof range.host);
    for (int i = 0; i < 4; i++) bytes[i] &= (uint8_t)(0xff00 >> CLAMP(range.bits - 8 * i, 0, 8));
}

RangeText address_range_format(AddressRange range) {
    uint8_t bytes[4];
    first_address(range, bytes);
    RangeText out;
    text_format(out.text, sizeof out.text, "%d.%d.%d.%d/%d", bytes[0], bytes[1], bytes[2], bytes[3],
                range.bits);
    if (range.bits == ADDRESS_BITS) out.text[strcspn(out.text, "/")] = 0;
    return out;
}

bool address_range_contains(AddressRange range, uint32_t host) {
    uint8_t first[4], other[4];
    first_address(range, first);
    first_address((AddressRange){host, range.bits}, other);
    return !memcmp(first, other, sizeof first);
}
