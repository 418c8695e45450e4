#include "server/storage/fleet_listener.h"

#include "common/base/clock.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/base/thread.h"
#include "server/storage/postgres_link.h"

#include <stdatomic.h>
#include <string.h>

#define CHANNEL "hewn"
#define WAIT_SECONDS 0.1

enum { INBOX_MAX = 4096 };

struct FleetListener {
    SqlLink link;
    Thread *thread;
    atomic_bool is_closing;
    Monitor *monitor; /* Guards the inbox. */
    Notices inbox;
};

void fleet_notify(SqlLink *link, int world_id, const char *topic, const char *text) {
    char payload[sizeof(Notice) + 16];
    text_format(payload, sizeof payload, "%s %d %s", topic, world_id, text);
    sql_run(link, "SELECT pg_notify('" CHANNEL "', ?)", "t", payload);
}

static bool decode(char *payload, Notice *notice) {
    int64_t world_id;
    Error ignored;
    text_copy(notice->topic, sizeof notice->topic, parse_word(&payload));
    if (!parse_integer(parse_word(&payload), 0, INT32_MAX, &world_id, &ignored)) return false;
    notice->world_id = (int)world_id;
    text_clean(notice->text, sizeof notice->text, payload, strlen(payload));
    return true;
}

/* A full inbox ends in a gap, which stands for all that follows. */
static void keep(FleetListener *listener, const Notice *notice) {
    monitor_enter(listener->monitor);
    if (listener->inbox.count < INBOX_MAX) ARRAY_PUSH(listener->inbox, *notice);
    else listener->inbox.items[INBOX_MAX - 1] = (Notice){0};
    monitor_leave(listener->monitor);
}

static void listener_main(void *argument) {
    FleetListener *listener = argument;
    SqlLink *link = &listener->link;
    int connections = postgres_link_connections(link);
    while (!listener->is_closing) {
        PostgresNotification heard;
        Notice notice;
        Error ignored;
        bool has_heard = postgres_link_hear(link, WAIT_SECONDS, &heard);
        if (!sql_end(link, &ignored)) {
            clock_sleep(WAIT_SECONDS);
            continue;
        }
        if (connections != postgres_link_connections(link)) keep(listener, &(Notice){0});
        connections = postgres_link_connections(link);
        if (has_heard && decode(heard.payload, &notice)) keep(listener, &notice);
    }
}

FleetListener *fleet_listener_open(const char *url, Error *error) {
    FleetListener *listener = mem_alloc(sizeof *listener);
    PostgresOptions options = {.url = url, .purpose = "listener", .greeting = "LISTEN " CHANNEL};
    if (!postgres_link_open(&listener->link, &options, error)) {
        sql_close(&listener->link);
        free(listener);
        return NULL;
    }
    listener->monitor = monitor_create();
    listener->thread = thread_start(listener_main, listener);
    return listener;
}

void fleet_listener_stop(FleetListener *listener) { listener->is_closing = true; }

void fleet_listener_close(FleetListener *listener) {
    fleet_listener_stop(listener);
    thread_join(listener->thread);
    sql_close(&listener->link);
    ARRAY_FREE(listener->inbox);
    monitor_destroy(listener->monitor);
    free(listener);
}

Notices fleet_listener_take(FleetListener *listener) {
    monitor_enter(listener->monitor);
    Notices notices = listener->inbox;
    listener->inbox = (Notices){0};
    monitor_leave(listener->monitor);
    return notices;
}
