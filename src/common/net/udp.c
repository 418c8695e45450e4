#include "common/net/udp.h"

#include "common/base/network.h"

#include <enet/enet.h>
#include <errno.h>
#include <string.h>

int udp_open(Address local, UdpUse use, Error *error) {
    ENetSocket descriptor = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (descriptor != ENET_SOCKET_NULL && !enet_socket_set_option(descriptor, ENET_SOCKOPT_NONBLOCK, 1) &&
        !enet_socket_set_option(descriptor,
                                use == UDP_SHARED ? ENET_SOCKOPT_REUSEADDR : ENET_SOCKOPT_BROADCAST, 1) &&
        !enet_socket_bind(descriptor, &(ENetAddress){local.host, local.port})) {
        network_keep_from_children(descriptor);
        return descriptor;
    }
    error_set(error, "cannot open a network socket on %s: %s", address_format(local).text, strerror(errno));
    udp_close(descriptor);
    return -1;
}

void udp_close(int descriptor) { enet_socket_destroy(descriptor); }

Address udp_local_address(int descriptor) {
    ENetAddress address = {0};
    enet_socket_get_address(descriptor, &address);
    return (Address){address.host, address.port};
}

void udp_send(int descriptor, Address to, Span bytes) {
    enet_socket_send(descriptor, &(ENetAddress){to.host, to.port},
                     &(ENetBuffer){.data = (void *)bytes.data, .dataLength = bytes.size}, 1);
}

bool udp_receive(int descriptor, Datagram *datagram) {
    ENetAddress from = {0};
    int size = enet_socket_receive(
        descriptor, &from, &(ENetBuffer){.data = datagram->bytes, .dataLength = sizeof datagram->bytes}, 1);
    datagram->from = (Address){from.host, from.port};
    datagram->size = size > 0 ? (size_t)size : 0;
    return size != 0;
}
