#include "server/admin/service.h"

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/base/world_files.h"
#include "server/storage/postgres_url.h"

#include <assert.h>

#define METRICS_RETRY_SECONDS 1.0

static_assert((int)SERVER_SECRET_SIZE == (int)KEY_SIZE, "the database keeps a whole key");

static bool lock_folder(Service *service, Error *error) {
    const char *folder = service->request->folder;
    if (!folder_create(folder, error)) return false;
    LockResult lock = file_lock(path_join(folder, WORLD_LOCK_FILE).text, &service->folder_lock, error);
    if (lock == LOCK_HELD_ELSEWHERE)
        return FAIL(
            error,
            "%s is in use by another server or tool; each process needs a folder of its own, a standby too",
            folder);
    return lock == LOCK_TAKEN;
}

/* A world that has moved out of its folder keeps the key that its players know. */
static bool propose_key(Service *service, bool *is_from_file, Error *error) {
    Path path = path_join(service->request->folder, WORLD_KEY_FILE);
    *is_from_file = file_exists(path.text);
    if (*is_from_file) return key_pair_load(&service->key, path.text, error);
    key_pair_generate(&service->key);
    return true;
}

bool service_join_fleet(Service *service, Error *error) {
    const WorldRequest *request = service->request;
    bool is_from_file;
    if (!lock_folder(service, error)) return false;
    if (propose_key(service, &is_from_file, error))
        service->fleet = fleet_open(request->database, request->settings.name,
                                    request->settings.lease_seconds, service->key.secret, error);
    if (!service->fleet) {
        file_close(service->folder_lock);
        return false;
    }
    PublicKey proposed = service->key.public_key;
    key_pair_from_secret(&service->key, service->key.secret);
    log_info("the world %s is kept in %s", request->settings.name,
             postgres_url_label(request->database).text);
    if (is_from_file && !public_key_equal(&proposed, &service->key.public_key))
        log_warning(WORLD_KEY_FILE " in %s is not used, because the world has another key in the database",
                    request->folder);
    return true;
}

void service_open_terminals(Service *service) {
    if (service->terminals) return;
    process_catch_stop_signals();
    service->terminals = terminals_open(service->request->folder);
    service->supervisor = supervisor_find();
}

void service_announce(Service *service, const char *line) {
    char news[96];
    terminals_print(service->terminals, line);
    text_format(news, sizeof news, "READY=1\nSTATUS=%s", line);
    supervisor_tell(&service->supervisor, news);
}

static bool try_metrics(Service *service, Error *error) {
    int port = service->request->settings.metrics_port;
    if (port == METRICS_PORT_NONE || service->endpoint) return true;
    service->metrics_due_at = clock_seconds() + METRICS_RETRY_SECONDS;
    service->endpoint =
        metrics_endpoint_open(port == METRICS_PORT_AUTO ? 0 : (uint16_t)port, &service->metrics, error);
    if (service->endpoint)
        log_info("metrics at http://127.0.0.1:%d/metrics", metrics_endpoint_port(service->endpoint));
    return service->endpoint != NULL;
}

bool service_open_metrics(Service *service, Error *error) {
    if (!service->metrics.started_unix_ms) service->metrics.started_unix_ms = clock_unix_ms();
    metrics_take_from_fleet(&service->metrics, service->fleet);
    if (try_metrics(service, error)) return true;
    if (service->has_stood_by) log_warning("%s, or wait until that one is free", error->text);
    return service->has_stood_by;
}

void service_publish_metrics(Service *service) {
    Error ignored;
    metrics_take_from_fleet(&service->metrics, service->fleet);
    if (service->endpoint) metrics_endpoint_publish(service->endpoint, &service->metrics);
    /* A standby leaves a shared port to whichever process serves next. */
    else if (!service->metrics.stands_by && clock_seconds() >= service->metrics_due_at)
        try_metrics(service, &ignored);
}

void service_sign(Service *service, size_t players, bool is_open) {
    const Settings *settings = &service->request->settings;
    const NamedAddress *given = &settings->public_address;
    RollEntry entry = {.port = service->address.port,
                       .key = service->key.public_key,
                       .players = (int)players,
                       .max_players = settings->max_players};
    if (*given->host)
        text_format(entry.address, sizeof entry.address, "%s:%d", given->host,
                    given->port ? given->port : entry.port);
    else text_copy(entry.address, sizeof entry.address, address_format(service->address).text);
    fleet_sign(service->fleet, &entry, is_open);
}

bool service_must_stop(const Service *service) {
    return service->was_told_to_stop || process_stop_requested();
}

void service_close(Service *service, const Error *failure) {
    metrics_endpoint_close(service->endpoint);
    metrics_free(&service->metrics);
    if (service->terminals) terminals_stop_listening(service->terminals);
    fleet_close(service->fleet);
    if (service->fleet) file_close(service->folder_lock);
    secret_wipe(&service->key, sizeof service->key);
    char stop_reply[sizeof failure->text + 16] = "ok";
    if (failure) text_format(stop_reply, sizeof stop_reply, "error: %s", failure->text);
    if (service->terminals) terminals_close(service->terminals, stop_reply);
}
