/** @file
 *  Backups of a running world: on a schedule, and by the `backup` command.
 */
#pragma once

#include "server/admin/world_folder.h"
#include "server/game/game.h"

typedef struct Backups Backups;

/** The caller ends with backups_close(). */
Backups *backups_open(Game *game, const WorldFolder *folder);

/** Call it once a tick. */
void backups_update(Backups *backups, double now);

void backups_close(Backups *backups);
