#include "server/admin/metrics.h"

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "server/game/entities/entities.h"

#include <assert.h>
#include <inttypes.h>

#define TICK_STALL_SECONDS 5.0
#define COMMIT_STALL_SECONDS 30.0

static const char *const REFUSAL_NAMES[] = {
    "handshake", "join_rate", "address_limit", "version",    "password",    "full",
    "name",      "banned",    "not_allowed",   "bad_packet", "bad_message", "rate",
    "role",      "muted",     "claim",         "storage",    "rules"};
static_assert(COUNT_OF(REFUSAL_NAMES) == REFUSAL_COUNT, "each refusal needs its name");

void metrics_take_from_game(Metrics *metrics, const Game *game, const Mods *mods, double now) {
    const WriterStatus *storage = writer_status(game->parts.writer);
    if (!metrics->commits || storage->committed_id != metrics->storage.committed_id) metrics->stored_at = now;
    metrics->ticked_at = now;
    metrics->stands_by = false;
    metrics->storage = *storage;
    metrics->commits = (size_t)writer_backlog(game->parts.writer);
    metrics->jobs = job_pool_pending(game->parts.jobs);
    metrics->players = game->players.count;
    metrics->max_players = (size_t)game->rules.max_players;
    metrics->chunks = world_loaded_count(game->world);
    metrics->entities = entities_count(game);
    for (int i = 0; i < REFUSAL_COUNT; i++) metrics->refusals[i] = game->refusals[i];
    metrics->mods.count = 0;
    for (ModFigures mod; mods_usage_at(mods, metrics->mods.count, &mod.usage);) {
        text_copy(mod.name, sizeof mod.name, mod.usage.name);
        mod.usage.name = NULL;
        ARRAY_PUSH(metrics->mods, mod);
    }
}

void metrics_take_from_standby(Metrics *metrics, double now) {
    metrics_free(metrics);
    *metrics = (Metrics){.ticked_at = now,
                         .started_unix_ms = metrics->started_unix_ms,
                         .fleet = metrics->fleet,
                         .stands_by = true};
}

void metrics_take_from_fleet(Metrics *metrics, const Fleet *fleet) {
    if (!fleet) return;
    const FleetStatus *status = fleet_status(fleet);
    metrics->fleet = (FleetFigures){.exists = true,
                                    .holds_lease = status->state == LEASE_OWNED,
                                    .is_cut_off = status->is_cut_off,
                                    .fence = status->lease.fence,
                                    .failures = status->failures,
                                    .takings = status->takings,
                                    .losses = metrics->fleet.losses,
                                    .renewed_at = status->renewed_at,
                                    .round_trip_seconds = status->round_trip_seconds,
                                    .servers = status->roll.servers.count,
                                    .standbys = status->roll.standbys.count};
}

void metrics_copy(Metrics *to, const Metrics *from) {
    Metrics copy = *from;
    copy.mods = to->mods;
    copy.mods.count = 0;
    for (size_t i = 0; i < from->mods.count; i++) ARRAY_PUSH(copy.mods, from->mods.items[i]);
    *to = copy;
}

void metrics_free(Metrics *metrics) { ARRAY_FREE(metrics->mods); }

bool metrics_check_health(const Metrics *metrics, double now, Error *why) {
    if (now - metrics->ticked_at > TICK_STALL_SECONDS)
        return FAIL(why, "the tick has stalled for %.0f s", now - metrics->ticked_at);
    if (metrics->storage.failing) return FAIL(why, "storage is failing: %s", metrics->storage.failure.text);
    if (metrics->fleet.is_cut_off) return FAIL(why, "the database is out of reach");
    if (metrics->commits && now - metrics->stored_at > COMMIT_STALL_SECONDS)
        return FAIL(why, "storage has not finished a commit for %.0f s", now - metrics->stored_at);
    return true;
}

/* The metric that is being written. */
typedef struct Family {
    Buffer *text;
    const char *name;
} Family;

