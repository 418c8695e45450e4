/** @file
 *  The game's main loop, from opening the window to leaving the world.
 */
#pragma once

#include "client/platform/window.h"
#include "common/base/args.h"

typedef struct AppOptions {
    WindowOptions window;
    const char *world;  /**< A folder to play alone in, or NULL to join the server that `args` names. */
    const char *script; /**< Or NULL. */
    const Args *args;
} AppOptions;

/** Returns false if the game could not start, or if the connection ended before the player left. */
bool app_run(const AppOptions *options, Error *error);
