/** @file
 *  A whole server: the game, its storage, its connections and its console, on one loop.
 */
#pragma once

#include "server/admin/service.h"

/** A server sends this with a standby's `holder`, once it has told its players of that standby. */
#define TOPIC_STANDBY_KNOWN "standby-known"

typedef enum Ending {
    ENDING_STOPPED,
    ENDING_FAILED, /**< It could not start, or could not save at the end. */
    ENDING_OUSTED, /**< It lost its lease, and has dropped all that it had not stored. */
} Ending;

/** Serves an open world until `stop`, a stop signal or the loss of its lease, and closes it. It prints
 *  `listening on ADDR:PORT`, then answers the commands of the service's terminals. */
Ending server_run(WorldFolder *world, Service *service, Error *error);
