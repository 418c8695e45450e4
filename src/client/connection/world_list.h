/** @file
 *  The player's own worlds: one folder each, named as the world, with `%` escapes for what a folder's name
 *  cannot hold.
 */
#pragma once

#include "common/base/files.h"

enum { WORLD_NAME_SIZE = 128 };

typedef struct WorldEntry {
    char name[WORLD_NAME_SIZE];
    Path folder;
    bool creative, flat;
    bool without_creatures; /**< For world_list_create(). */
    char seed[24];          /**< For world_list_create(): a number, or "" for a random one. */
    int64_t played_unix_ms;
} WorldEntry;

/** The owner calls ARRAY_FREE(). */
typedef ARRAY(WorldEntry) WorldList;

/** Lists the worlds in `root`, the last played first. A folder that is missing holds none. */
bool world_list_read(WorldList *list, const char *root, Error *error);

/** Makes the folder and the server.ini of a world with the entry's name and modes, and fills in its
 *  `folder`. The server makes the land when it first opens it. */
bool world_list_create(const char *root, WorldEntry *world, Error *error);

/** Refuses a world that a server or a tool has open. */
bool world_list_delete(const WorldEntry *world, Error *error);

/** Finds a name that no world in `root` has. */
void world_list_suggest_name(const char *root, char name[WORLD_NAME_SIZE]);

/** A whole number is itself, and any other text is hashed. */
int64_t world_seed_from_text(const char *text);
