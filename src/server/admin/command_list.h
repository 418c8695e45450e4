/** @file
 *  Every command of the console, in groups: the built-in ones, then the mods'. `help` and what clients may
 *  complete both come from here.
 */
#pragma once

#include "server/admin/command.h"

typedef struct ListedCommand {
    Command command; /**< A mod's has no `run`. */
    const char *group;
    size_t index_of_mod; /**< For command_of_mod(). */
} ListedCommand;

/** Finds a command whatever its case. The error has the nearest spelling. */
bool command_list_find(const Game *game, const char *name, ListedCommand *found, Error *error);

/** `player` is NULL for the console. */
bool command_is_for(const Command *command, const Player *player);

/** The least who may use it, as in "a moderator". */
const char *command_audience(const Command *command);

/** Tells a client what it may complete: at joining, and when their role changes. */
void command_list_offer(Game *game, Player *player);

/** Prints the built-in commands on standard output. */
void command_list_print(void);
