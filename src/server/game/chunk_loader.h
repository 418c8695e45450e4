/** @file
 *  Brings one chunk into being: its stored record or else the generator's, plus the journal entries that
 *  came after. Blocks on the disk, and may run on any thread.
 */
#pragma once

#include "common/world/chunk_codec.h"
#include "server/storage/store.h"
#include "server/worldgen/generator.h"

typedef struct LoadedChunk {
    ChunkRecord record; /**< Up to date. */
    bool needs_saving;  /**< The store holds no record like it. */
    bool was_generated;
    bool was_damaged; /**< The record was rebuilt from the generator and the whole journal. */
    ChunkRecord damaged;
    BlockDataList block_data;
    Buffer entities;
    int damaged_entries, damaged_data;
    bool damaged_entities;
} LoadedChunk;

/** Fails only if the store cannot be read. The caller frees the result with loaded_chunk_free(). */
bool chunk_load(Store *store, const Generator *generator, ChunkCodec *codec, ChunkPos pos,
                LoadedChunk *loaded, Error *error);

/** Like chunk_load(), and on success also gives the cells, which the caller frees with chunk_destroy(). */
bool chunk_load_cells(Store *store, const Generator *generator, ChunkCodec *codec, ChunkPos pos,
                      LoadedChunk *loaded, Chunk **cells, Error *error);

/** Copies what needs storing into a batch, and reports any damage in the log. */
void loaded_chunk_save(const LoadedChunk *loaded, Batch *batch);

void loaded_chunk_free(LoadedChunk *loaded);

/** Returns a copy with a buffer of its own. */
ChunkRecord chunk_record_copy(const ChunkRecord *record);
