/** @file
 *  Asks servers who they are, and searches the local network for them. A thread of its own sends, retries and
 *  times the queries, so no call waits and a slow frame does not add to a ping. Nothing is sent unless it is
 *  asked for. Anyone can answer: the text is clean, but the figures are only what a stranger claims.
 */
#pragma once

#include "common/net/address.h"
#include "common/protocol/query.h"

typedef struct Discovery Discovery;

typedef struct DiscoveryResult {
    bool from_search;
    char server[300]; /**< What to join: the text given to discovery_ask(), or for a search `ADDRESS:PORT`. */
    bool answered;    /**< Otherwise `why` says what went wrong. A search gives only answers. */
    Error why;
    ServerCard card;
    unsigned ping_ms;
} DiscoveryResult;

/** Returns NULL on failure; the caller ends with discovery_close(). */
Discovery *discovery_open(Error *error);

/** Takes NULL too. */
void discovery_close(Discovery *discovery);

/** Asks the server at `HOST` or `HOST:PORT`. Exactly one result follows. */
void discovery_ask(Discovery *discovery, const char *server);

/** Sends a search to `target`, which is a host or a broadcast address, usually with DISCOVERY_PORT. For a
 *  few seconds, each server that answers gives one result. */
void discovery_search(Discovery *discovery, Address target);

/** One search, broadcast on every local network to DISCOVERY_PORT and DEFAULT_PORT. */
void discovery_search_lan(Discovery *discovery);

/** Gives the next result, if there is one. */
bool discovery_poll(Discovery *discovery, DiscoveryResult *result);

/** True while a result is waiting or may still come. */
bool discovery_is_busy(Discovery *discovery);
