/** @file
 *  A server that says whatever the test likes, with a real client on it, both inside the test's own process.
 */
#pragma once

#include "support/test_client.h"

typedef struct Mock {
    NetHost *host;
    NetPeer *peer;
    Client *client;
    double skipped_seconds; /**< Added to the client's clock. */
    int readies;
} Mock;

/** Returns once the client's Hello has come. The caller ends with mock_close(). */
Mock mock_open(void);

void mock_close(Mock *mock);

/** Lets both sides take in what has come. */
void mock_update(Mock *mock);

#define MOCK_UNTIL(mock, condition)                                                               \
    for (double give_up_at = clock_seconds() + PATIENCE_SECONDS; !(condition); mock_update(mock)) \
    REQUIRE(clock_seconds() < give_up_at)
