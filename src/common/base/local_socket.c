#include "common/base/local_socket.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { WAITING_MAX = 64 };

/* Returns a socket that is bound or connected to `path`, or -1 with errno set. An address holds only 107
 * bytes, so a longer path goes by way of its open folder. */
static int open_socket(const char *path, bool binds) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int folder = -1;
    if (strlen(path) < sizeof address.sun_path) {
        text_copy(address.sun_path, sizeof address.sun_path, path);
    } else {
        folder = open(path_parent(path).text, O_PATH | O_DIRECTORY | O_CLOEXEC);
        if (folder < 0) return -1;
        text_format(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder,
                    path_name(path));
    }
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    const struct sockaddr *any = (const struct sockaddr *)&address;
    bool ok = descriptor >= 0 &&
              (binds ? bind(descriptor, any, sizeof address) : connect(descriptor, any, sizeof address)) == 0;
    int cause = errno;
    file_close(folder);
    if (!ok) file_close(descriptor);
    errno = cause;
    return ok ? descriptor : -1;
}

int local_socket_listen(const char *path, Error *error) {
    struct stat old;
    if (lstat(path, &old) == 0 && !S_ISSOCK(old.st_mode)) {
        error_set(error, "%s is not a socket; move it out of the way", path);
        return -1;
    }
    unlink(path);
    int listener = open_socket(path, true);
    /* Nobody can connect before listen(), so the mode is in time. */
    if (listener >= 0 && chmod(path, 0600) == 0 && listen(listener, WAITING_MAX) == 0) return listener;
    error_set(error, "cannot listen at %s: %s", path, strerror(errno));
    if (listener >= 0) local_socket_stop_listening(listener, path);
    return -1;
}

void local_socket_stop_listening(int listener, const char *path) {
    unlink(path);
    file_close(listener);
}

int local_socket_accept(int listener) { return accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC); }

int local_socket_connect(const char *path, bool *nobody_listens, Error *error) {
    int descriptor = open_socket(path, false);
    *nobody_listens = descriptor < 0 && (errno == ENOENT || errno == ECONNREFUSED);
    if (descriptor < 0)
        error_set(error, "cannot connect to %s: %s%s", path, strerror(errno),
                  errno == EACCES ? "; run this as the user that owns it" : "");
    return descriptor;
}

bool local_socket_send(int descriptor, Buffer *bytes) {
    if (!bytes->size) return true;
    ssize_t sent = send(descriptor, bytes->data, bytes->size, MSG_NOSIGNAL);
    if (sent < 0 && (errno == EAGAIN || errno == EINTR)) return true;
    size_t left = sent < 0 ? 0 : bytes->size - (size_t)sent;
    memmove(bytes->data, bytes->data + bytes->size - left, left);
    buffer_truncate(bytes, left);
    return sent >= 0;
}

void local_socket_end_sending(int descriptor) { shutdown(descriptor, SHUT_WR); }
