/** @file
 *  What a server's process keeps while its world is opened and closed: its terminals, its service manager,
 * its metrics, and with a database its place among the other servers.
 */
#pragma once

#include "common/base/supervisor.h"
#include "common/net/keys.h"
#include "server/admin/metrics_endpoint.h"
#include "server/admin/terminals.h"

/** The owner sets the first three, and ends with service_close(). */
typedef struct Service {
    const WorldRequest *request;
    Address address;         /**< A port of 0 is replaced by the one that was picked. */
    uint16_t discovery_port; /**< Opened only with the `lan` setting. */
    Terminals *terminals;    /**< NULL before service_open_terminals(). */
    Supervisor supervisor;
    Metrics metrics;
    MetricsEndpoint *endpoint; /**< NULL without a metrics_port, or while that is taken. */
    double metrics_due_at;
    bool was_told_to_stop; /**< At a console. */

    Fleet *fleet; /**< NULL without a database, which the rest is for. */
    int folder_lock;
    KeyPair key;
    bool has_stood_by;
} Service;

/** Locks the folder, and opens the fleet of the request's database. The server's key comes from there. */
bool service_join_fleet(Service *service, Error *error);

/** The folder must be locked. From then on a stop signal is only noted. It does nothing a second time. */
void service_open_terminals(Service *service);

/** Prints a line, and tells the service manager that this is the state that was to be reached. */
void service_announce(Service *service, const char *line);

/** Serves the metrics if that is wanted. After standing by, a port that is taken is only a warning, since it
 * may be the other server's: service_publish_metrics() goes on trying. */
bool service_open_metrics(Service *service, Error *error);

void service_publish_metrics(Service *service);

/** Tells the fleet where this process is, and how many are on. */
void service_sign(Service *service, size_t players, bool is_open);

bool service_must_stop(const Service *service);

/** Frees the world for the next server, and answers `stop`: with `failure` unless that is NULL. */
void service_close(Service *service, const Error *failure);
