#include "client/connection/decoded_land.h"
#include "common/base/random.h"
#include "common/protocol/far_codec.h"
#include "common/protocol/shelf.h"
#include "common/protocol/sky_codec.h"
#include "common/protocol/wire.h"
#include "support/box_world.h"
#include "support/mock_server.h"

enum { PIECES_MAX = DECODED_PIECES_MAX + 10 };

typedef struct Parcel {
    Piece pieces[PIECES_MAX];
    Buffer bytes[PIECES_MAX], packet;
    int count;
} Parcel;

static void encode_some(Random *random, ChunkCodec *codec, PieceKind kind, Buffer *out) {
    if (kind == PIECE_CHUNK) {
        Chunk *chunk = chunk_create(STONE);
        for (int left = random_between(random, 0, 20); left > 0; left--) {
            Change change = change_of_block(AT(random_between(random, 0, 31), left, 3), (Cell)left);
            chunk_fill(chunk, change.box, change.cell);
        }
        chunk_encode(codec, chunk, out);
        chunk_destroy(chunk);
    } else if (kind == PIECE_SKY) {
        SkyHeights sky = {0};
        sky.y[random_between(random, 0, 1023)] = random_between(random, -500, 500);
        sky_encode(codec, &sky, WHOLE_CHUNK, out);
    } else {
        static FarColumn columns[FAR_COLUMNS];
        for (int i = 0; i < FAR_COLUMNS; i++)
            columns[i] = (FarColumn){1, {{FAR_BOTTOMLESS, random_between(random, 0, 1), STONE, STONE, {0}}}};
        FarTile *tile = far_tile_pack((FarPos){0, 0, FAR_LEVEL_MIN}, columns);
        far_encode(tile, out);
        free(tile);
    }
}

static void add_piece(Parcel *parcel, Random *random, ChunkCodec *codec, PieceVerb verb, PieceKind kind) {
    Buffer *bytes = &parcel->bytes[parcel->count];
    if (verb <= PIECE_KEEP) encode_some(random, codec, kind, bytes);
    ChunkPos pos = CHUNK(parcel->count, kind == PIECE_FAR_TILE ? FAR_LEVEL_MIN : 0, -4);
    parcel->pieces[parcel->count++] = (Piece){verb, kind, pos, buffer_span(bytes)};
}

static void pack(Parcel *parcel) {
    Buffer payload = {0};
    ChunkPos last = {0};
    for (int i = 0; i < parcel->count; i++) wire_piece(&(Wire){.out = &payload}, &parcel->pieces[i], &last);
    message_encode(&(Message){.type = MSG_PIECES, .payload = buffer_span(&payload)}, &parcel->packet);
    buffer_free(&payload);
}

static void parcel_free(Parcel *parcel) {
    for (int i = 0; i < parcel->count; i++) buffer_free(&parcel->bytes[i]);
    buffer_free(&parcel->packet);
}

/* Returns false if there is none. What there is must encode to the piece's bytes. */
static bool take(DecodedLand *land, ChunkCodec *codec, Piece piece) {
    Message message = piece_to_message(&piece);
    DecodedPiece got = decoded_land_take(land, &message);
    if (!got.chunk && !got.sky && !got.far_tile) return false;
    Buffer again = {0};
    if (got.chunk) chunk_encode(codec, got.chunk, &again);
    if (got.sky) sky_encode(codec, got.sky, WHOLE_CHUNK, &again);
    if (got.far_tile) far_encode(got.far_tile, &again);
    REQUIRE(again.size == piece.bytes.size && !memcmp(again.data, piece.bytes.data, again.size));
    REQUIRE(!got.far_tile || chunk_pos_equal(far_key(got.far_tile->pos), piece.pos));
    buffer_free(&again);
    chunk_destroy(got.chunk);
    free(got.sky);
    free(got.far_tile);
    return true;
}

