/** @file
 *  What a chest, a furnace or a grave holds. The block's data is the only copy: each use reads it and writes
 *  it back. Every function needs the block's chunk to be ready.
 */
#pragma once

#include "server/game/game.h"
#include "server/game/items/furnace.h"

typedef struct Contents {
    BlockPos block;
    BlockDataKind kind;
    Stack slots[CARRIED_SLOTS]; /**< A chest or a furnace uses the first few; a grave has a bag's places. */
    Furnace furnace;
    PlayerKey owner; /**< Of a grave. */
} Contents;

static inline bool contents_is_kind(BlockDataKind kind) {
    return kind == BLOCK_DATA_CHEST || kind == BLOCK_DATA_FURNACE || kind == BLOCK_DATA_GRAVE;
}

/** Reads stored bytes into empty contents of the right kind. False if a part of them makes no sense. */
bool contents_decode(Span bytes, Catalog *catalog, Contents *contents);

/** Reads what a block holds, as of its last write. With no contents, it is empty and has the kind 0. */
Contents contents_read(Game *game, BlockPos block);

/** Adds it to the writer's batch. Contents with nothing in them leave no record. */
void contents_write(Game *game, const Contents *contents);

bool contents_is_empty(const Contents *contents);
