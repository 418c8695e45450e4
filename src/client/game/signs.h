/** @file
 *  What the signs say in the chunks that the client holds. A blank sign is not listed. The text goes on the
 *  server's word, so it outlasts a predicted dig for a moment: look at the block before drawing it.
 */
#pragma once

#include "common/protocol/messages.h"
#include "common/world/chunk_map.h"

/** Any more in view stay blank. */
enum { SIGNS_MAX = 65536 };

typedef struct Sign {
    BlockPos block;
    uint32_t revision;         /**< Not 0, and never the same for two texts or two signs. */
    char text[SIGN_TEXT_SIZE]; /**< See sign_text.h. */
} Sign;

/** All zero is empty. The owner calls signs_free(). A Sign's address lasts until the next change. */
typedef struct Signs {
    ChunkMap chunks;
    size_t count;
    uint32_t last_revision;
} Signs;

/** Starts all zero. */
typedef struct SignCursor {
    size_t slot, index;
} SignCursor;

void signs_free(Signs *signs);

void signs_receive(Signs *signs, const SignMessage *message);

/** Forgets the signs of a chunk. */
void signs_unload(Signs *signs, ChunkPos pos);

/** Returns NULL if nothing is written there. */
const Sign *signs_find(const Signs *signs, BlockPos block);

/** Returns each sign in turn, then NULL. */
const Sign *signs_next(const Signs *signs, SignCursor *cursor);