TEST(land_is_decoded_ahead_in_order_up_to_a_limit_and_given_only_for_its_own_bytes) {
    Random random = {21};
    ChunkCodec codec = {0};
    for (int round = 0; round < 6; round++) {
        Parcel parcel = {0};
        while (parcel.count < PIECES_MAX)
            add_piece(&parcel, &random, &codec, (PieceVerb)random_between(&random, PIECE_PASS, 1 + round % 2),
                      (PieceKind)random_between(&random, 0, PIECE_KINDS - 1));
        pack(&parcel);
        DecodedLand *land = decoded_land_create(buffer_span(&parcel.packet));
        REQUIRE(decoded_land_fill(land, &codec) > parcel.packet.size + 10 * sizeof(SkyHeights));
        for (int i = 0, sent = 0; i < parcel.count; i++) {
            Piece piece = parcel.pieces[i], moved = piece, changed = piece;
            if (piece.verb == PIECE_REUSE) continue;
            moved.pos.z++;
            changed.bytes.data = mem_alloc(piece.bytes.size);
            REQUIRE(!take(land, &codec, moved) && !take(land, &codec, changed));
            free((void *)changed.bytes.data);
            REQUIRE(take(land, &codec, piece) == (sent++ < DECODED_PIECES_MAX));
        }
        decoded_land_destroy(land);
        parcel_free(&parcel);
    }
    chunk_codec_free(&codec);
}

TEST(a_broken_piece_and_those_after_it_are_left_to_the_game) {
    Random random = {22};
    ChunkCodec codec = {0};
    for (PieceKind kind = 0; kind < PIECE_KINDS; kind++) {
        Parcel parcel = {0};
        for (int i = 0; i < 3; i++) add_piece(&parcel, &random, &codec, PIECE_KEEP, kind);
        parcel.pieces[1].bytes.size--;
        pack(&parcel);
        DecodedLand *land = decoded_land_create(buffer_span(&parcel.packet));
        decoded_land_fill(land, &codec);
        for (int i = 0; i < 3; i++) REQUIRE(take(land, &codec, parcel.pieces[i]) == (i == 0));
        decoded_land_destroy(land);
        parcel.pieces[1].bytes.size++;
        buffer_truncate(&parcel.packet, 0);
        pack(&parcel);
        /* Wherever the packet is cut, its last piece is not whole. */
        for (size_t size = 1; size < parcel.packet.size; size += 7) {
            land = decoded_land_create((Span){parcel.packet.data, size});
            decoded_land_fill(land, &codec);
            for (int i = 0; i < 2; i++) take(land, &codec, parcel.pieces[i]);
            REQUIRE(!take(land, &codec, parcel.pieces[2]));
            decoded_land_destroy(land);
        }
        parcel_free(&parcel);
    }
    chunk_codec_free(&codec);
}

/* Whether the thread or the game comes first to a packet is up to the machine, so it is sent until the thread
 * has. */
TEST(a_link_decodes_land_before_the_game_asks) {
    Mock mock = mock_open();
    Link *link = mock.client->link;
    Random random = {23};
    ChunkCodec codec = {0};
    Parcel parcel = {0};
    double give_up_at = clock_seconds() + PATIENCE_SECONDS;
    for (PieceKind kind = 0; kind < PIECE_KINDS; kind++) {
        add_piece(&parcel, &random, &codec, PIECE_PASS, kind);
        Message message = piece_to_message(&parcel.pieces[kind]);
        for (bool was_ahead = false; !was_ahead;) {
            REQUIRE(clock_seconds() < give_up_at);
            NetEvent event;
            while (net_poll(mock.host, &event)) continue;
            net_send(mock.peer, &message);
            net_flush(mock.host);
            link_wait(link, 0.1);
            while (link_poll(link, &event))
                was_ahead |= take(link_decoded_land(link), &codec, parcel.pieces[kind]);
        }
    }
    parcel_free(&parcel);
    chunk_codec_free(&codec);
    mock_close(&mock);
}
