/** @file
 *  Loads the mods again while the game runs. The new ones are built beside the old, which stay if that fails.
 */
#pragma once

#include "server/connection/gateway.h"

/** A wish for a reload, and the outcome of the last. The main loop serves it between two passes. */
typedef struct Reload {
    bool wanted;
    bool was_asked; /**< By a command, whose reply gives the outcome. Otherwise operators are told. */
    bool ok;
    Error failure; /**< One line for each mistake. */
} Reload;

struct WorldFolder;

/** Every event of the game must have been delivered. */
void reload_run(struct WorldFolder *folder, Game *game, Gateway *gateway);
