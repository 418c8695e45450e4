#include "client/game/signs.h"

#include <string.h>

typedef ARRAY(Sign) SignList;

static void list_destroy(SignList *list) {
    if (list) ARRAY_FREE(*list);
    free(list);
}

void signs_free(Signs *signs) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&signs->chunks, &cursor));) list_destroy(slot->value);
    chunk_map_free(&signs->chunks);
}

void signs_receive(Signs *signs, const SignMessage *message) {
    ChunkPos pos = block_chunk(message->block);
    SignList *list = chunk_map_get(&signs->chunks, pos);
    if (!list) chunk_map_put(&signs->chunks, pos, list = mem_alloc(sizeof *list));
    const Sign *old = signs_find(signs, message->block);
    if (old) ARRAY_REMOVE(*list, (size_t)(old - list->items), 1);
    signs->count -= old != NULL;
    if (!*message->text || signs->count == SIGNS_MAX) return;
    signs->count++;
    Sign sign = {.block = message->block, .revision = ++signs->last_revision};
    memcpy(sign.text, message->text, sizeof sign.text);
    ARRAY_PUSH(*list, sign);
}

void signs_unload(Signs *signs, ChunkPos pos) {
    SignList *list = chunk_map_remove(&signs->chunks, pos);
    if (list) signs->count -= list->count;
    list_destroy(list);
}

const Sign *signs_find(const Signs *signs, BlockPos block) {
    const SignList *list = chunk_map_get(&signs->chunks, block_chunk(block));
    for (size_t i = 0; list && i < list->count; i++)
        if (block_equal(list->items[i].block, block)) return &list->items[i];
    return NULL;
}

const Sign *signs_next(const Signs *signs, SignCursor *cursor) {
    const ChunkMapSlot *slot;
    for (size_t next = cursor->slot; (slot = chunk_map_next(&signs->chunks, &next));) {
        const SignList *list = slot->value;
        if (cursor->index < list->count) return &list->items[cursor->index++];
        *cursor = (SignCursor){.slot = next};
    }
    return NULL;
}
