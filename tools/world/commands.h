/** @file
 *  The commands of hewn-world. Each has a file of its own and a row in main.c, and prints its result as
 *  text, or with `--json` as one object.
 */
#pragma once

#include "place.h"

#include "server/admin/world_folder.h"

/** How the world that the first word names is opened before the command runs. */
typedef enum WorldAccess {
    WORLD_READ,    /**< Beside a running server, if there is one. */
    WORLD_CHANGE,  /**< It must exist, and not be in use. */
    WORLD_MAKE,    /**< The same, but it is made if there is none. */
    WORLD_FOUND,   /**< Only its WorldPlace is found. */
    WORLD_UNOPENED /**< The command sees to it all. */
} WorldAccess;

typedef struct Invocation {
    const Args *args;
    const char *const *words; /**< One for each word of the command's syntax. */
    bool wants_json;
    WorldPlace place;      /**< Not set in `check_usage`, nor for WORLD_UNOPENED. */
    WorldFolder *world;    /**< The same, nor for WORLD_FOUND. */
    bool printed_own_json; /**< Set by a command that fails and has said so in its result. */
} Invocation;

typedef struct WorldCommand {
    const char *name;
    const char *syntax; /**< Its words, without options. */
    const char *help;
    WorldAccess access;
    const Option *options; /**< Besides those of all commands. NULL, or ends with a zeroed one. */
    /** May be NULL. Calls args_reject() for wrong usage, before the world is touched. */
    void (*check_usage)(const Invocation *call);
    bool (*run)(Invocation *call, Error *error);
} WorldCommand;

extern const WorldCommand INFO_COMMAND;
extern const WorldCommand GET_COMMAND;
extern const WorldCommand CHECK_COMMAND;
extern const WorldCommand REPAIR_COMMAND;
extern const WorldCommand BACKUP_COMMAND;
extern const WorldCommand RESTORE_COMMAND;
extern const WorldCommand COPY_COMMAND;
extern const WorldCommand LIST_COMMAND;
extern const WorldCommand DROP_COMMAND;
extern const WorldCommand PREGEN_COMMAND;
extern const WorldCommand TRIM_COMMAND;
extern const WorldCommand MAP_COMMAND;

/** Reads three words as a block's position, or ends the program for wrong usage. */
BlockPos invocation_block(const Invocation *call, const char *const *words);
