/** @file
 *  Serves /metrics and /health over HTTP on 127.0.0.1, from a thread of its own. It answers from the figures
 * that were last published, so a scraper never holds the tick, and a stalled tick is still reported.
 */
#pragma once

#include "server/admin/metrics.h"

typedef struct MetricsEndpoint MetricsEndpoint;

/** Port 0 picks a free one. Returns NULL on failure; the caller ends with metrics_endpoint_close(). */
MetricsEndpoint *metrics_endpoint_open(uint16_t port, const Metrics *first, Error *error);

uint16_t metrics_endpoint_port(const MetricsEndpoint *endpoint);

/** Keeps a copy. */
void metrics_endpoint_publish(MetricsEndpoint *endpoint, const Metrics *metrics);

/** Takes NULL too. */
void metrics_endpoint_close(MetricsEndpoint *endpoint);