static Family start(Buffer *text, const char *name, const char *type, const char *help) {
    buffer_printf(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
    return (Family){text, name};
}

static void put(Family family, double value) { buffer_printf(family.text, "%s %.15g\n", family.name, value); }

/* No label needs escapes: those that are not written here are names of mods. */
static void put_labelled(Family family, const char *label, const char *name, double value) {
    buffer_printf(family.text, "%s{%s=\"%s\"} %.15g\n", family.name, label, name, value);
}

static void gauge(Buffer *text, const char *name, double value, const char *help) {
    put(start(text, name, "gauge", help), value);
}

static void counter(Buffer *text, const char *name, double value, const char *help) {
    put(start(text, name, "counter", help), value);
}

static void histogram(Buffer *text, const char *name, const Histogram *times, const char *help) {
    start(text, name, "histogram", help);
    for (int i = 0; i < HISTOGRAM_STEPS; i++)
        buffer_printf(text, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, HISTOGRAM_BOUNDS[i],
                      times->within[i]);
    buffer_printf(text, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, times->count);
    buffer_printf(text, "%s_sum %.6f\n%s_count %" PRIu64 "\n", name, times->sum_seconds, name, times->count);
}

static void write_game(const Metrics *metrics, Buffer *text) {
    gauge(text, "hewn_players", (double)metrics->players, "Players who are on.");
    gauge(text, "hewn_players_max", (double)metrics->max_players, "The setting max_players.");
    gauge(text, "hewn_chunks_loaded", (double)metrics->chunks, "Chunks in memory.");
    gauge(text, "hewn_entities", (double)metrics->entities, "Creatures and dropped items that are awake.");
    histogram(text, "hewn_tick_duration_seconds", &metrics->ticks,
              "The main thread's work in each tick, of 0.05 s.");
    Family queues =
        start(text, "hewn_queue_depth", "gauge", "Jobs for workers, commits and commands that are waiting.");
    put_labelled(queues, "queue", "jobs", (double)metrics->jobs);
    put_labelled(queues, "queue", "commits", (double)metrics->commits);
    put_labelled(queues, "queue", "console", (double)metrics->commands);
    Family refusals =
        start(text, "hewn_refusals_total", "counter", "Connections and actions that were refused.");
    for (int i = 0; i < REFUSAL_COUNT; i++)
        put_labelled(refusals, "cause", REFUSAL_NAMES[i], (double)metrics->refusals[i]);
}

static void write_network(const GatewayLoad *load, Buffer *text) {
    gauge(text, "hewn_connections", (double)load->connections,
          "Connections, with those that are still joining.");
    gauge(text, "hewn_network_backlog_bytes", (double)load->backlog_bytes,
          "Bytes that wait to reach clients.");
    counter(text, "hewn_network_received_bytes_total", (double)load->traffic.bytes_in, "Bytes from clients.");
    counter(text, "hewn_network_sent_bytes_total", (double)load->traffic.bytes_out, "Bytes to clients.");
}

static void write_storage(const Metrics *metrics, Buffer *text) {
    const BackupsStatus *backups = &metrics->backups;
    histogram(text, "hewn_commit_duration_seconds", &metrics->storage.commit_times,
              "The time of each commit that landed.");
    counter(text, "hewn_commit_failures_total", (double)metrics->storage.failures,
            "Attempts to commit that failed.");
    gauge(text, "hewn_backup_running", backups->running, "1 while a backup is being made.");
    gauge(text, "hewn_backup_last_success_timestamp_seconds", (double)backups->last_unix_ms / 1000,
          "When a backup was last known to hold the whole world, or 0.");
    gauge(text, "hewn_backup_last_duration_seconds", backups->last_seconds, "How long the last backup took.");
    counter(text, "hewn_backups_total", (double)backups->made, "Backups that were made.");
    counter(text, "hewn_backup_failures_total", (double)backups->failed, "Backups that failed.");
}

static void write_fleet(const FleetFigures *fleet, double now, Buffer *text) {
    gauge(text, "hewn_database_up", !fleet->is_cut_off, "1 while the database answers.");
    gauge(text, "hewn_database_round_trip_seconds", fleet->round_trip_seconds,
          "How long it last took to renew the lease and read the list of servers.");
    counter(text, "hewn_database_failures_total", (double)fleet->failures, "Attempts at that which failed.");
    gauge(text, "hewn_lease_held", fleet->holds_lease, "1 for the server of a world, 0 for a standby.");
    gauge(text, "hewn_lease_fence", (double)fleet->fence, "The fencing number of the lease, or 0.");
    gauge(text, "hewn_lease_age_seconds", fleet->holds_lease ? MAX(now - fleet->renewed_at, 0) : 0,
          "The time since the lease was renewed. Past lease_seconds a standby may take it.");
    counter(text, "hewn_lease_takings_total", (double)fleet->takings,
            "Times that this process took the lease.");
    counter(text, "hewn_lease_losses_total", (double)fleet->losses,
            "Times that it was taken from this process.");
    gauge(text, "hewn_servers", (double)fleet->servers, "Running servers that share the database.");
    gauge(text, "hewn_standbys", (double)fleet->standbys, "Other processes that stand by for this world.");
}

static void write_mods(const Metrics *metrics, Buffer *text) {
    const ModFigures *mods = metrics->mods.items;
    size_t count = metrics->mods.count;
    Family family =
        start(text, "hewn_mod_cpu_seconds_total", "counter", "Processor time in a mod's callbacks.");
    for (size_t i = 0; i < count; i++) put_labelled(family, "mod", mods[i].name, mods[i].usage.seconds);
    family = start(text, "hewn_mod_memory_bytes", "gauge", "A mod's Lua memory.");
    for (size_t i = 0; i < count; i++)
        put_labelled(family, "mod", mods[i].name, (double)mods[i].usage.memory_bytes);
    family = start(text, "hewn_mod_failures_total", "counter", "A mod's callbacks that failed or ran away.");
    for (size_t i = 0; i < count; i++)
        put_labelled(family, "mod", mods[i].name, (double)mods[i].usage.failures);
}

static void write_process(const Metrics *metrics, Buffer *text) {
    counter(text, "hewn_log_dropped_lines_total", (double)log_dropped_count(),
            "Log lines that nothing read in time.");
    counter(text, "process_cpu_seconds_total", clock_process_cpu_seconds(), "Processor time of all threads.");
    gauge(text, "process_resident_memory_bytes", (double)process_resident_bytes(), "Resident memory.");
    gauge(text, "process_open_fds", process_open_descriptors(), "Open file descriptors.");
    gauge(text, "process_start_time_seconds", (double)metrics->started_unix_ms / 1000,
          "When the server started.");
}

void metrics_write(const Metrics *metrics, double now, Buffer *text) {
    Family build = start(text, "hewn_build_info", "gauge", "Always 1; the labels give the versions.");
    buffer_printf(text, "%s{version=\"%s\",protocol=\"%d\",world_format=\"%d\"} 1\n", build.name,
                  HEWN_VERSION, PROTOCOL_VERSION, WORLD_FORMAT_VERSION);
    Error why;
    gauge(text, "hewn_healthy", metrics_check_health(metrics, now, &why), "1 if /health says ok.");
    write_game(metrics, text);
    write_network(&metrics->network, text);
    write_storage(metrics, text);
    if (metrics->fleet.exists) write_fleet(&metrics->fleet, now, text);
    write_mods(metrics, text);
    write_process(metrics, text);
}
