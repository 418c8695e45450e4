/** @file
 *  A server whose world is in a database. It stands by until it has the lease, serves, and if it loses the
 * lease stands by again.
 */
#pragma once

#include "server/admin/service.h"

/** Runs until `stop` or a stop signal. The service has joined its fleet. Returns false as server_run() does.
 */
bool standby_run(Service *service, Error *error);
