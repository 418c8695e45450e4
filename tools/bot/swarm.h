/** @file
 *  `hewn-bot --swarm`: many bots on one thread, to put a server under load.
 */
#pragma once

#include "common/base/args.h"

/** The rows that the swarm adds to the table of options. */
/* clang-format off */
#define SWARM_OPTIONS \
    {"--swarm", "COUNT", "play as this many bots, which walk, jump, dig and place; prints a summary as JSON"}, \
    {"--seconds", "S", "how long the swarm lasts, joining included"}, \
    {"--stay", "S", "each bot of the swarm explores for about this long, and then a new one takes its place"}
/* clang-format on */

/** True if the command line asks for a swarm, or has an option that only a swarm takes. */
bool swarm_is_wanted(const Args *args);

/** Runs the swarm and prints its summary. It fails if no bot could join. */
bool swarm_run(const Args *args, int default_view_distance, Error *error);
