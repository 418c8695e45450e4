/** @file
 *  A whole server: the game, its storage, its connections and its console, on one loop.
 */
#pragma once

#include "common/net/address.h"
#include "server/admin/world_folder.h"

/** Serves an open world until `stop` or a stop signal, and closes it. It prints `listening on ADDR:PORT`,
 * then answers the commands of its terminals. Returns false if it could not start, or could not save at the
 * end. `discovery_port` is opened only with the `lan` setting. */
bool server_run(WorldFolder *world, const Settings *settings, Address address, uint16_t discovery_port,
                Error *error);
