/** @file
 *  What both sides agree on about the land that a client keeps from one visit to the next. A piece is a
 * chunk, a column's sky heights or a far tile. Each has one slot on one shelf, which covers a square of the
 * world. docs/protocol.md gives the bytes of Stock, Shelf and Pieces.
 */
#pragma once

#include "common/protocol/messages.h"

enum {
    /** Level 0 is for chunks and sky heights, and the others are those of far tiles. */
    SHELF_LEVELS = FAR_LEVEL_MAX + 1,
    SHELF_KEY_SIZE = 16,
    STOCK_BITS = 8192,
    /** So many fit one Shelf. */
    SHELF_HASHES_MAX = 112,
    /** No view needs more. */
    SHELVES_OPEN_MAX = 1024,
    /** The bytes that a server may have put on the shelves that are open, since each was opened. */
    SHELVES_ADDED_MAX = 64 << 20,
};

/** `y` is the level, and `x` and `z` count shelves of that level. */
typedef ChunkPos ShelfPos;

typedef enum PieceKind { PIECE_CHUNK, PIECE_SKY, PIECE_FAR_TILE, PIECE_KINDS } PieceKind;

/** The values are on the wire. */
typedef enum PieceVerb {
    PIECE_PASS,  /**< Here is a piece. */
    PIECE_KEEP,  /**< Here is a piece, which also takes its slot. */
    PIECE_REUSE, /**< The piece is the one in its slot. */
    SHELF_OPEN,  /**< The shelf starts empty. */
    SHELF_ASK,   /**< The shelf starts with what the client has kept, which it is to tell in Shelf. */
    SHELF_CLOSE,
    PIECE_VERBS
} PieceVerb;

/** One entry of Pieces. */
typedef struct Piece {
    PieceVerb verb;
    PieceKind kind;
    ChunkPos pos; /**< The chunk, the column, the far_key(), or for the last three verbs the ShelfPos. */
    Span bytes;   /**< For the first two verbs. After reading, it points into the payload. */
} Piece;

/** The payload of Stock. */
typedef struct Stock {
    /** Chosen anew for each connection, so that no player can build two chunks with the same hash. */
    uint8_t key[SHELF_KEY_SIZE];
    uint8_t bits[STOCK_BITS / 8]; /**< The client has nothing for a shelf whose bit is clear. */
} Stock;

/** The payload of Shelf: a part of the answer to SHELF_ASK. */
typedef struct ShelfReport {
    ShelfPos pos;
    bool is_last;
    uint32_t count;
    struct {
        uint32_t slot; /**< They rise. */
        uint64_t hash;
    } pieces[SHELF_HASHES_MAX];
} ShelfReport;

/** The width of a shelf in blocks. */
int32_t shelf_blocks(int level);

/** The level distance from a point to the nearest part of a shelf. */
double shelf_distance(ShelfPos pos, Vec3 point);

uint32_t shelf_slot_count(ShelfPos pos);

/** Returns the shelf of a piece, and gives its slot. A far tile's level must be a valid one. */
ShelfPos shelf_of(PieceKind kind, ChunkPos pos, uint32_t *slot);

/** Never 0. */
uint64_t piece_hash(const Stock *stock, Span bytes);

/** Makes a piece to pass of a Chunk, a FarTile or the Sky of a whole column. False for any other message. */
bool piece_from_message(const Message *message, Piece *piece);

Message piece_to_message(const Piece *piece);

/** `*last` is the position of the entry before, and starts as zero in each payload. */
void wire_piece(Wire *wire, Piece *piece, ChunkPos *last);

void stock_add(Stock *stock, ShelfPos pos);

bool stock_may_have(const Stock *stock, ShelfPos pos);

/** To read, start with all zero. */
void wire_stock(Wire *wire, Stock *stock);

void wire_shelf_report(Wire *wire, ShelfReport *report);
