#include "common/net/courier.h"

#include "common/base/bytes.h"
#include "common/base/datagrams.h"
#include "common/base/memory.h"
#include "common/base/thread.h"

enum {
    /* Fewer are sent sooner than the thread is woken. */
    HANDED_OVER_MIN = 48,
    /* A thread that is this far behind loses datagrams, as a full socket does. */
    WAITING_BYTES_MAX = 8 << 20,
};

/* The envelopes get their pointers into `bytes` when they are sent. */
typedef struct Pile {
    ARRAY(Envelope) envelopes;
    Buffer bytes;
} Pile;

struct Courier {
    int descriptor;
    Pile gathered;
    Thread *thread;   /* From the first large pile on. */
    Monitor *monitor; /* Guards the rest. */
    Pile waiting;
    bool is_busy, is_stopping;
};

static void pile_clear(Pile *pile) {
    pile->envelopes.count = 0;
    buffer_truncate(&pile->bytes, 0);
}

static void pile_free(Pile *pile) {
    ARRAY_FREE(pile->envelopes);
    buffer_free(&pile->bytes);
}

static void pile_swap(Pile *a, Pile *b) {
    Pile kept = *a;
    *a = *b;
    *b = kept;
}

static void pile_send(Pile *pile, int descriptor) {
    for (size_t i = 0, at = 0; i < pile->envelopes.count; at += pile->envelopes.items[i++].size)
        pile->envelopes.items[i].bytes = pile->bytes.data + at;
    datagrams_send(descriptor, pile->envelopes.items, pile->envelopes.count);
    pile_clear(pile);
}

static void pile_move(Pile *from, Pile *to) {
    if (!to->envelopes.count) {
        pile_swap(from, to);
        return;
    }
    if (to->bytes.size < WAITING_BYTES_MAX) {
        for (size_t i = 0; i < from->envelopes.count; i++)
            ARRAY_PUSH(to->envelopes, from->envelopes.items[i]);
        buffer_append(&to->bytes, from->bytes.data, from->bytes.size);
    }
    pile_clear(from);
}

static void courier_main(void *argument) {
    Courier *courier = argument;
    Pile taken = {0};
    thread_wake_gently();
    monitor_enter(courier->monitor);
    while (courier->is_busy || !courier->is_stopping) {
        if (!courier->is_busy) {
            monitor_wait(courier->monitor);
            continue;
        }
        pile_swap(&courier->waiting, &taken);
        monitor_leave(courier->monitor);
        pile_send(&taken, courier->descriptor);
        monitor_enter(courier->monitor);
        courier->is_busy = courier->waiting.envelopes.count > 0;
    }
    monitor_leave(courier->monitor);
    pile_free(&taken);
}

Courier *courier_create(int descriptor) {
    return mem_duplicate(&(Courier){.descriptor = descriptor, .monitor = monitor_create()}, sizeof(Courier));
}

void courier_destroy(Courier *courier) {
    monitor_enter(courier->monitor);
    courier->is_stopping = true;
    monitor_wake_all(courier->monitor);
    monitor_leave(courier->monitor);
    if (courier->thread) thread_join(courier->thread);
    monitor_destroy(courier->monitor);
    pile_free(&courier->gathered);
    pile_free(&courier->waiting);
    free(courier);
}

uint8_t *courier_add(Courier *courier, Address to, size_t size) {
    ARRAY_PUSH(courier->gathered.envelopes, (Envelope){to.host, to.port, NULL, size});
    return buffer_extend(&courier->gathered.bytes, size);
}

void courier_dispatch(Courier *courier) {
    size_t count = courier->gathered.envelopes.count;
    if (!count) return;
    monitor_enter(courier->monitor);
    bool hands_over = courier->is_busy || count >= HANDED_OVER_MIN;
    if (hands_over) {
        pile_move(&courier->gathered, &courier->waiting);
        courier->is_busy = true;
        monitor_wake_all(courier->monitor);
    }
    monitor_leave(courier->monitor);
    if (!hands_over) pile_send(&courier->gathered, courier->descriptor);
    else if (!courier->thread) courier->thread = thread_start(courier_main, courier);
}
