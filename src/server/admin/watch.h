/** @file
 *  Asks for a reload when a file of a mod has been saved.
 */
#pragma once

#include "common/base/folder_watch.h"
#include "server/admin/world_folder.h"

/** All zero watches nothing. */
typedef struct Watch {
    FolderWatch *files;
    bool has_news;
    double changed_at;
} Watch;

/** A failure is only logged, since the game can be played without. The caller ends with watch_close(). */
Watch watch_open(const WorldFolder *folder);

void watch_close(Watch *watch);

/** Call it at least every tick. */
void watch_update(Watch *watch, Reload *reload, double now);
