/** @file
 *  A swarm bot's copy of the world. It is as exact as a client's, but a chunk stays encoded, in bytes that
 *  the bots share, until this bot reads a cell of it.
 */
#pragma once

#include "common/sim/edit_rules.h"
#include "common/world/chunk_codec.h"
#include "common/world/chunk_map.h"
#include "common/world/chunk_peek.h"

/** What the bots have in common. All zero is empty. It is freed after every Land, by land_pool_free(). */
typedef struct LandPool {
    ChunkMap newest; /**< The bytes that last came for each chunk, while any bot holds them. */
    ChunkCodec codec;
} LandPool;

typedef struct PendingEdit {
    uint32_t sequence;
    double sent_at;
    EditPlan plan;
} PendingEdit;

/** Between land_open() and land_free(). It must not move. */
typedef struct Land {
    LandPool *pool;
    WorldView view; /**< The owner keeps its registry up to date. */
    ChunkMap chunks;
    ChunkPeek recent[8];        /**< By whether x, y and z are odd, so no two that touch share a slot. */
    ARRAY(PendingEdit) pending; /**< Oldest first. They lie on top of the server's copy. */
    bool is_broken;             /**< Some chunk or notice did not decode. */
} Land;

void land_pool_free(LandPool *pool);

void land_open(Land *land, LandPool *pool);

void land_free(Land *land);

void land_receive_chunk(Land *land, ChunkPos pos, Span encoded);

void land_receive_change(Land *land, Change change);

/** Takes the bytes of a LandNotice. */
void land_receive_notice(Land *land, Span bytes);

/** Starts to fetch from memory the cells that a body at `feet` will read. */
void land_expect(Land *land, Vec3 feet);
