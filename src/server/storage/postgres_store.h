/** @file
 *  A Store for one of the worlds in a PostgreSQL database. It connects again by itself, and while it cannot,
 *  its calls fail within seconds. Both functions return NULL on failure; the caller ends with `close`.
 */
#pragma once

#include "server/storage/store.h"
#include "server/storage/world_lease.h"

/** For a server, which takes, renews and releases the lease itself. Once the fence has been raised, every
 * commit fails and `is_fenced_out` is true. */
Store *postgres_store_open_leased(const char *url, const WorldLease *lease, Error *error);

/** For a tool. STORE_WRITE makes the world if there is none, and fails if its lease is held. Otherwise the
 *  store holds it, on a thread of its own, until it is closed. */
Store *postgres_store_open(const char *url, const char *name, StoreMode mode, Error *error);
