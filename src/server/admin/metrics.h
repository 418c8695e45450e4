/** @file
 *  The figures that a host watches, and their text for Prometheus. docs/hosting.md lists them.
 */
#pragma once

#include "common/base/histogram.h"
#include "server/admin/backups.h"
#include "server/connection/gateway.h"

typedef struct ModFigures {
    char name[BLOCK_NAME_SIZE];
    ModUsage usage; /**< Without its name. */
} ModFigures;

typedef struct FleetFigures {
    bool exists, holds_lease, is_cut_off;
    int64_t fence;
    uint64_t failures, takings, losses;
    double renewed_at, round_trip_seconds;
    size_t servers, standbys;
} FleetFigures;

/** A copy, which any thread may read. The owner calls metrics_free(). */
typedef struct Metrics {
    double ticked_at; /**< By clock_seconds(). */
    double stored_at; /**< When a commit last landed, or none was waiting. */
    int64_t started_unix_ms;
    size_t players, max_players, chunks, entities, jobs, commits, commands;
    Histogram ticks;
    WriterStatus storage;
    GatewayLoad network;
    BackupsStatus backups;
    FleetFigures fleet;
    bool stands_by;
    uint64_t refusals[REFUSAL_COUNT];
    ARRAY(ModFigures) mods;
} Metrics;

/** Fills in what the game and its mods know. */
void metrics_take_from_game(Metrics *metrics, const Game *game, const Mods *mods, double now);

/** The same for a process that has no game. What was counted starts again. */
void metrics_take_from_standby(Metrics *metrics, double now);

/** Takes NULL too. The count of losses is the caller's. */
void metrics_take_from_fleet(Metrics *metrics, const Fleet *fleet);

/** Replaces all that `to` holds. */
void metrics_copy(Metrics *to, const Metrics *from);

void metrics_free(Metrics *metrics);

/** Fails, with the cause, if storage fails or hangs or the tick has stalled. */
bool metrics_check_health(const Metrics *metrics, double now, Error *why);

/** Appends the figures, and those of this process, in Prometheus's text format. */
void metrics_write(const Metrics *metrics, double now, Buffer *text);
