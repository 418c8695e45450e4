/** @file
 *  Tells clients what has happened in the game, in gateway_deliver() and the functions below.
 *  A message for many is encoded once.
 */
#pragma once

#include "server/connection/session.h"

/** Sends the sky heights that have changed. The changes that caused them must have been delivered. */
void news_send_sky(Gateway *gateway);

/** A crowd's pings take turns, so that each client gets one small message however many are on. */
void news_send_pings(Gateway *gateway);
