/** @file
 *  A real client inside the test's own process, for what no script command shows.
 */
#pragma once

#include "client/game/client.h"
#include "common/base/clock.h"
#include "support/programs.h"

/** The same key for the same name. */
KeyPair test_key(const char *name);

/** With test_key() and the shortest view. */
JoinOptions test_join_options(const Host *host, const char *name);

/** Starts to join, with the shortest view. The caller ends with client_destroy(). */
Client *test_client_start(const Host *host, const char *name);

/** Joins, and waits for the whole view. */
Client *test_client_join(const Host *host, const char *name);

/** Waits a moment for the server, and updates the client, which must not have ended. */
void test_client_update(Client *client);

/** Updates a client until it has ended, and returns why. */
const char *test_client_await_end(Client *client);

/** Sends a Sync, and waits for its answer. */
void test_client_sync(Client *client, bool whole_view);

/** Updates a client until a condition holds. */
#define UPDATE_UNTIL(client, condition)                                                                    \
    for (double give_up_at = clock_seconds() + PATIENCE_SECONDS; !(condition); test_client_update(client)) \
    REQUIRE(clock_seconds() < give_up_at)
