#include "support/cutting_proxy.h"

#include "common/base/network.h"
#include "common/base/thread.h"
#include "support/test.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { SOCKETS_MAX = 256, LOOK_MS = 50 };

struct CuttingProxy {
    uint16_t port, target_port;
    int listener;
    Thread *thread;
    /* A client at each even place, and its server after it. */
    int sockets[SOCKETS_MAX];
    size_t count;

    Monitor *monitor; /* Guards the rest. */
    size_t request_bytes_left;
    const char *fatal_answer;
    bool has_cut, is_stopping;
};

static void accept_client(CuttingProxy *proxy) {
    REQUIRE(proxy->count < SOCKETS_MAX);
    int client = accept4(proxy->listener, NULL, NULL, SOCK_CLOEXEC);
    int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in target = {
        .sin_family = AF_INET, .sin_port = htons(proxy->target_port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    REQUIRE(client >= 0 && connect(server, (struct sockaddr *)&target, sizeof target) == 0);
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(server, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    proxy->sockets[proxy->count++] = client;
    proxy->sockets[proxy->count++] = server;
}

static void close_socket(CuttingProxy *proxy, size_t place) {
    file_close(proxy->sockets[place]);
    proxy->sockets[place] = -1;
}

static void pass_on(CuttingProxy *proxy, size_t from) {
    char bytes[16384];
    ssize_t got = read(proxy->sockets[from], bytes, sizeof bytes);
    if (got <= 0) {
        close_socket(proxy, from);
        close_socket(proxy, from ^ 1);
        return;
    }
    size_t size = (size_t)got;
    bool is_answer = from & 1, cuts = false;
    if (is_answer && proxy->fatal_answer) {
        cuts = memmem(bytes, size, proxy->fatal_answer, strlen(proxy->fatal_answer));
        if (cuts) size = 0;
    } else if (!is_answer && proxy->request_bytes_left) {
        size = MIN(size, proxy->request_bytes_left);
        cuts = !(proxy->request_bytes_left -= size);
    }
    send(proxy->sockets[from ^ 1], bytes, size, MSG_NOSIGNAL);
    if (!cuts) return;
    proxy->has_cut = true;
    proxy->fatal_answer = NULL;
    close_socket(proxy, from & ~(size_t)1);
}

static void proxy_main(void *argument) {
    CuttingProxy *proxy = argument;
    for (bool stopping = false; !stopping;) {
        struct pollfd watched[SOCKETS_MAX + 1];
        size_t count = proxy->count;
        for (size_t i = 0; i <= count; i++)
            watched[i] =
                (struct pollfd){.fd = i < count ? proxy->sockets[i] : proxy->listener, .events = POLLIN};
        poll(watched, count + 1, LOOK_MS);
        monitor_enter(proxy->monitor);
        for (size_t i = 0; i < count; i++)
            if (watched[i].revents && proxy->sockets[i] >= 0) pass_on(proxy, i);
        if (watched[count].revents) accept_client(proxy);
        stopping = proxy->is_stopping;
        monitor_leave(proxy->monitor);
    }
}

CuttingProxy *cutting_proxy_start(int target_port) {
    CuttingProxy *proxy = mem_alloc(sizeof *proxy);
    proxy->target_port = (uint16_t)target_port;
    REQUIRE_OK((proxy->listener = network_listen_on_loopback(&proxy->port, &error)) >= 0);
    proxy->monitor = monitor_create();
    proxy->thread = thread_start(proxy_main, proxy);
    return proxy;
}

void cutting_proxy_stop(CuttingProxy *proxy) {
    monitor_enter(proxy->monitor);
    proxy->is_stopping = true;
    monitor_leave(proxy->monitor);
    thread_join(proxy->thread);
    for (size_t i = 0; i < proxy->count; i++) close_socket(proxy, i);
    file_close(proxy->listener);
    monitor_destroy(proxy->monitor);
    free(proxy);
}

int cutting_proxy_port(const CuttingProxy *proxy) { return proxy->port; }

void cutting_proxy_cut_request(CuttingProxy *proxy, size_t bytes) {
    monitor_enter(proxy->monitor);
    proxy->request_bytes_left = bytes;
    monitor_leave(proxy->monitor);
}

void cutting_proxy_cut_answer(CuttingProxy *proxy, const char *text) {
    monitor_enter(proxy->monitor);
    proxy->fatal_answer = text;
    monitor_leave(proxy->monitor);
}

bool cutting_proxy_has_cut(CuttingProxy *proxy) {
    monitor_enter(proxy->monitor);
    bool has_cut = proxy->has_cut;
    proxy->has_cut = false;
    proxy->request_bytes_left = 0;
    proxy->fatal_answer = NULL;
    monitor_leave(proxy->monitor);
    return has_cut;
}
