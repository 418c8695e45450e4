/** @file
 *  Playing alone: the real server, as a child process on loopback.
 */
#pragma once

#include "client/connection/join_options.h"
#include "common/base/process.h"

/** Starts a server for `folder`, passing on `--seed`, `--set` and `--mods`, and writes where it listens
 *  into `join`. The caller ends with child_stop(), which also saves the world. */
bool local_server_start(Child *server, const char *folder, const Args *args, JoinOptions *join, Error *error);

/** Makes a player who has joined an operator, and waits for that to hold. */
void local_server_make_operator(Child *server, const char *name);
