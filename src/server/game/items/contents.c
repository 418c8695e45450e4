#include "server/game/items/contents.h"

#include "common/base/log.h"
#include "server/game/items/stack_codec.h"

static void fields(Wire *wire, Catalog *catalog, Contents *contents) {
    stack_codec_slots(wire, catalog, contents->slots, CARRIED_SLOTS);
    if (contents->kind == BLOCK_DATA_GRAVE) wire_bytes(wire, contents->owner.bytes, PLAYER_KEY_SIZE);
    if (contents->kind != BLOCK_DATA_FURNACE) return;
    wire_u64(wire, (uint64_t *)&contents->furnace.updated_ms);
    wire_varint(wire, &contents->furnace.smelted_ms);
    wire_varint(wire, &contents->furnace.fuel_left_ms);
    wire_varint(wire, &contents->furnace.fuel_ms);
}

bool contents_decode(Span bytes, Catalog *catalog, Contents *contents) {
    Wire wire = {.in = {.rest = bytes}};
    fields(&wire, catalog, contents);
    return !wire.in.failed;
}

Contents contents_read(Game *game, BlockPos block) {
    Contents contents = {.block = block};
    const BlockDataList *list = world_block_data(game->world, block_chunk(block));
    for (const BlockData *data = list->items; data < list->items + list->count; data++) {
        if (!block_equal(data->block, block) || !contents_is_kind(data->kind)) continue;
        contents.kind = data->kind;
        if (!contents_decode(buffer_span(&data->bytes), game->catalog, &contents))
            log_error("a part of what the block at %d %d %d holds cannot be read, and is left out", block.x,
                      block.y, block.z);
    }
    return contents;
}

bool contents_is_empty(const Contents *contents) {
    for (int i = 0; i < CARRIED_SLOTS; i++)
        if (contents->slots[i].count) return false;
    return true;
}

void contents_write(Game *game, const Contents *contents) {
    Buffer bytes = {0};
    Contents copy = *contents;
    if (!contents_is_empty(contents) || contents->furnace.fuel_left_ms)
        fields(&(Wire){.out = &bytes}, game->catalog, &copy);
    world_set_block_data(game->world, contents->block, contents->kind, buffer_span(&bytes));
    buffer_free(&bytes);
}
