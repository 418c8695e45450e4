#include "common/base/outlet.h"

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/thread.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The streams are shared with other processes, so they may not be made non-blocking: a thread blocks instead.
 */
struct Outlet {
    int descriptor;
    Thread *thread; /* NULL for a file, which has no reader to wait for. */
    atomic_size_t pending;
    Monitor *monitor; /* Guards the rest. */
    Buffer queue;
    bool closing;
};

static void write_all(int descriptor, const uint8_t *bytes, size_t size) {
    while (size) {
        ssize_t wrote = write(descriptor, bytes, size);
        if (wrote >= 0) bytes += wrote, size -= (size_t)wrote;
        else if (errno == EAGAIN) poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR) return;
    }
}

/* Whole lines of up to PIPE_BUF bytes do not mix with those of the other stream, where both are one pipe. */
static size_t piece_size(const uint8_t *bytes, size_t size) {
    if (size <= PIPE_BUF) return size;
    const uint8_t *end = memrchr(bytes, '\n', PIPE_BUF);
    return end ? (size_t)(end + 1 - bytes) : PIPE_BUF;
}

static void outlet_main(void *argument) {
    Outlet *outlet = argument;
    monitor_enter(outlet->monitor);
    while (!outlet->closing) {
        if (!outlet->queue.size) {
            monitor_wait(outlet->monitor);
            continue;
        }
        Buffer taken = outlet->queue;
        outlet->queue = (Buffer){0};
        for (size_t done = 0, size; done < taken.size; done += size) {
            monitor_leave(outlet->monitor);
            size = piece_size(taken.data + done, taken.size - done);
            write_all(outlet->descriptor, taken.data + done, size);
            monitor_enter(outlet->monitor);
            outlet->pending -= size;
            monitor_wake_all(outlet->monitor);
        }
        buffer_free(&taken);
    }
    monitor_leave(outlet->monitor);
}

Outlet *outlet_open(int descriptor) {
    Outlet *outlet = mem_alloc(sizeof *outlet);
    outlet->descriptor = descriptor;
    outlet->monitor = monitor_create();
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        outlet->thread = thread_start(outlet_main, outlet);
    return outlet;
}

void outlet_write(Outlet *outlet, Span bytes) {
    if (!bytes.size) return;
    monitor_enter(outlet->monitor);
    if (outlet->thread) {
        buffer_append(&outlet->queue, bytes.data, bytes.size);
        outlet->pending += bytes.size;
        monitor_wake_all(outlet->monitor);
    } else {
        write_all(outlet->descriptor, bytes.data, bytes.size);
    }
    monitor_leave(outlet->monitor);
}

size_t outlet_pending(const Outlet *outlet) { return outlet->pending; }

bool outlet_drain(Outlet *outlet, double patience_seconds) {
    monitor_enter(outlet->monitor);
    size_t before = outlet->pending;
    for (double deadline = clock_seconds() + patience_seconds; before && clock_seconds() < deadline;) {
        monitor_wait_for(outlet->monitor, deadline - clock_seconds());
        if (outlet->pending < before) deadline = clock_seconds() + patience_seconds;
        before = outlet->pending;
    }
    monitor_leave(outlet->monitor);
    return !before;
}

void outlet_close(Outlet *outlet) {
    monitor_enter(outlet->monitor);
    outlet->closing = true;
    bool is_stuck = outlet->pending;
    monitor_wake_all(outlet->monitor);
    monitor_leave(outlet->monitor);
    /* A write cannot be called back, so a thread that waits in one keeps the outlet until the process ends.
     */
    if (is_stuck) return;
    if (outlet->thread) thread_join(outlet->thread);
    monitor_destroy(outlet->monitor);
    free(outlet);
}
