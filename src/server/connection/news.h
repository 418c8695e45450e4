/** @file
 *  Tells clients what has happened in the game. A message for many is encoded once. gateway_deliver() is
 * here.
 */
#pragma once

#include "server/connection/session.h"

/** Sends the sky heights that have changed. The changes that caused them must have been delivered. */
void news_send_sky(Gateway *gateway);

/** A crowd's pings take turns, so that each client gets one small message however many are on. */
void news_send_pings(Gateway *gateway);
