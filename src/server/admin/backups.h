/** @file
 *  Backups of a running world: on a schedule, and by the `backup` command. One is made at a time, on a
 *  thread of its own.
 */
#pragma once

#include "server/admin/world_folder.h"
#include "server/game/game.h"

typedef struct Backups Backups;

typedef struct BackupsStatus {
    uint64_t made, failed; /**< Since the start. A backup of a damaged world counts as failed. */
    /** When a backup was last known to hold the whole world, or 0: one was made, or nothing had changed. */
    int64_t last_unix_ms;
    double last_seconds; /**< That the last one took. */
    bool running;
} BackupsStatus;

/** The caller ends with backups_close(). */
Backups *backups_open(Game *game, const WorldFolder *folder);

/** Call it once a tick. */
void backups_update(Backups *backups, double now);

BackupsStatus backups_status(const Backups *backups);

/** Gives up the backup that is under way, and starts no other. For a server that is stopping. */
void backups_cancel(Backups *backups);

void backups_close(Backups *backups);
