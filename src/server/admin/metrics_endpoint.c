#include "server/admin/metrics_endpoint.h"

#include "common/base/clock.h"
#include "common/base/network.h"
#include "common/base/thread.h"

#include <microhttpd.h>
#include <string.h>

enum { CONNECTIONS_MAX = 64, IDLE_SECONDS_MAX = 10 };

struct MetricsEndpoint {
    struct MHD_Daemon *daemon;
    uint16_t port;
    Monitor *monitor; /* Guards `latest`, and is held only to copy it. */
    Metrics latest;
};

static unsigned write_page(MetricsEndpoint *endpoint, const char *path, Buffer *page) {
    bool wants_health = !strcmp(path, "/health");
    if (!wants_health && strcmp(path, "/metrics") != 0) {
        buffer_printf(page, "there are only /metrics and /health\n");
        return MHD_HTTP_NOT_FOUND;
    }
    Metrics metrics = {0};
    monitor_enter(endpoint->monitor);
    metrics_copy(&metrics, &endpoint->latest);
    monitor_leave(endpoint->monitor);
    Error why;
    bool healthy = !wants_health || metrics_check_health(&metrics, clock_seconds(), &why);
    if (wants_health) buffer_printf(page, "%s\n", healthy ? "ok" : why.text);
    else metrics_write(&metrics, clock_seconds(), page);
    metrics_free(&metrics);
    return healthy ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE;
}

static enum MHD_Result answer(void *endpoint, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, /* NOLINT(readability-non-const-parameter) */
                              void **state) {
    (void)version, (void)upload, (void)upload_size, (void)state;
    Buffer page = {0};
    bool only_reads = !strcmp(method, MHD_HTTP_METHOD_GET) || !strcmp(method, MHD_HTTP_METHOD_HEAD);
    unsigned status = only_reads ? write_page(endpoint, path, &page) : MHD_HTTP_METHOD_NOT_ALLOWED;
    struct MHD_Response *response =
        MHD_create_response_from_buffer(page.size, page.data, MHD_RESPMEM_MUST_COPY);
    buffer_free(&page);
    if (!response) return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE,
                            "text/plain; version=0.0.4; charset=utf-8");
    if (!only_reads) MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

MetricsEndpoint *metrics_endpoint_open(uint16_t port, const Metrics *first, Error *error) {
    int listener = network_listen_on_loopback(&port, error);
    if (listener < 0) {
        error_set(error, "cannot serve metrics: %s; choose another metrics_port", error->text);
        return NULL;
    }
    MetricsEndpoint *endpoint = mem_alloc(sizeof *endpoint);
    endpoint->port = port;
    endpoint->monitor = monitor_create();
    metrics_copy(&endpoint->latest, first);
    /* The daemon owns the socket from here on. */
    endpoint->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, answer, endpoint, MHD_OPTION_LISTEN_SOCKET,
        listener, MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTIONS_MAX, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS_MAX, MHD_OPTION_END);
    if (endpoint->daemon) return endpoint;
    error_set(error, "cannot serve metrics: libmicrohttpd did not start");
    metrics_endpoint_close(endpoint);
    return NULL;
}

uint16_t metrics_endpoint_port(const MetricsEndpoint *endpoint) { return endpoint->port; }

void metrics_endpoint_publish(MetricsEndpoint *endpoint, const Metrics *metrics) {
    monitor_enter(endpoint->monitor);
    metrics_copy(&endpoint->latest, metrics);
    monitor_leave(endpoint->monitor);
}

void metrics_endpoint_close(MetricsEndpoint *endpoint) {
    if (!endpoint) return;
    if (endpoint->daemon) MHD_stop_daemon(endpoint->daemon);
    metrics_free(&endpoint->latest);
    monitor_destroy(endpoint->monitor);
    free(endpoint);
}
