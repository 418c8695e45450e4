#include "fuzz/rig/plain.h"

#include "common/protocol/packing.h"
#include "common/protocol/wire.h"
#include "common/world/chunk_codec.h"
#include "fuzz/rig/fuzz.h"

enum { CELLS_LISTED = 16, INDEX_SAMPLES = 32, EXPANDED_MAX = 1 << 18 };

static bool is_packed(uint64_t type) {
    return type == MSG_BLOCK_TYPES || type == MSG_CATALOG || type == MSG_ASSET_LIST;
}

static bool has_payload(uint64_t type) {
    return is_packed(type) || type == MSG_CREATURE_TYPE || type == MSG_ASSET_BYTES || type == MSG_ENTITIES ||
           type == MSG_LAND || type == MSG_STOCK || type == MSG_SHELF || type == MSG_PIECES;
}

static bool has_position(uint64_t type) { return type == MSG_CHUNK || type == MSG_FAR_TILE; }

Channel plain_channel(Span packet) {
    uint64_t type = reader_get(&(Reader){.rest = packet}, 1);
    return type >= MSG_HELLO && type < MSG_TYPE_END ? message_rule((MessageType)type)->channel
                                                    : CHANNEL_CONTROL;
}

void plain_to_chunk(Span plain, Buffer *out) {
    static ChunkCodec codec;
    Reader reader = {.rest = plain};
    Chunk *chunk = chunk_allocate((int)(reader_get(&reader, 2) % CHUNK_CELLS) + 1);
    for (int i = 0; i < chunk->palette_count; i++)
        chunk->palette[i] = (Cell)(i < CELLS_LISTED ? reader_get(&reader, 2) : chunk->palette[i - 1] + 1U);
    size_t size = chunk_index_bytes(chunk->bits), count = MIN(reader.rest.size, size);
    for (size_t i = 0; i < count; i++)
        memset(chunk->indices + i * size / count, reader.rest.data[i],
               (i + 1) * size / count - i * size / count);
    chunk_encode(&codec, chunk, out);
    chunk_destroy(chunk);
}

void plain_from_chunk(Span encoded, Buffer *out) {
    static ChunkCodec codec;
    Chunk *chunk;
    REQUIRE_OK(chunk = chunk_decode(&codec, encoded, &error));
    buffer_put(out, (uint64_t)chunk->palette_count - 1, 2);
    for (int i = 0; i < MIN(chunk->palette_count, CELLS_LISTED); i++) buffer_put(out, chunk->palette[i], 2);
    for (size_t i = 0; chunk->bits && i < INDEX_SAMPLES; i++)
        buffer_put(out, chunk->indices[i * chunk_index_bytes(chunk->bits) / INDEX_SAMPLES], 1);
    chunk_destroy(chunk);
}

void plain_to_packet(Span plain, Buffer *out) {
    Reader reader = {.rest = plain};
    uint64_t type = reader_get(&reader, 1);
    if (!has_position(type) && !has_payload(type)) {
        buffer_append(out, plain.data, plain.size);
        return;
    }
    Wire wire = {.out = out};
    Buffer payload = {0};
    buffer_put(out, type, 1);
    if (type == MSG_ENTITIES) buffer_put_varint(out, reader_get(&reader, 1));
    for (int a = 0; has_position(type) && a < 3; a++) buffer_put_varint(out, reader_get(&reader, 1));
    if (type == MSG_CHUNK) plain_to_chunk(reader.rest, &payload);
    else if (is_packed(type) || (type == MSG_FAR_TILE && reader.rest.size))
        packing_compress(reader.rest, &payload);
    else buffer_append(&payload, reader.rest.data, reader.rest.size);
    wire_span(&wire, &(Span){payload.data, payload.size});
    buffer_free(&payload);
}

void plain_from_message(const Message *message, Buffer *out) {
    if (!has_position(message->type) && !has_payload(message->type)) {
        message_encode(message, out);
        return;
    }
    buffer_put(out, message->type, 1);
    if (message->type == MSG_ENTITIES) buffer_put(out, message->revision, 1);
    ChunkPos pos = message->type == MSG_FAR_TILE ? far_key(message->far_tile.pos) : message->chunk.pos;
    for (int a = 0; has_position(message->type) && a < 3; a++)
        buffer_put(out, zigzag_encode((uint32_t)pos.axis[a]), 1);
    if (message->type == MSG_CHUNK) plain_from_chunk(message->chunk.encoded, out);
    else if (message->type == MSG_FAR_TILE)
        REQUIRE(packing_expand(message->far_tile.encoded, EXPANDED_MAX, out));
    else if (is_packed(message->type)) REQUIRE(packing_expand(message->payload, EXPANDED_MAX, out));
    else buffer_append(out, message->payload.data, message->payload.size);
}
