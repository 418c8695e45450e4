/** @file
 *  Keeps the land that one server sends, so that it need not send it again: see shelf.h. The shelves that the
 *  server has opened are in memory, so a piece is there the moment that it is named, and nothing on the world
 *  channel waits for the disk. A thread of its own reads and writes them.
 *
 *  A client that keeps no land has NULL here, which every function takes.
 */
#pragma once

#include "client/connection/link.h"

typedef struct LandCache LandCache;

/** Call it once the server has proved its key. The caller ends with land_cache_destroy(). */
LandCache *land_cache_create(const PublicKey *server, size_t size_limit);

/** Waits until all is written. */
void land_cache_destroy(LandCache *cache);

/** Sends Stock. Call it at Welcome, before any other message of play, since that starts the stream. */
void land_cache_announce(LandCache *cache, Link *link);

/** Answers the server and saves what is due. Call it every frame. */
void land_cache_update(LandCache *cache, Link *link, double now);

/** Takes the payload of Pieces. Call land_cache_poll() until it returns false before taking another event. */
bool land_cache_receive(LandCache *cache, Span payload, double now, Error *error);

/** Like link_poll(): gives the next piece as the Chunk, Sky or FarTile that it stands for, or NET_FAILED. */
bool land_cache_poll(LandCache *cache, NetEvent *event);
