#include "server/connection/shelves.h"

#include "common/protocol/wire.h"
#include "common/world/chunk_map.h"

#include <string.h>

enum {
    /* Its hash would be nearly as long. */
    SMALL_PIECE = 12,
    /* Pieces are gathered up to about one datagram. */
    BATCH_BYTES = 1100,
    /* Reused pieces hardly fill the link, so that alone would not keep a pump short. */
    PIECES_PER_FLUSH = 256,
    /* The open shelves are looked over whenever the centre has moved by this part of a shelf's width. */
    STEPS_PER_SHELF = 8,
};

typedef struct Shelf {
    bool is_asked; /* And not wholly answered. */
    bool has_pieces;
    size_t added;
    uint64_t hashes[]; /* Of what the client has in each slot, or 0. */
} Shelf;

typedef struct Disc {
    Vec3 centre;
    int reach;
} Disc;

struct Shelves {
    Stock stock;
    ChunkMap open; /* Of Shelf, by ShelfPos. */
    Disc discs[SHELF_LEVELS];
    size_t added;
    Buffer batch;
    ChunkPos last; /* In the batch. */
    int unflushed;
};

/* A later Stock only corrects the bits: the hashes that are held depend on the key. */
static bool receive_stock(Shelves **shelves, Wire *wire, Error *error) {
    Stock stock = {0};
    wire_stock(wire, &stock);
    if (wire->in.failed) return FAIL(error, "a malformed Stock");
    if (!*shelves) {
        *shelves = mem_alloc(sizeof **shelves);
        (*shelves)->stock = stock;
    }
    memcpy((*shelves)->stock.bits, stock.bits, sizeof stock.bits);
    return true;
}

bool shelves_receive(Shelves **shelves, const Message *message, Error *error) {
    Wire wire = {.in = {.rest = message->payload}};
    if (message->type == MSG_STOCK) return receive_stock(shelves, &wire, error);
    ShelfReport report = {0};
    wire_shelf_report(&wire, &report);
    if (wire.in.failed) return FAIL(error, "a malformed Shelf");
    Shelf *shelf = *shelves ? chunk_map_get(&(*shelves)->open, report.pos) : NULL;
    if (!shelf || !shelf->is_asked) return FAIL(error, "a Shelf that was not asked for");
    for (uint32_t i = 0; i < report.count; i++) shelf->hashes[report.pieces[i].slot] = report.pieces[i].hash;
    shelf->has_pieces |= report.count > 0;
    shelf->is_asked = !report.is_last;
    return true;
}

void shelves_destroy(Shelves *shelves) {
    if (!shelves) return;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&shelves->open, &cursor));) free(slot->value);
    chunk_map_free(&shelves->open);
    buffer_free(&shelves->batch);
    free(shelves);
}

static void send_batch(Shelves *shelves, NetPeer *peer) {
    if (!shelves->batch.size) return;
    net_send(peer, &(Message){.type = MSG_PIECES, .payload = buffer_span(&shelves->batch)});
    buffer_free(&shelves->batch);
    shelves->last = (ChunkPos){0};
}

static void gather(Shelves *shelves, NetPeer *peer, Piece piece) {
    if (shelves->batch.size + piece.bytes.size > BATCH_BYTES) send_batch(shelves, peer);
    wire_piece(&(Wire){.out = &shelves->batch}, &piece, &shelves->last);
}

typedef struct Closing {
    Shelves *shelves;
    NetPeer *peer;
    int level;
    Vec3 centre;
    double beyond;
} Closing;

static bool keep_if_near(void *context, ShelfPos pos, void *value) {
    const Closing *closing = context;
    Shelves *shelves = closing->shelves;
    Shelf *shelf = value;
    if (pos.y != closing->level || shelf->is_asked || shelf_distance(pos, closing->centre) <= closing->beyond)
        return true;
    gather(shelves, closing->peer, (Piece){.verb = SHELF_CLOSE, .pos = pos});
    if (shelf->has_pieces) stock_add(&shelves->stock, pos);
    shelves->added -= shelf->added;
    free(shelf);
    return false;
}

