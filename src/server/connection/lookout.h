/** @file
 *  Tells a server that is cut off from its database that a standby has taken its world. A standby is mute
 *  until it has the lease, and then proves the world's key, so one that answers has replaced this server.
 *  It has no thread, and never waits.
 */
#pragma once

#include "server/connection/gateway.h"

typedef struct Lookout Lookout;

/** The gateway must outlast it. The caller ends with lookout_destroy(). */
Lookout *lookout_create(const Gateway *gateway, const RollEntries *standbys, const PublicKey *key);

/** Takes NULL too. */
void lookout_destroy(Lookout *lookout);

/** Call it often. Returns true if a standby has just answered. */
bool lookout_poll(Lookout *lookout, double now);
