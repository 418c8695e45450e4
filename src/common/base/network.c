#include "common/base/network.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

struct Lookup {
    char *name;
    uint32_t host;
    _Atomic LookupState state;
    atomic_int users;
};

static uint32_t host_of(const struct sockaddr *address) {
    struct sockaddr_in inet;
    memcpy(&inet, address, sizeof inet);
    return inet.sin_addr.s_addr;
}

NetworkInterfaces network_interfaces(void) {
    NetworkInterfaces list = {0};
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0) return list;
    for (const struct ifaddrs *at = all; at; at = at->ifa_next) {
        if (!at->ifa_addr || at->ifa_addr->sa_family != AF_INET) continue;
        if ((at->ifa_flags & (IFF_UP | IFF_RUNNING | IFF_LOOPBACK)) != (IFF_UP | IFF_RUNNING)) continue;
        NetworkInterface found = {.host = host_of(at->ifa_addr)};
        if (at->ifa_flags & IFF_BROADCAST && at->ifa_broadaddr) found.broadcast = host_of(at->ifa_broadaddr);
        inet_ntop(AF_INET, &found.host, found.text, sizeof found.text);
        ARRAY_PUSH(list, found);
    }
    freeifaddrs(all);
    return list;
}

void network_keep_from_children(int descriptor) { fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

int network_listen_on_loopback(uint16_t *port, Error *error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), on = 1;
    /* Without SO_REUSEADDR a restart would have to wait out the connections of the last run. */
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    error_set(error, "cannot listen on 127.0.0.1:%d: %s", *port, strerror(errno));
    if (listener >= 0) close(listener);
    return -1;
}

void lookup_end(Lookup *lookup) {
    if (!lookup || atomic_fetch_sub(&lookup->users, 1) > 1) return;
    free(lookup->name);
    free(lookup);
}

static void *lookup_main(void *argument) {
    Lookup *lookup = argument;
    struct addrinfo *found;
    bool ok = !getaddrinfo(lookup->name, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found);
    if (ok) {
        lookup->host = host_of(found->ai_addr);
        freeaddrinfo(found);
    }
    lookup->state = ok ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_end(lookup);
    return NULL;
}

Lookup *lookup_start(const char *name) {
    Lookup *lookup = mem_alloc(sizeof *lookup);
    lookup->name = mem_duplicate(name, strlen(name) + 1);
    bool is_dotted = inet_pton(AF_INET, name, &lookup->host) == 1;
    /* The system's lookup cannot be cancelled, so nobody may have to wait for the thread. */
    pthread_t thread;
    lookup->users = 2;
    if (!is_dotted && pthread_create(&thread, NULL, lookup_main, lookup) == 0) {
        pthread_detach(thread);
    } else {
        lookup->users = 1;
        lookup->state = is_dotted ? LOOKUP_FOUND : LOOKUP_FAILED;
    }
    return lookup;
}

LookupState lookup_poll(const Lookup *lookup, uint32_t *host) {
    LookupState state = lookup->state;
    if (state == LOOKUP_FOUND) *host = lookup->host;
    return state;
}
