/** @file
 *  What servers that share a database tell a client of each other. An address is `HOST:PORT`, where the host
 *  0.0.0.0 stands for the one by which the client came.
 */
#pragma once

#include "common/protocol/wire.h"

enum {
    STANDBYS_MAX = 8,
    SERVER_ADDRESS_SIZE = 272,
    SERVER_NAME_SIZE = 128,
    SERVER_KEY_SIZE = 32,
    STAY_REASON_SIZE = 400,
    STANDBYS_LEASE_SECONDS_MAX = 3600,
};

/** Where the world goes on, under the same key, if this server stops. Even with no address, it asks the
 *  client to try again after a silence. */
typedef struct StandbysMessage {
    uint32_t lease_seconds;
    uint32_t count;
    char addresses[STANDBYS_MAX][SERVER_ADDRESS_SIZE];
} StandbysMessage;

/** Asks the client to join another server, and to leave this one once it is welcome there. */
typedef struct TravelMessage {
    uint32_t ticket; /**< Not 0. */
    char name[SERVER_NAME_SIZE];
    char address[SERVER_ADDRESS_SIZE];
    uint8_t key[SERVER_KEY_SIZE];
    bool is_answer; /**< To a command of this player's, which gets no SayResult if the move works. */
} TravelMessage;

/** The answer to a Travel that has failed. */
typedef struct StayMessage {
    uint32_t ticket;
    char why[STAY_REASON_SIZE];
} StayMessage;

void wire_standbys(Wire *wire, StandbysMessage *standbys);
void wire_travel(Wire *wire, TravelMessage *travel);
void wire_stay(Wire *wire, StayMessage *stay);
