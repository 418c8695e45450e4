/** @file
 *  A player's way through the servers that share a database. A Client is one connection; the journey puts
 *  another in its place when the player is sent to another server, or the world goes on in another process.
 */
#pragma once

#include "client/game/client.h"

typedef enum JourneyState {
    JOURNEY_SETTLED,      /**< `client` is all there is, and if that has ended, so has the journey. */
    JOURNEY_MOVING,       /**< To the server that `trip` names. */
    JOURNEY_RECONNECTING, /**< `client` is silent, or has ended. */
} JourneyState;

/** The last move that a server asked for. */
typedef struct Trip {
    TravelMessage order;
    uint32_t say;  /**< The sequence of the command that it answers, or 0. */
    Error failure; /**< "" unless it has failed. */
    double failed_at;
    bool was_greeted; /**< The other server has heard of the player, and may yet take them. */
} Trip;

/** What a switch leaves behind. */
typedef struct Parting {
    Client *client; /**< The caller destroys it. */
    bool has_moved; /**< Otherwise the world is the same. */
    Trip trip;      /**< Zero unless that client was asked to move. */
} Parting;

/** It holds the player's secrets until journey_end(). */
typedef struct Journey {
    Client *client;
    JourneyState state;
    Client *attempt; /**< The connection that is not welcomed yet, or NULL. */
    Trip trip;
    bool has_moved; /**< The player is no longer on the server that they chose. */

    JoinOptions options;
    Address chosen;
    Seeker *seeker;
    double gives_up_at;
    Error last_refusal;
    RateBucket move_rate, return_rate;
    ARRAY(Client *) hanging_up;
} Journey;

/** Starts to join. On success the caller ends with journey_end(). */
bool journey_start(Journey *journey, const JoinOptions *options, Error *error);

/** Frees all but `client`, which it returns for the caller to destroy. Takes one that is all zero too. */
Client *journey_end(Journey *journey);

/** Stands in for client_update(). Returns true, and fills `parting`, if `client` is now another. */
bool journey_update(Journey *journey, double now, Parting *parting);

/** Sleeps until there may be something to do, or for at most `seconds`. */
void journey_wait(Journey *journey, double seconds);

/** Calls off a move. Returns false if there is none, or the player has already been let go. */
bool journey_stay(Journey *journey);

static inline bool journey_has_ended(const Journey *journey) {
    return journey->state == JOURNEY_SETTLED && journey->client->state == CLIENT_ENDED;
}
