/** @file
 *  The client's copy of the world's time. It runs by itself between the server's messages, and takes up a
 *  small difference by running faster or slower, so the sun never jerks or goes back.
 */
#pragma once

#include "common/protocol/messages.h"

typedef struct ClientClock {
    double days; /**< See day_time.h. */
    double rate; /**< Days a second, at present. */
    double owed; /**< Days that it is behind the server. */
    uint8_t leaps;
    bool paused; /**< The server has stopped the world for this player. */
} ClientClock;

void client_clock_receive(ClientClock *clock, const ClockMessage *message);

void client_clock_advance(ClientClock *clock, double seconds);
