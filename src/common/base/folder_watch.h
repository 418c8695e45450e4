/** @file
 *  Notices when files are saved, added or removed anywhere below some folders.
 */
#pragma once

#include "common/base/files.h"

typedef struct FolderWatch FolderWatch;

/** Only folders, and files with one of the `endings`, count; that list ends with NULL and must outlive the
 * watch. Returns NULL on failure. The caller ends with folder_watch_destroy(). */
FolderWatch *folder_watch_create(const PathList *folders, const char *const *endings, Error *error);

void folder_watch_destroy(FolderWatch *watch);

/** True if something has changed since the last call. It never waits. */
bool folder_watch_poll(FolderWatch *watch);
