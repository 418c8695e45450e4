/** @file
 *  The client's copy of the world: what the server has sent, with the player's unanswered edits on top.
 *  Once every edit is answered it equals the server's.
 */
#pragma once

#include "client/game/held_chunk.h"
#include "common/protocol/land_notice.h"
#include "common/world/chunk_codec.h"
#include "common/world/chunk_map.h"
#include "common/world/world_view.h"

typedef struct PredictedEdit {
    uint32_t sequence;
    BlockPos block;
    Cell predicted;
    Cell confirmed; /**< What the server last said is there. */
} PredictedEdit;

/** What the client knows of a whole column of chunks. It lasts until the last of them is unloaded. */
typedef struct HeldColumn {
    int chunk_count;
    int32_t lowest_sky;
    SkyHeights sky;
} HeldColumn;

/** A chunk that has come, gone or changed. */
typedef struct WorldUpdate {
    ChunkPos pos;
    LocalBox box;
    bool is_sky; /**< Then it is the sky heights of the column that have changed. */
} WorldUpdate;

typedef struct ClientWorld {
    Registry *registry;
    Registry *lent; /**< See client_world_lend_registry(). */
    WorldView view;
    ChunkMap chunks;      /**< Of HeldChunk. */
    ChunkMap columns;     /**< Of HeldColumn, by chunk_column(). */
    int settled_distance; /**< A chunk that is nearer than this and not held is hidden, not on its way. */
    HeldChunk *air;       /**< Stands for every chunk that the server lists as air. */
    ChunkCodec codec;
    ARRAY(PredictedEdit) predictions;
    bool tracks_updates;
    ARRAY(WorldUpdate) updates; /**< Gathered while `tracks_updates` is set. The reader empties it. */
} ClientWorld;

/** Returns an empty world with an empty registry. The caller frees it with client_world_destroy(). */
ClientWorld *client_world_create(void);

void client_world_destroy(ClientWorld *world);

/** Takes a registry over in place of the last, and mends the chunks' masks. This counts as no update: whoever
 *  follows those has to start again. */
void client_world_set_registry(ClientWorld *world, Registry *registry);

/** Returns the registry for another thread to read. It lasts until client_world_end_loan(), even if the world
 *  gets another. */
const Registry *client_world_lend_registry(ClientWorld *world);

void client_world_end_loan(ClientWorld *world);

/** Takes `cells` over. */
void client_world_put_chunk(ClientWorld *world, ChunkPos pos, Chunk *cells);

bool client_world_receive_chunk(ClientWorld *world, ChunkPos pos, Span encoded, Error *error);

void client_world_receive_change(ClientWorld *world, Change change);

/** Sets a column's sky heights. They should come before its first chunk; until then they are 0. */
void client_world_receive_sky(ClientWorld *world, ChunkPos column, const SkyHeights *sky);

void client_world_unload(ClientWorld *world, ChunkPos pos);

/** Unloads the chunks that a notice says to, and then adds those of air. */
void client_world_receive_notice(ClientWorld *world, const LandNotice *notice);

/** Shows an edit to a loaded block at once. One edit may predict several blocks. */
void client_world_predict(ClientWorld *world, uint32_t sequence, BlockPos block, Cell cell);

/** Ends a prediction, whatever the answer: the server has already sent any change that it caused. */
void client_world_settle(ClientWorld *world, uint32_t sequence);
