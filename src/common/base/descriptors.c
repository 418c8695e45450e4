#include "common/base/descriptors.h"

#include "common/base/memory.h"

#include <errno.h>
#include <poll.h>
#include <sys/resource.h>

enum { USUALLY_OPEN = 32 };

bool descriptors_reserve(size_t count, Error *error) {
    rlim_t needed = count + USUALLY_OPEN;
    struct rlimit limit = {0};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) return true;
    limit.rlim_cur = needed;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           FAIL(error,
                "that needs %zu open files, and the system allows %zu; raise the limit of `ulimit -Hn`",
                (size_t)needed, (size_t)limit.rlim_max);
}

void descriptors_find_ready(const int *descriptors, size_t count, bool *ready) {
    struct pollfd *watched = mem_alloc(count * sizeof *watched);
    for (size_t i = 0; i < count; i++) watched[i] = (struct pollfd){.fd = descriptors[i], .events = POLLIN};
    bool any = poll(watched, count, 0) > 0;
    for (size_t i = 0; i < count; i++) ready[i] = any && watched[i].revents;
    free(watched);
}

bool descriptor_wait(int descriptor, bool or_written, double seconds) {
    struct pollfd watched = {.fd = descriptor, .events = or_written ? POLLIN | POLLOUT : POLLIN};
    int ready;
    while ((ready = poll(&watched, 1, seconds < 0 ? -1 : (int)(seconds * 1000))) < 0 && errno == EINTR)
        continue;
    return ready > 0;
}
