/** @file
 *  Where a WORLD of the command line is: in a folder, or under a name in a PostgreSQL database.
 */
#pragma once

#include "common/base/args.h"
#include "server/storage/world_reader.h"

typedef struct WorldPlace {
    const char *url;             /**< NULL for a folder. It may hold a password, so it is never printed. */
    const char *folder;          /**< With a URL, that of `--folder`, or NULL. */
    char name[PLAYER_NAME_SIZE]; /**< With a URL. */
    Path title;                  /**< What to call it in a message. */
} WorldPlace;

enum { MODE_UNSTATED = -1 };

/** What `--set` and a folder's server.ini say of a world. */
typedef struct Stated {
    char name[PLAYER_NAME_SIZE]; /**< Or "". */
    int mode;                    /**< As the setting has it, or MODE_UNSTATED. */
} Stated;

/** `folder` may be NULL. Wrong lines of the file are passed over, and a wrong `--set` ends the program. */
Stated place_read_settings(const Args *args, const char *folder);

/** Reads a word. A world in a database is the one called `name`. If that is NULL or "", it is the one that
 * the settings name, or else the database's only one. Only with `may_be_new` need it not exist. */
bool place_find(WorldPlace *place, const Args *args, const char *word, const char *name, bool may_be_new,
                Error *error);

/** The caller calls world_reader_close(), even after a failure. */
bool place_open_reader(const WorldPlace *place, WorldReader *reader, Error *error);
