/** @file
 *  Tells a service manager such as systemd how this process is doing, by datagrams to $NOTIFY_SOCKET. Without
 *  that variable every call does nothing. No call waits.
 */
#pragma once

#include <stdbool.h>

typedef struct Supervisor {
    const char *socket_name;
    bool failing;
    double feed_seconds, next_feed_at; /**< `feed_seconds` is 0 if there is no watchdog. */
} Supervisor;

Supervisor supervisor_find(void);

/** Sends lines such as `READY=1`. */
void supervisor_tell(Supervisor *supervisor, const char *news);

/** Feeds the watchdog when that is due. Call it often. */
void supervisor_update(Supervisor *supervisor, double now);
