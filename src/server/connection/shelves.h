/** @file
 *  The server's side of one client's cache of land: see shelf.h. It holds the hash of each piece on the
 * shelves around the player, and sends a few bytes in place of a piece that the client has. The server alone
 * opens and closes shelves, so a client cannot make it hold more than its view needs.
 *
 *  A client that keeps no land has NULL here, for which nothing waits and shelves_send() is net_send().
 */
#pragma once

#include "common/net/host.h"
#include "common/protocol/shelf.h"

typedef struct Shelves Shelves;

/** Takes a Stock or a Shelf. The first Stock sets `*shelves`, which the caller ends with shelves_destroy().
 */
bool shelves_receive(Shelves **shelves, const Message *message, Error *error);

void shelves_destroy(Shelves *shelves);

/** Opens the shelves of one level that hold anything within `reach` blocks of `centre`, and closes those left
 *  behind. Call it before sending that level's pieces. It costs nothing while `centre` has hardly moved. */
void shelves_follow(Shelves *shelves, NetPeer *peer, int level, Vec3 centre, int reach);

/** True if a chunk, and its column's sky heights, should wait: the client has yet to say what it has there,
 * or enough has been sent since shelves_flush(). */
bool shelves_await_chunk(const Shelves *shelves, ChunkPos pos);

bool shelves_await_tile(const Shelves *shelves, FarPos pos);

/** Sends any message of the world channel. Pieces are gathered into one message, and the order is kept. */
void shelves_send(Shelves *shelves, NetPeer *peer, const Message *message);

/** Sends what is gathered. Call it before anything else may be sent on the world channel. */
void shelves_flush(Shelves *shelves, NetPeer *peer);
