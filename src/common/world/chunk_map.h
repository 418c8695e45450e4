/** @file
 *  A hash table from chunk position to a pointer that is not NULL. It does not own what it points to.
 */
#pragma once

#include "common/world/coords.h"

#include <stddef.h>

typedef struct ChunkMapSlot {
    ChunkPos pos;
    void *value;
} ChunkMapSlot;

/** All zero is empty. The owner calls chunk_map_free(). */
typedef struct ChunkMap {
    ChunkMapSlot *slots;
    size_t count, capacity;
} ChunkMap;

void chunk_map_free(ChunkMap *map);

void *chunk_map_get(const ChunkMap *map, ChunkPos pos);

/** Starts to fetch from memory the slot that a search will read first. */
void chunk_map_expect(const ChunkMap *map, ChunkPos pos);

/** Adds or replaces an entry. */
void chunk_map_put(ChunkMap *map, ChunkPos pos, void *value);

/** Removes an entry and returns its value, or NULL if there was none. */
void *chunk_map_remove(ChunkMap *map, ChunkPos pos);

/** Returns each entry in turn, then NULL. `*cursor` starts at 0, and the map must not change meanwhile. */
const ChunkMapSlot *chunk_map_next(const ChunkMap *map, size_t *cursor);

/** Asks `keep` once about each entry, and removes those that it declines. It must not use the map. */
void chunk_map_filter(ChunkMap *map, bool (*keep)(void *context, ChunkPos pos, void *value), void *context);
