#include "server/game/sign_store.h"

#include "common/base/text.h"
#include "server/game/items/containers.h"

#include <string.h>

bool sign_store_message(World *world, const BlockData *data, Message *message) {
    if (data->kind != BLOCK_DATA_SIGN || view_block(world_view(world), data->block)->shape != SHAPE_SIGN)
        return false;
    *message = (Message){.type = MSG_SIGN, .sign.block = data->block};
    Error error;
    return sign_text_read(message->sign.text, buffer_span(&data->bytes), '\n', &error);
}

void sign_store_read(World *world, BlockPos block, char text[SIGN_TEXT_SIZE]) {
    const BlockDataList *list = world_block_data(world, block_chunk(block));
    Message message;
    *text = 0;
    for (size_t i = 0; i < list->count; i++)
        if (block_equal(list->items[i].block, block) && sign_store_message(world, &list->items[i], &message))
            text_copy(text, SIGN_TEXT_SIZE, message.sign.text);
}

void sign_store_write(Game *game, BlockPos block, const char *text) {
    /* A block has one record, and a mod may make a sign of a chest. */
    containers_spill(game, block);
    world_set_block_data(game->world, block, BLOCK_DATA_SIGN, (Span){(const uint8_t *)text, strlen(text)});
    Message message = {.type = MSG_SIGN, .sign.block = block};
    text_copy(message.sign.text, sizeof message.sign.text, text);
    game_send_to_holders(game, block_chunk(block), message);
}
