#include "client/connection/decoded_land.h"

#include "common/protocol/far_codec.h"
#include "common/protocol/shelf.h"
#include "common/protocol/sky_codec.h"
#include "common/protocol/wire.h"

#include <string.h>

typedef struct Entry {
    Piece source; /* Its bytes lie in the packet. */
    DecodedPiece decoded;
} Entry;

struct DecodedLand {
    Buffer packet;
    ARRAY(Entry) entries;
    size_t taken, size;
};

DecodedLand *decoded_land_create(Span packet) {
    uint64_t type = reader_get(&(Reader){.rest = packet}, 1);
    if (type != MSG_PIECES && type != MSG_CHUNK && type != MSG_SKY && type != MSG_FAR_TILE) return NULL;
    DecodedLand *land = mem_alloc(sizeof *land);
    buffer_append(&land->packet, packet.data, packet.size);
    return land;
}

void decoded_land_destroy(DecodedLand *land) {
    if (!land) return;
    for (size_t i = land->taken; i < land->entries.count; i++) {
        DecodedPiece piece = land->entries.items[i].decoded;
        chunk_destroy(piece.chunk);
        free(piece.sky);
        free(piece.far_tile);
    }
    ARRAY_FREE(land->entries);
    buffer_free(&land->packet);
    free(land);
}

/* Returns the size in memory, or 0 for a broken piece. */
static size_t decode(ChunkCodec *codec, Piece piece, DecodedPiece *out) {
    if (piece.kind == PIECE_CHUNK) {
        const Chunk *chunk = out->chunk = chunk_decode(codec, piece.bytes, &(Error){""});
        return chunk ? chunk_index_bytes(chunk->bits) + (sizeof(Cell) << chunk->bits) : 0;
    }
    if (piece.kind == PIECE_FAR_TILE) {
        const FarTile *tile = out->far_tile = far_decode(far_pos_of_key(piece.pos), piece.bytes);
        return tile ? sizeof *tile + tile->first[FAR_COLUMNS] * sizeof(FarSpan) : 0;
    }
    SkyHeights sky = {0};
    if (!sky_decode(codec, piece.bytes, WHOLE_CHUNK, &sky)) return 0;
    out->sky = mem_duplicate(&sky, sizeof sky);
    return sizeof sky;
}

/* Returns false if no more are to follow. */
static bool add(DecodedLand *land, ChunkCodec *codec, Piece piece) {
    /* It is an order for a shelf, lies on one, or is a far tile that is to go. */
    if (!piece.bytes.size) return true;
    Entry entry = {.source = piece};
    size_t size = decode(codec, piece, &entry.decoded);
    if (!size) return false;
    land->size += size + sizeof entry;
    ARRAY_PUSH(land->entries, entry);
    return land->entries.count < DECODED_PIECES_MAX;
}

size_t decoded_land_fill(DecodedLand *land, ChunkCodec *codec) {
    land->size = sizeof *land + land->packet.size;
    Message message;
    Piece piece = {0};
    if (!message_decode(buffer_span(&land->packet), FROM_SERVER, CHANNEL_WORLD, PHASE_PLAYING, &message,
                        &(Error){""}))
        return land->size;
    if (piece_from_message(&message, &piece)) add(land, codec, piece);
    if (message.type != MSG_PIECES) return land->size;
    Wire wire = {.in = {.rest = message.payload}};
    for (ChunkPos last = {0}; wire.in.rest.size;) {
        wire_piece(&wire, &piece, &last);
        if (wire.in.failed || !add(land, codec, piece)) break;
    }
    return land->size;
}

static bool is_same(Piece a, Piece b) {
    return a.kind == b.kind && chunk_pos_equal(a.pos, b.pos) && a.bytes.size == b.bytes.size &&
           !memcmp(a.bytes.data, b.bytes.data, a.bytes.size);
}

DecodedPiece decoded_land_take(DecodedLand *land, const Message *message) {
    Piece piece;
    bool is_next = land && land->taken < land->entries.count && piece_from_message(message, &piece) &&
                   is_same(land->entries.items[land->taken].source, piece);
    return is_next ? land->entries.items[land->taken++].decoded : (DecodedPiece){0};
}
