/** @file
 *  The land in one packet, decoded ahead on the link's thread, so that a burst of it does not hold a frame
 *  up. This only saves time: the game still reads the packet, and decodes or refuses whatever is missing
 * here.
 */
#pragma once

#include "common/protocol/messages.h"
#include "common/world/chunk_codec.h"
#include "common/world/far_tile.h"

/** The pieces of a packet after so many are left to the game. */
enum { DECODED_PIECES_MAX = 64 };

typedef struct DecodedLand DecodedLand;

/** At most one is set. */
typedef struct DecodedPiece {
    Chunk *chunk;
    SkyHeights *sky; /**< Of a whole column. */
    FarTile *far_tile;
} DecodedPiece;

/** Keeps a copy of a packet from the server. Returns NULL for one that cannot have land. The caller ends with
 *  decoded_land_destroy(). */
DecodedLand *decoded_land_create(Span packet);

void decoded_land_destroy(DecodedLand *land);

/** Decodes the pieces, up to the first that is broken. Returns about how many bytes of memory it all takes.
 *  Any packet is safe. */
size_t decoded_land_fill(DecodedLand *land, ChunkCodec *codec);

/** Hands the next piece over to the caller, if it was made of just the bytes and the position that a Chunk, a
 *  Sky or a FarTile has. Otherwise, and for a `land` of NULL, the result is all zero. */
DecodedPiece decoded_land_take(DecodedLand *land, const Message *message);
