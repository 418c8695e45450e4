#include "common/net/address.h"

#include "common/base/parse.h"
#include "common/base/text.h"

#include <enet/enet.h>
#include <string.h>

bool address_split(const char *text, uint16_t default_port, NamedAddress *named, Error *error) {
    char copy[sizeof named->host];
    text_copy(copy, sizeof copy, text);
    char *host = parse_trim(copy), *colon = strchr(host, ':');
    int64_t port = default_port;
    if (colon) {
        if (strchr(colon + 1, ':'))
            return FAIL(error, "\"%s\" is not HOST:PORT; IPv6 is not supported", text);
        *colon = 0;
        if (!parse_integer(colon + 1, 1, UINT16_MAX, &port, error))
            return FAIL(error, "the port in \"%s\" is wrong: %s", text, error->text);
    }
    text_copy(named->host, sizeof named->host, host);
    named->port = (uint16_t)port;
    return *host || address_not_found(named, error);
}

bool address_not_found(const NamedAddress *named, Error *error) {
    return FAIL(error, "there is no host called \"%s\"; check the spelling", named->host);
}

bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error) {
    NamedAddress named;
    if (!address_split(text, default_port, &named, error)) return false;
    ENetAddress found;
    if (enet_address_set_host_ip(&found, named.host) != 0 && enet_address_set_host(&found, named.host) != 0)
        return address_not_found(&named, error);
    *address = (Address){found.host, named.port};
    return true;
}

bool address_same(const char *a, const char *b, uint16_t default_port) {
    NamedAddress left, right;
    Error error;
    return address_split(a, default_port, &left, &error) && address_split(b, default_port, &right, &error) &&
           left.port == right.port && text_same(left.host, right.host);
}

bool address_is_loopback(Address address) { return *(const uint8_t *)&address.host == 127; }

AddressText address_format(Address address) {
    const uint8_t *bytes = (const uint8_t *)&address.host;
    AddressText out;
    text_format(out.text, sizeof out.text, "%u.%u.%u.%u:%u", bytes[0], bytes[1], bytes[2], bytes[3],
                address.port);
    return out;
}
