/** @file
 *  The table of script commands. Only script.c uses it.
 */
#pragma once

#include "client/script/script.h"

typedef enum Progress { PROGRESS_FAILED, PROGRESS_DONE, PROGRESS_WAITING } Progress;

struct ScriptCommand {
    const char *name, *syntax;
    /** Runs again after each update for as long as it waits. It adds its fields to `reply` once done. */
    Progress (*run)(Script *script, Client *client);
    const char *help;
};

/** Ends with a zeroed row. */
extern const ScriptCommand SCRIPT_COMMANDS[];
