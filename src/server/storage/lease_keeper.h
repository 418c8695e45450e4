/** @file
 *  The thread that speaks for a Fleet. It works in rounds, about one a second: each takes or renews the
 * lease, signs and reads the roll, and sends the news. So it also finds out whether the database answers.
 * fleet.h explains the functions.
 */
#pragma once

#include "server/storage/fleet_listener.h"

typedef struct LeaseKeeper LeaseKeeper;

/** The caller ends with lease_keeper_close(). */
LeaseKeeper *lease_keeper_start(const char *url, WorldLease lease);

void lease_keeper_close(LeaseKeeper *keeper);

/** Brings the caller's copy up to date. */
void lease_keeper_look(LeaseKeeper *keeper, FleetStatus *status);

uint64_t lease_keeper_refresh(LeaseKeeper *keeper);

void lease_keeper_sign(LeaseKeeper *keeper, const RollEntry *entry, bool is_open);

void lease_keeper_seek(LeaseKeeper *keeper);

void lease_keeper_drop(LeaseKeeper *keeper);

/** False if too much is waiting. What a failed round held is not sent again. */
bool lease_keeper_send(LeaseKeeper *keeper, const Notice *notice);
