/** @file
 *  A real client, driven by a script. Each answer has to be one line of valid JSON.
 */
#pragma once

#include "client/game/client.h"

/** Starts to join the rig's listening host. The caller ends with client_destroy(). */
Client *scripted_connect(bool skips_assets);

/** Runs the text of a script, and calls `serve` between updates. It gives up on a line that waits for long.
 */
void scripted_run(Client *client, Span text, void (*serve)(void *context), void *context);
