#include "support/plain_light.h"

#include "support/test.h"

typedef struct PlainChunk {
    const HeldChunk *held;
    uint8_t levels[CHUNK_CELLS][LIGHT_CHANNELS];
} PlainChunk;

typedef struct Plain {
    const Registry *registry;
    ChunkMap chunks;
    ARRAY(BlockPos) queues[LIGHT_MAX + 1];
} Plain;

static const BlockType *type_at(const Plain *plain, BlockPos block) {
    const PlainChunk *chunk = chunk_map_get(&plain->chunks, block_chunk(block));
    return registry_block(plain->registry,
                          chunk ? chunk_get(chunk->held->cells, block_local(block)) : CELL_AIR);
}

static uint8_t *level_at(const Plain *plain, BlockPos block, int channel) {
    PlainChunk *chunk = chunk_map_get(&plain->chunks, block_chunk(block));
    LocalPos pos = block_local(block);
    return chunk ? &chunk->levels[cell_index(pos.x, pos.y, pos.z)][channel] : NULL;
}

static int after_step(const Plain *plain, BlockPos from, int face, int channel, int level) {
    BlockPos block = block_beside(from, face);
    const BlockType *left = type_at(plain, from), *entered = type_at(plain, block);
    if ((!block_shines(left) && block_closed_faces(left) >> face & 1) ||
        block_closed_faces(entered) >> (face ^ 1) & 1)
        return 0;
    if (channel != LIGHT_SKY) return level - 1 - entered->absorbs[channel - LIGHT_RED];
    if (face != FACE_BOTTOM) return level - 1;
    if (entered->liquid) return level < 15 && block.y % 2 ? level : level - 1;
    if (entered->draw == DRAW_FOLIAGE) return level == 12 ? level : level - 1;
    return level >= 12 ? level : level - 1;
}

static void raise_to(Plain *plain, BlockPos block, int channel, int level) {
    uint8_t *present = level_at(plain, block, channel);
    if (!present || level <= *present) return;
    *present = (uint8_t)level;
    ARRAY_PUSH(plain->queues[level], block);
}

static void add_sources(Plain *plain, ChunkPos pos, const SkyHeights *sky, int channel) {
    const PlainChunk *chunk = chunk_map_get(&plain->chunks, pos);
    bool is_topmost = !chunk_map_get(&plain->chunks, chunk_beside(pos, FACE_TOP));
    BlockPos origin = chunk_origin(pos);
    FOR_BOX (LocalPos, at, WHOLE_CHUNK) {
        BlockPos block = {{origin.x + at.x, origin.y + at.y, origin.z + at.z}},
                 above = block_beside(block, FACE_TOP);
        const BlockType *type = registry_block(plain->registry, chunk_get(chunk->held->cells, at));
        if (channel != LIGHT_SKY && type->light[channel - LIGHT_RED])
            raise_to(plain, block, channel, type->light[channel - LIGHT_RED]);
        if (channel == LIGHT_SKY && is_topmost && at.y == 31 &&
            above.y >= (sky ? sky->y[at.z * 32 + at.x] : 0))
            raise_to(plain, block, channel, after_step(plain, above, FACE_BOTTOM, channel, 15));
    }
}

static void flood(Plain *plain, int channel) {
    for (int level = LIGHT_MAX; level > 0; level--) {
        for (size_t i = 0; i < plain->queues[level].count; i++) {
            BlockPos block = plain->queues[level].items[i];
            for (int face = 0; face < FACE_COUNT; face++) {
                const uint8_t *next = level_at(plain, block_beside(block, face), channel);
                if (next && *next < level)
                    raise_to(plain, block_beside(block, face), channel,
                             after_step(plain, block, face, channel, level));
            }
        }
        ARRAY_FREE(plain->queues[level]);
    }
}

unsigned require_plain_light(const LightField *field, const Registry *registry, const ChunkMap *chunks,
                             const ChunkMap *skies) {
    Plain plain = {.registry = registry};
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(chunks, &cursor));) {
        PlainChunk *chunk = mem_alloc(sizeof *chunk);
        chunk->held = slot->value;
        chunk_map_put(&plain.chunks, slot->pos, chunk);
    }
    for (int channel = 0; channel < LIGHT_CHANNELS; channel++) {
        for (size_t cursor = 0; (slot = chunk_map_next(chunks, &cursor));)
            add_sources(&plain, slot->pos, chunk_map_get(skies, chunk_column(slot->pos)), channel);
        flood(&plain, channel);
    }
    unsigned levels_seen = 0;
    for (size_t cursor = 0; (slot = chunk_map_next(&plain.chunks, &cursor));) {
        PlainChunk *chunk = slot->value;
        const LightGrid *grid = light_field_chunk(field, slot->pos).light;
        REQUIRE(grid);
        for (int at = 0; at < CHUNK_CELLS; at++)
            for (int channel = 0; channel < LIGHT_CHANNELS; channel++) {
                int level = light_level(light_grid_at(grid, at), channel);
                if (level != chunk->levels[at][channel])
                    ck_abort_msg("chunk %d %d %d, cell %d %d %d, channel %d: %d and not %d", slot->pos.x,
                                 slot->pos.y, slot->pos.z, at % 32, at / 1024, at / 32 % 32, channel, level,
                                 chunk->levels[at][channel]);
                levels_seen |= 1U << level;
            }
        free(chunk);
    }
    chunk_map_free(&plain.chunks);
    return levels_seen;
}
