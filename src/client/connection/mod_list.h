/** @file
 *  The mods that one of the player's own worlds can have, as their mod.ini files describe them, and which of
 *  them its server.ini leaves out. Judging those files is left to the server.
 */
#pragma once

#include "common/base/args.h"
#include "common/base/files.h"

enum { MOD_TEXT_SIZE = 512 };

typedef enum ModOrigin { MOD_OF_GAME, MOD_OF_WORLD, MOD_OF_PLAYER, MOD_OF_COMMAND_LINE } ModOrigin;

typedef struct ModEntry {
    Path folder;
    ModOrigin origin;
    char name[MOD_TEXT_SIZE], title[MOD_TEXT_SIZE], description[MOD_TEXT_SIZE];
    char depends[MOD_TEXT_SIZE], optional_depends[MOD_TEXT_SIZE]; /**< Names with commas between them. */
    bool is_on;
} ModEntry;

/** All zero is empty. The owner calls mod_list_free(). */
typedef struct ModList {
    Path settings;
    ARRAY(ModEntry) mods;         /**< `base`, and then the others by name. */
    char disabled[MOD_TEXT_SIZE]; /**< It may name mods that are not there just now. */
} ModList;

/** The folder of the mods that all of the player's worlds have. */
Path mod_list_player_folder(void);

/** Lists the mods of the game, the world, the player and the `--mods` of `args`. After a failure it holds all
 *  that could be read. */
bool mod_list_read(ModList *list, const char *world_folder, const Args *args, Error *error);

void mod_list_free(ModList *list);

/** Turns a mod on with all that it needs, or off with all that needs it, and saves that. `outcome` names
 * those other mods, if any. After a failure it holds the cause, and nothing has changed. */
bool mod_list_switch(ModList *list, size_t index, bool on, Error *outcome);

/** Fails with the first mod that this one needs and that is missing, or off while this one is on. */
bool mod_list_check_needs(const ModList *list, const ModEntry *mod, Error *error);

/** True if a server's errors speak of this mod. */
bool mod_is_blamed(const ModEntry *mod, const char *errors);
