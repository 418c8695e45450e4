/** @file
 *  The server's side of every connection: greets clients, hands their messages to the game, and sends
 *  them its events, snapshots and chunks.
 */
#pragma once

#include "common/net/host.h"
#include "server/game/game.h"
#include "server/mods/assets.h"
#include "server/storage/fleet.h"

typedef struct Gateway Gateway;

typedef struct GatewayOptions {
    Address address;
    uint16_t discovery_port; /**< Where to hear searches for games, on the same address. 0 answers none. */
    int max_per_address;     /**< 0 is no limit, on handshakes too. */
    int view_distance, far_distance;
    char server_name[PLAYER_NAME_SIZE];
    const char *key_path; /**< The server's key, which is made if it is missing. */
    const KeyPair *key;   /**< Unless NULL, it stands in for that file. */
    Fleet *fleet;         /**< NULL without a database. */
    const char *password; /**< Empty for none. */
    int generate_rate;    /**< The new chunks that one client can have made in a second; 0 is no limit. */
} GatewayOptions;

typedef struct GatewayLoad {
    size_t connections, backlog_bytes;
    NetTraffic traffic;
} GatewayLoad;

/** Starts to listen. Returns NULL on failure; the caller ends with gateway_close(). */
Gateway *gateway_open(Game *game, const GatewayOptions *options, Error *error);

/** Takes note of the game's registry and of the assets that go with it: before the first client comes, and
 * after each reload, when it brings every client up to date. The assets last until the next call has
 * returned. */
void gateway_set_content(Gateway *gateway, const Assets *assets);

/** Says goodbye to every client, gives that a moment to arrive, and frees the gateway. */
void gateway_close(Gateway *gateway, const char *why);

/** Like gateway_close(), and asks the clients to reconnect: here, or at a standby. */
void gateway_hand_over(Gateway *gateway, const char *why);

/** Tells all players, and those who join later, where the world goes on if this server stops. */
void gateway_set_standbys(Gateway *gateway, const RollEntries *standbys, int lease_seconds);

Address gateway_address(const Gateway *gateway);

/** The descriptors that become readable when a client sends something, and when a search comes (or -1). */
int gateway_descriptor(const Gateway *gateway);
int gateway_discovery_descriptor(const Gateway *gateway);

GatewayLoad gateway_load(const Gateway *gateway);

/** True while anyone is connected. */
bool gateway_is_busy(const Gateway *gateway);

/** Handles all that has arrived. */
void gateway_receive(Gateway *gateway, double now);

/** Passes on any event but an EVENT_COMMAND. */
void gateway_deliver(Gateway *gateway, const GameEvent *event);

/** Sends snapshots, and ends connections that have stalled. Every event must have been delivered. */
void gateway_tick(Gateway *gateway, double now);

/** Streams chunks, and sends all that is queued. Every event must have been delivered. */
void gateway_transmit(Gateway *gateway, double now);

/** Takes all the time that the server has worked since the tick before: see stream_budget.h. */
void gateway_note_tick(Gateway *gateway, double busy_seconds);
