#include "common/base/supervisor.h"

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/parse.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static int64_t number_in(const char *variable, int64_t fallback) {
    const char *text = getenv(variable);
    Error error;
    if (text) parse_integer(text, 0, INT64_MAX, &fallback, &error);
    return fallback;
}

/* A socket of its own for each datagram, because the manager may make its own anew when it is upgraded. */
static bool send_to(const char *name, const char *news) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = strlen(name);
    errno = ENAMETOOLONG;
    if (length >= sizeof address.sun_path) return false;
    memcpy(address.sun_path, name, length + 1);
    /* @ marks a name that is no file. */
    if (*name == '@') address.sun_path[0] = 0;
    int descriptor = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length);
    bool sent = descriptor >= 0 && sendto(descriptor, news, strlen(news), MSG_NOSIGNAL,
                                          (const struct sockaddr *)&address, size) >= 0;
    int cause = errno;
    file_close(descriptor);
    errno = cause;
    return sent;
}

Supervisor supervisor_find(void) {
    const char *name = getenv("NOTIFY_SOCKET");
    Supervisor supervisor = {.socket_name = name && *name ? name : NULL};
    if (number_in("WATCHDOG_PID", getpid()) == getpid())
        supervisor.feed_seconds = (double)number_in("WATCHDOG_USEC", 0) / 1e6 / 4;
    return supervisor;
}

void supervisor_tell(Supervisor *supervisor, const char *news) {
    if (!supervisor->socket_name) return;
    bool sent = send_to(supervisor->socket_name, news);
    if (!sent && !supervisor->failing)
        log_warning("cannot reach the service manager at %s: %s", supervisor->socket_name, strerror(errno));
    supervisor->failing = !sent;
}

void supervisor_update(Supervisor *supervisor, double now) {
    if (supervisor->feed_seconds <= 0 || now < supervisor->next_feed_at) return;
    supervisor->next_feed_at = now + supervisor->feed_seconds;
    supervisor_tell(supervisor, "WATCHDOG=1");
}
