/** @file
 *  The client's copy of the world: what the server has sent, with the player's unanswered edits on top.
 *  Once every edit is answered it equals the server's.
 */
#pragma once

#include "client/game/held_chunk.h"
#include "common/world/chunk_codec.h"
#include "common/world/chunk_map.h"
#include "common/world/world_view.h"

typedef struct PredictedEdit {
    uint32_t sequence;
    BlockPos block;
    Cell predicted;
    Cell confirmed; /**< What the server last said is there. */
} PredictedEdit;

typedef struct ClientWorld {
    Registry *registry;
    WorldView view;
    ChunkMap chunks; /**< Of HeldChunk. */
    ChunkCodec codec;
    ARRAY(PredictedEdit) predictions;
    /** While `tracks_stale` is set, gathers the chunks whose look may have changed. The reader empties it. */
    bool tracks_stale;
    ARRAY(ChunkPos) stale;
} ClientWorld;

/** Returns an empty world with an empty registry. The caller frees it with client_world_destroy(). */
ClientWorld *client_world_create(void);

void client_world_destroy(ClientWorld *world);

bool client_world_receive_chunk(ClientWorld *world, ChunkPos pos, Span encoded, Error *error);

void client_world_receive_change(ClientWorld *world, Change change);

void client_world_unload(ClientWorld *world, ChunkPos pos);

/** Shows an edit to a loaded block at once. */
void client_world_predict(ClientWorld *world, uint32_t sequence, BlockPos block, Cell cell);

/** Ends a prediction, whatever the answer: the server has already sent any change that it caused. */
void client_world_settle(ClientWorld *world, uint32_t sequence);
