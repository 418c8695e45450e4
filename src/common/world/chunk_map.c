#include "common/world/chunk_map.h"

#include "common/base/expect.h"
#include "common/base/memory.h"

#include <assert.h>

enum { SMALLEST_CAPACITY = 16, SHRINKS_ABOVE = 1024 };

void chunk_map_free(ChunkMap *map) {
    free(map->slots);
    *map = (ChunkMap){0};
}

static size_t home_of(const ChunkMap *map, ChunkPos pos) {
    uint64_t hash = (uint32_t)pos.x * 0x9e3779b97f4a7c15U + (uint32_t)pos.y * 0xc2b2ae3d27d4eb4fU +
                    (uint32_t)pos.z * 0x165667b19e3779f9U;
    /* Without a second round, some lattices of positions fall into long runs. */
    return (size_t)((hash ^ hash >> 29) * 0xbf58476d1ce4e5b9U >> 32) & (map->capacity - 1);
}

/* Returns the slot that holds `pos`, or the empty one where it belongs. */
static inline ChunkMapSlot *probe(const ChunkMap *map, ChunkPos pos) {
    size_t at = home_of(map, pos);
    while (map->slots[at].value && !chunk_pos_equal(map->slots[at].pos, pos))
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

static void rebuild(ChunkMap *map, size_t room_for) {
    ChunkMap old = *map;
    map->capacity = SMALLEST_CAPACITY;
    while (map->capacity < room_for * 2) map->capacity *= 2;
    map->slots = mem_alloc(map->capacity * sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value) *probe(map, old.slots[i].pos) = old.slots[i];
    free(old.slots);
}

void *chunk_map_get(const ChunkMap *map, ChunkPos pos) { return map->count ? probe(map, pos)->value : NULL; }

void chunk_map_expect(const ChunkMap *map, ChunkPos pos) {
    if (map->count) mem_expect_line(&map->slots[home_of(map, pos)]);
}

void chunk_map_put(ChunkMap *map, ChunkPos pos, void *value) {
    assert(value);
    if ((map->count + 1) * 2 > map->capacity) rebuild(map, map->count + 1);
    ChunkMapSlot *slot = probe(map, pos);
    map->count += !slot->value;
    *slot = (ChunkMapSlot){pos, value};
}

void *chunk_map_remove(ChunkMap *map, ChunkPos pos) {
    ChunkMapSlot *slot = map->count ? probe(map, pos) : NULL;
    if (!slot || !slot->value) return NULL;
    void *value = slot->value;
    size_t mask = map->capacity - 1, gap = (size_t)(slot - map->slots);
    /* Entries that probed past the gap move back into it, so no search ends early. */
    for (size_t at = (gap + 1) & mask; map->slots[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->slots[at].pos)) & mask) < ((at - gap) & mask)) continue;
        map->slots[gap] = map->slots[at];
        gap = at;
    }
    map->slots[gap].value = NULL;
    map->count--;
    if (map->capacity > SHRINKS_ABOVE && map->count * 16 < map->capacity) rebuild(map, map->count * 2);
    return value;
}

const ChunkMapSlot *chunk_map_next(const ChunkMap *map, size_t *cursor) {
    while (*cursor < map->capacity)
        if (map->slots[(*cursor)++].value) return &map->slots[*cursor - 1];
    return NULL;
}

void chunk_map_filter(ChunkMap *map, bool (*keep)(void *context, ChunkPos pos, void *value), void *context) {
    size_t before = map->count;
    for (size_t i = 0; i < map->capacity; i++) {
        ChunkMapSlot *slot = &map->slots[i];
        if (!slot->value || keep(context, slot->pos, slot->value)) continue;
        slot->value = NULL;
        map->count--;
    }
    if (map->count != before) rebuild(map, map->count);
}
