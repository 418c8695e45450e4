#include "common/protocol/shelf.h"

#include "common/protocol/wire.h"

#include <sodium.h>
#include <string.h>

enum {
    NEAR_SHIFT = 2,
    NEAR_EDGE = 1 << NEAR_SHIFT, /* In columns. */
    /* Chunks that are this far above each other share a slot. One more layer holds the sky heights. */
    NEAR_LAYERS = 32,
    FAR_SHELF_SHIFT = 3,
    FAR_SHELF_EDGE = 1 << FAR_SHELF_SHIFT, /* In tiles. */
    /* With these, no two shelves of one level within 90 of each other share a bit. */
    STOCK_ROW = 90,
    STOCK_LEVEL = 1231,
};

_Static_assert(SHELF_KEY_SIZE == crypto_shorthash_KEYBYTES, "the key is SipHash's");
_Static_assert((int)FAR_EDGE == CHUNK_EDGE, "a tile of level 0 is a column of chunks");

/* A shelf covers the same square as a far tile of this level would. */
static int tile_level_of(int level) { return level ? level + FAR_SHELF_SHIFT : NEAR_SHIFT; }

int32_t shelf_blocks(int level) { return far_tile_blocks(tile_level_of(level)); }

double shelf_distance(ShelfPos pos, Vec3 point) {
    return far_tile_distance((FarPos){pos.x, pos.z, tile_level_of(pos.y)}, point);
}

uint32_t shelf_slot_count(ShelfPos pos) {
    return pos.y ? FAR_SHELF_EDGE * FAR_SHELF_EDGE : NEAR_EDGE * NEAR_EDGE * (NEAR_LAYERS + 1);
}

ShelfPos shelf_of(PieceKind kind, ChunkPos pos, uint32_t *slot) {
    bool is_far = kind == PIECE_FAR_TILE;
    uint32_t edge = is_far ? FAR_SHELF_EDGE : NEAR_EDGE;
    uint32_t layer = kind == PIECE_CHUNK ? 1 + (uint32_t)pos.y % NEAR_LAYERS : 0;
    *slot = (layer * edge + (uint32_t)pos.z % edge) * edge + (uint32_t)pos.x % edge;
    return (ShelfPos){{floor_div(pos.x, (int32_t)edge), is_far ? pos.y : 0, floor_div(pos.z, (int32_t)edge)}};
}

uint64_t piece_hash(const Stock *stock, Span bytes) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes.data, bytes.size, stock->key);
    return reader_get(&(Reader){.rest = {hash, sizeof hash}}, sizeof hash) | 1;
}

bool piece_from_message(const Message *message, Piece *piece) {
    if (message->type == MSG_CHUNK)
        *piece = (Piece){PIECE_PASS, PIECE_CHUNK, message->chunk.pos, message->chunk.encoded};
    else if (message->type == MSG_SKY && !memcmp(&message->sky.area, &WHOLE_CHUNK, sizeof(LocalBox)))
        *piece = (Piece){PIECE_PASS, PIECE_SKY, message->sky.column, message->sky.encoded};
    else if (message->type == MSG_FAR_TILE)
        *piece =
            (Piece){PIECE_PASS, PIECE_FAR_TILE, far_key(message->far_tile.pos), message->far_tile.encoded};
    else return false;
    return true;
}

Message piece_to_message(const Piece *piece) {
    if (piece->kind == PIECE_CHUNK) return (Message){.type = MSG_CHUNK, .chunk = {piece->pos, piece->bytes}};
    if (piece->kind == PIECE_SKY)
        return (Message){.type = MSG_SKY, .sky = {piece->pos, WHOLE_CHUNK, piece->bytes}};
    return (Message){.type = MSG_FAR_TILE, .far_tile = {far_pos_of_key(piece->pos), piece->bytes}};
}

void wire_piece(Wire *wire, Piece *piece, ChunkPos *last) {
    uint32_t code = wire_choice(wire, piece->verb * PIECE_KINDS + piece->kind, PIECE_VERBS * PIECE_KINDS);
    int32_t step[3] = {0};
    for (int a = 0; wire->out && a < 3; a++) step[a] = piece->pos.axis[a] - last->axis[a];
    wire_triple(wire, step, WORLD_LIMIT);
    for (int a = 0; a < 3; a++) last->axis[a] = (int32_t)((uint32_t)last->axis[a] + (uint32_t)step[a]);
    if (!wire->out) *piece = (Piece){code / PIECE_KINDS, code % PIECE_KINDS, *last, {0}};
    if (piece->verb <= PIECE_KEEP) wire_span(wire, &piece->bytes);
    if (piece->verb >= SHELF_OPEN) wire_require(wire, last->y >= 0 && last->y < SHELF_LEVELS);
    else if (piece->kind == PIECE_FAR_TILE)
        wire_require(wire, last->y >= FAR_LEVEL_MIN && last->y <= FAR_LEVEL_MAX);
}

static uint32_t bit_of(ShelfPos pos) {
    return ((uint32_t)pos.x + (uint32_t)pos.z * STOCK_ROW + (uint32_t)pos.y * STOCK_LEVEL) % STOCK_BITS;
}

void stock_add(Stock *stock, ShelfPos pos) {
    stock->bits[bit_of(pos) / 8] |= (uint8_t)(1 << bit_of(pos) % 8);
}

bool stock_may_have(const Stock *stock, ShelfPos pos) {
    return stock->bits[bit_of(pos) / 8] >> bit_of(pos) % 8 & 1;
}

void wire_stock(Wire *wire, Stock *stock) {
    wire_bytes(wire, stock->key, sizeof stock->key);
    uint32_t size = sizeof stock->bits;
    while (size && !stock->bits[size - 1]) size--;
    wire_count(wire, &size, sizeof stock->bits);
    wire_bytes(wire, stock->bits, size);
}

void wire_shelf_report(Wire *wire, ShelfReport *report) {
    wire_triple(wire, report->pos.axis, WORLD_LIMIT);
    wire_bool(wire, &report->is_last);
    wire_count(wire, &report->count, SHELF_HASHES_MAX);
    uint32_t slots = shelf_slot_count(report->pos);
    for (uint32_t i = 0, next = 0; i < report->count; i++) {
        uint32_t gap = wire->out ? report->pieces[i].slot - next : 0;
        wire_count(wire, &gap, slots);
        report->pieces[i].slot = next + gap;
        next += gap + 1;
        wire_require(wire, next <= slots);
        wire_u64(wire, &report->pieces[i].hash);
    }
}