static void open_shelf(Shelves *shelves, NetPeer *peer, ShelfPos pos) {
    if (chunk_map_get(&shelves->open, pos) || shelves->open.count == SHELVES_OPEN_MAX) return;
    Shelf *shelf = mem_alloc(sizeof *shelf + shelf_slot_count(pos) * sizeof *shelf->hashes);
    shelf->is_asked = stock_may_have(&shelves->stock, pos);
    chunk_map_put(&shelves->open, pos, shelf);
    gather(shelves, peer, (Piece){.verb = shelf->is_asked ? SHELF_ASK : SHELF_OPEN, .pos = pos});
}

void shelves_follow(Shelves *shelves, NetPeer *peer, int level, Vec3 centre, int reach) {
    if (!shelves) return;
    Disc *disc = &shelves->discs[level];
    double width = shelf_blocks(level), step = width / STEPS_PER_SHELF;
    if (reach == disc->reach && hypot(centre.x - disc->centre.x, centre.z - disc->centre.z) <= step) return;
    *disc = (Disc){centre, reach};
    /* A step more than is needed, so that an answer is usually here before the stream wants it. */
    double radius = reach + 2 * step;
    chunk_map_filter(&shelves->open, keep_if_near,
                     &(Closing){shelves, peer, level, centre, radius + 2 * step});
    /* Ring by ring, because the client answers in this order. */
    ShelfPos middle = {{(int32_t)floor(centre.x / width), level, (int32_t)floor(centre.z / width)}};
    for (int ring = 0; (ring - 1) * width <= radius; ring++)
        for (int z = -ring; z <= ring; z++)
            for (int x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring) {
                ShelfPos pos = {{middle.x + x, level, middle.z + z}};
                if (shelf_distance(pos, centre) <= radius) open_shelf(shelves, peer, pos);
            }
    send_batch(shelves, peer);
}

static bool must_wait(const Shelves *shelves, PieceKind kind, ChunkPos pos) {
    if (!shelves) return false;
    uint32_t slot;
    const Shelf *shelf = chunk_map_get(&shelves->open, shelf_of(kind, pos, &slot));
    return (shelf && shelf->is_asked) || shelves->unflushed >= PIECES_PER_FLUSH;
}

bool shelves_await_chunk(const Shelves *shelves, ChunkPos pos) {
    return must_wait(shelves, PIECE_CHUNK, pos);
}

bool shelves_await_tile(const Shelves *shelves, FarPos pos) {
    return must_wait(shelves, PIECE_FAR_TILE, far_key(pos));
}

/* Nothing goes onto a shelf while its answer is on the way, so the hashes are always of what the client has.
 */
static void choose_verb(Shelves *shelves, Piece *piece) {
    uint32_t slot;
    Shelf *shelf = chunk_map_get(&shelves->open, shelf_of(piece->kind, piece->pos, &slot));
    size_t size = piece->bytes.size;
    if (!shelf || shelf->is_asked || size <= SMALL_PIECE) return;
    uint64_t hash = piece_hash(&shelves->stock, piece->bytes);
    if (hash == shelf->hashes[slot]) {
        piece->verb = PIECE_REUSE;
        piece->bytes = (Span){0};
    } else if (shelves->added + size <= SHELVES_ADDED_MAX) {
        piece->verb = PIECE_KEEP;
        shelf->hashes[slot] = hash;
        shelf->has_pieces = true;
        shelf->added += size;
        shelves->added += size;
    }
}

void shelves_send(Shelves *shelves, NetPeer *peer, const Message *message) {
    Piece piece;
    if (shelves && piece_from_message(message, &piece)) {
        choose_verb(shelves, &piece);
        gather(shelves, peer, piece);
        shelves->unflushed++;
        return;
    }
    if (shelves) send_batch(shelves, peer);
    net_send(peer, message);
}

void shelves_flush(Shelves *shelves, NetPeer *peer) {
    if (!shelves) return;
    send_batch(shelves, peer);
    shelves->unflushed = 0;
}
