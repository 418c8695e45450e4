/* Every decoder of bytes on its own, where it is quick. What decodes must encode, and then decode the same.
 */
#include "common/net/screen.h"
#include "common/protocol/asset_check.h"
#include "common/protocol/block_list.h"
#include "common/protocol/catalog_list.h"
#include "common/protocol/creature_list.h"
#include "common/protocol/entity_list.h"
#include "common/protocol/far_codec.h"
#include "common/protocol/land_notice.h"
#include "common/protocol/sky_codec.h"
#include "fuzz/rig/fuzz.h"
#include "fuzz/rig/plain.h"
#include "fuzz/rig/play.h"
#include "fuzz/rig/samples.h"
#include "server/game/entities/entities.h"
#include "server/game/mod_data.h"
#include "server/game/payload_check.h"
#include "server/mods/png_alpha.h"
#include "server/mods/runtime_values.h"
#include "server/storage/old_changes.h"
#include "server/worldgen/land_shapes.h"

#include <lauxlib.h>
#include <zlib.h>

typedef enum Kind {
    PLAIN_MESSAGE,
    PACKET,
    DATAGRAM,
    CHARACTER,
    ENTITIES,
    CONTAINER,
    OLD_CHANGES,
    LAND_SHAPES,
    BLOCK_RECORD,
    LUA_VALUE,
    ASSET,
    PLAIN_PNG,
    KIND_COUNT
} Kind;

/* Decodes, and appends what that encodes to. */
typedef bool Recoder(Span bytes, Buffer *out);

static ChunkCodec codec;
static Error ignored;

static void check_round_trip(Recoder *recode, Span bytes) {
    Buffer first = {0}, second = {0};
    if (recode(bytes, &first))
        REQUIRE(recode(buffer_span(&first), &second) &&
                spans_equal(buffer_span(&first), buffer_span(&second)));
    buffer_free(&first);
    buffer_free(&second);
}

static bool decode_message(Span packet, Message *message) {
    for (Sender sender = FROM_CLIENT; sender <= FROM_SERVER; sender++)
        if (message_decode(packet, sender, plain_channel(packet), PHASE_GREETING | PHASE_PLAYING, message,
                           &ignored))
            return true;
    return false;
}

static bool recode_message(Span packet, Buffer *out) {
    Message message;
    if (!decode_message(packet, &message)) return false;
    message_encode(&message, out);
    return true;
}

static bool recode_blocks(Span bytes, Buffer *out) {
    Registry *registry = registry_create();
    bool ok = block_list_decode(bytes, registry, &ignored) && registry->blocks.count <= BLOCK_LIST_TYPES;
    if (ok) block_list_encode(registry->blocks.items + 1, registry->blocks.count - 1, out);
    registry_destroy(registry);
    return ok;
}

static bool recode_catalog(Span bytes, Buffer *out) {
    Catalog catalog = catalog_empty();
    CatalogParts parts = {0};
    if (catalog_list_decode(bytes, &catalog, &ignored)) catalog_list_encode(&catalog, &parts);
    bool ok = parts.count == 1;
    if (ok) buffer_append(out, parts.items[0].data, parts.items[0].size);
    for (size_t i = 0; i < parts.count; i++) buffer_free(&parts.items[i]);
    ARRAY_FREE(parts);
    catalog_free(&catalog);
    return ok;
}

static bool recode_creature(Span bytes, Buffer *out) {
    Registry *registry = registry_create();
    bool ok = creature_list_decode(bytes, registry, &ignored);
    if (ok) creature_list_encode(&registry->creatures.items[0], out);
    registry_destroy(registry);
    return ok;
}

static bool recode_assets(Span bytes, Buffer *out) {
    AssetList list = {0};
    bool ok = asset_list_decode(bytes, &list, &ignored) && list.count <= ASSET_LIST_ENTRIES;
    for (size_t i = 0; i < list.count; i++) REQUIRE(!strchr(list.items[i].name, '/'));
    if (ok) asset_list_encode(list.items, list.count, out);
    asset_list_free(&list);
    return ok;
}

static bool recode_sightings(Span bytes, Buffer *out) {
    Wire in = {.in = {.rest = bytes}};
    EntityListHeading heading = {0};
    wire_entity_heading(&in, &heading);
    if (!in.in.failed) wire_entity_heading(&(Wire){.out = out}, &heading);
    while (in.in.rest.size && !in.in.failed) {
        Sighting sighting = {0};
        wire_sighting(&in, &sighting, heading.origin);
        if (!in.in.failed) wire_sighting(&(Wire){.out = out}, &sighting, heading.origin);
    }
    return !in.in.failed;
}

static bool recode_chunk(Span bytes, Buffer *out) {
    chunk_encoded_has(bytes, stage_registry(), block_is_opaque);
    Chunk *chunk = chunk_decode(&codec, bytes, &ignored);
    if (!chunk) return false;
    static Cell cells[CHUNK_CELLS];
    chunk_unpack(chunk, cells);
    chunk_encode(&codec, chunk, out);
    REQUIRE(out->size <= CHUNK_ENCODED_MAX);
    chunk_destroy(chunk);
    return true;
}

static bool recode_far_tile(Span bytes, Buffer *out) {
    FarTile *tile = far_decode((FarPos){.level = FAR_LEVEL_MAX}, bytes);
    bool ok = tile;
    if (ok) far_encode(tile, out);
    free(tile);
    return ok;
}

static bool recode_land_notice(Span bytes, Buffer *out) {
    LandNotice notice;
    if (!land_notice_decode(bytes, &notice)) return false;
    land_notice_encode(&notice, out);
    return true;
}

static void check_sky(const SkyMessage *sky) {
    SkyHeights first = {0}, second = {0};
    if (!sky_decode(&codec, sky->encoded, sky->area, &first)) return;
    Buffer bytes = {0};
    sky_encode(&codec, &first, sky->area, &bytes);
    REQUIRE(sky_decode(&codec, buffer_span(&bytes), sky->area, &second) &&
            !memcmp(&first, &second, sizeof first));
    buffer_free(&bytes);
}

static void check_packet(Span packet) {
    static Recoder *const OF_PAYLOAD[MSG_TYPE_END] = {
        [MSG_BLOCK_TYPES] = recode_blocks,     [MSG_CATALOG] = recode_catalog,
        [MSG_CREATURE_TYPE] = recode_creature, [MSG_ASSET_LIST] = recode_assets,
        [MSG_LAND] = recode_land_notice,       [MSG_ENTITIES] = recode_sightings};
    check_round_trip(recode_message, packet);
    Message message;
    if (!decode_message(packet, &message)) return;
    if (OF_PAYLOAD[message.type]) check_round_trip(OF_PAYLOAD[message.type], message.payload);
    if (message.type == MSG_CHUNK) check_round_trip(recode_chunk, message.chunk.encoded);
    if (message.type == MSG_FAR_TILE) check_round_trip(recode_far_tile, message.far_tile.encoded);
    if (message.type == MSG_SKY) check_sky(&message.sky);
    if (message.type == MSG_SAY) REQUIRE(fuzz_is_clean(message.say.text));
}

static bool recode_query(Span bytes, Buffer *out) {
    Query query = {0};
    ServerCard card = {0};
    if (query_decode(bytes, &query)) query_encode(query, out);
    else if (query_decode_answer(bytes, &query.token, &card)) query_encode_answer(query.token, &card, out);
    REQUIRE(fuzz_is_clean(card.name));
    return out->size > 0;
}

static void check_datagram(Span bytes) {
    check_round_trip(recode_query, bytes);
    REQUIRE(screen_peer(bytes) <= SCREEN_NO_PEER);
    REQUIRE(!screen_passes(bytes, HANDSHAKE_PACKET_MAX) || screen_passes(bytes, CHUNK_ENCODED_MAX));
}

static bool recode_character(Span bytes, Buffer *out) {
    Catalog catalog = catalog_empty();
    Character character;
    bool ok = character_decode(bytes, &catalog, false, &character);
    if (ok) character_encode(&character, &catalog, out);
    catalog_free(&catalog);
    return ok;
}

static void check_entities(Span bytes) {
    Catalog catalog = catalog_empty();
    REQUIRE(drops_count_stored(&catalog, bytes, 1) <= drops_count_stored(&catalog, bytes, ITEM_NONE));
    payload_check(PAYLOAD_ENTITIES, bytes, &catalog);
    catalog_free(&catalog);
}

static void check_container(Span bytes) {
    Catalog catalog = catalog_empty();
    bool is_chest = payload_check(BLOCK_DATA_CHEST, bytes, &catalog);
    /* The others start as a chest does. */
    for (int kind = BLOCK_DATA_FURNACE; kind <= BLOCK_DATA_GRAVE; kind++)
        REQUIRE(!payload_check(kind, bytes, &catalog) || is_chest);
    catalog_free(&catalog);
}

static bool recode_old_changes(Span bytes, Buffer *out) {
    ChunkRecord record = {0}, again = {0};
    Journal journal = {0};
    buffer_append(&record.encoded, bytes.data, bytes.size);
    bool ok = old_changes_expand(&record, &journal);
    if (ok) old_changes_absorb(&again, journal.items, journal.count);
    *out = again.encoded;
    buffer_free(&record.encoded);
    journal_free(&journal);
    return ok;
}

static void check_old_changes(Span bytes) { check_round_trip(recode_old_changes, bytes); }

static bool recode_land_shapes(Span bytes, Buffer *out) {
    LandShapes shapes;
    if (!land_shapes_decode(bytes, &shapes)) return false;
    land_shapes_encode(&shapes, out);
    land_shapes_move_on(&shapes, &(Recipe){0}, &(ChunkPos){0}, 1);
    Buffer moved = {0};
    land_shapes_encode(&shapes, &moved);
    REQUIRE(payload_check(PAYLOAD_LAND_SHAPES, buffer_span(&moved), NULL));
    buffer_free(&moved);
    land_shapes_free(&shapes);
    return true;
}

static void check_land_shapes(Span bytes) { check_round_trip(recode_land_shapes, bytes); }

/* The order of a table's keys may change on the way, so only the sizes are compared. */
static void check_value(Span bytes) {
    lua_State *lua = luaL_newstate();
    Buffer first = {0}, second = {0};
    value_push(lua, bytes);
    REQUIRE(lua_gettop(lua) == 1);
    if (!lua_isnil(lua, 1) && value_encode(lua, 1, MOD_VALUE_MAX, &first, &ignored)) {
        value_push(lua, buffer_span(&first));
        REQUIRE_OK(value_encode(lua, 2, MOD_VALUE_MAX, &second, &error));
        REQUIRE(first.size == second.size && first.size <= bytes.size);
        REQUIRE(payload_check(PAYLOAD_MOD_VALUE, buffer_span(&first), NULL));
    }
    buffer_free(&first);
    buffer_free(&second);
    lua_close(lua);
}

static void check_block_record(Span bytes) {
    block_record_due_ms(bytes);
    payload_check(BLOCK_DATA_MODS, bytes, NULL);
    Reader values = block_record_values(bytes);
    for (BlockValue value; block_record_next(&values, &value);) check_value(value.bytes);
}

static void check_asset(Span bytes) {
    uint64_t pixels = 0;
    bool is_texture = asset_check_texture(bytes, &pixels, &ignored);
    REQUIRE(is_texture == (pixels > 0) && pixels <= TEXTURE_PIXELS_MAX);
    REQUIRE(png_alpha(bytes) == ALPHA_SOLID || is_texture);
    REQUIRE(!asset_check_sound(bytes, &ignored) || !is_texture);
}

static void put_png_chunk(Buffer *png, const char *tag, Span body) {
    buffer_put(png, __builtin_bswap32((uint32_t)body.size), 4);
    size_t start = png->size;
    buffer_append(png, tag, 4);
    buffer_append(png, body.data, body.size);
    buffer_put(png, __builtin_bswap32((uint32_t)crc32(0, png->data + start, (uInt)(png->size - start))), 4);
}

/* It is a byte each for the width, the height, the depth, the colour type, the interlacing and the size of
 * tRNS; then that, and the rows before compression. */
static void check_plain_png(Span plain) {
    Reader reader = {.rest = plain};
    Buffer header = {0}, png = {0};
    for (int i = 0; i < 2; i++) buffer_put(&header, reader_get(&reader, 1) << 24, 4);
    buffer_put(&header, reader_get(&reader, 2), 4);
    buffer_put(&header, reader_get(&reader, 1), 1);
    buffer_append(&png, "\x89PNG\r\n\x1a\n", 8);
    put_png_chunk(&png, "IHDR", buffer_span(&header));
    put_png_chunk(&png, "tRNS", reader_take(&reader, reader_get(&reader, 1)));
    uLongf size = compressBound(reader.rest.size);
    uint8_t *packed = mem_alloc(size);
    compress2(packed, &size, reader.rest.data, reader.rest.size, Z_NO_COMPRESSION);
    put_png_chunk(&png, "IDAT", (Span){packed, size});
    put_png_chunk(&png, "IEND", (Span){0});
    check_asset(buffer_span(&png));
    free(packed);
    buffer_free(&header);
    buffer_free(&png);
}

static void check_plain_message(Span plain) {
    Buffer packet = {0};
    plain_to_packet(plain, &packet);
    check_packet(buffer_span(&packet));
    buffer_free(&packet);
}

static void check_character(Span bytes) { check_round_trip(recode_character, bytes); }

static void run(const FuzzStep *step, size_t count) {
    static void (*const CHECKS[KIND_COUNT])(Span) = {[PLAIN_MESSAGE] = check_plain_message,
                                                     [PACKET] = check_packet,
                                                     [DATAGRAM] = check_datagram,
                                                     [CHARACTER] = check_character,
                                                     [ENTITIES] = check_entities,
                                                     [CONTAINER] = check_container,
                                                     [OLD_CHANGES] = check_old_changes,
                                                     [LAND_SHAPES] = check_land_shapes,
                                                     [BLOCK_RECORD] = check_block_record,
                                                     [LUA_VALUE] = check_value,
                                                     [ASSET] = check_asset,
                                                     [PLAIN_PNG] = check_plain_png};
    (void)count;
    CHECKS[step->kind](step->bytes);
}

/* Frees the bytes. */
static void seed(Kind kind, Buffer *bytes) {
    fuzz_seed(kind, buffer_span(bytes));
    buffer_free(bytes);
}

static void seed_land_shapes(void) {
    LandShapes shapes = {0};
    for (int relief = 0; relief < RELIEF_COUNT; relief++) {
        Biome biome = {.zone = {{0, 50}, {0, 100}, {-9, 9}}, .relief = (Relief)relief};
        const ChunkPos explored[] = {{{-relief, 0, 1}}, {{-relief, 0, 2}}, {{0, 0, -relief}}};
        land_shapes_move_on(&shapes, &(Recipe){.biomes = {&biome, 1, 1}}, explored, COUNT_OF(explored));
    }
    Buffer bytes = {0};
    land_shapes_encode(&shapes, &bytes);
    seed(LAND_SHAPES, &bytes);
    land_shapes_free(&shapes);
}

static void seed_messages(void) {
    Buffer bytes = {0};
    const Samples *samples = samples_of_a_server();
    for (size_t i = 0; i < samples->count; i++) {
        fuzz_seed(PLAIN_MESSAGE, buffer_span(&samples->items[i]));
        plain_to_packet(buffer_span(&samples->items[i]), &bytes);
        seed(PACKET, &bytes);
    }
    Play play = play_of_a_player();
    ARRAY_PUSH(play, (Message){.type = MSG_HELLO, .hello.name = "Ada"});
    ARRAY_PUSH(play, (Message){.type = MSG_FETCH, .fetch = {1, 0, 1, {5}}});
    ARRAY_PUSH(play, (Message){.type = MSG_READY});
    for (size_t i = 0; i < play.count; i++) {
        if (!play.items[i].type) continue;
        message_encode(&play.items[i], &bytes);
        seed(PACKET, &bytes);
    }
    ARRAY_FREE(play);
}

static void seed_datagrams(void) {
    /* ENet's header, then a ping, a reliable packet, an unreliable one and a fragment. */
    static const char OF_ENET[] = "\x80\x01\0\0"
                                  "\x85\xff\0\1"
                                  "\x86\0\0\1\0\2hi"
                                  "\x07\2\0\0\0\1\0\2hi"
                                  "\x88\1\0\1\0\1\0\2\0\0\0\2\0\0\0\0\0\0\x08\0\0\0\0\0hi";
    Span datagram = {(const uint8_t *)OF_ENET, sizeof OF_ENET - 1};
    REQUIRE(screen_passes(datagram, CHUNK_ENCODED_MAX));
    fuzz_seed(DATAGRAM, datagram);
    Buffer bytes = {0};
    query_encode((Query){true, 7}, &bytes);
    seed(DATAGRAM, &bytes);
    query_encode_answer(7, &(ServerCard){1, PROTOCOL_VERSION, DEFAULT_PORT, 2, 100, "A server"}, &bytes);
    seed(DATAGRAM, &bytes);
}

static void seed_records(void) {
    stage_restore();
    Stage *stage = stage_open();
    Game *game = stage->game;
    Buffer bytes = {0};
    character_encode(&game_player(game, stage_visit(stage, ADA)->id)->character, game->catalog, &bytes);
    seed(CHARACTER, &bytes);
    ChunkBox around = box_chunks(box_around((BlockPos){0}, 1));
    FOR_BOX (ChunkPos, pos, around) fuzz_seed(ENTITIES, world_entities(game->world, pos));
    const BlockDataList *data = world_block_data(game->world, (ChunkPos){0});
    for (size_t i = 0; i < data->count; i++) fuzz_seed(CONTAINER, buffer_span(&data->items[i].bytes));
    ChunkRecord folded = {0};
    old_changes_absorb(
        &folded, (JournalEntry[]){{.change = {.box.max = {{3, 2, 1}}, .cell = 2}}, {.change.cell = 1}}, 2);
    seed(OLD_CHANGES, &folded.encoded);
    Span record = block_record_of(game, STAGE_BOX);
    fuzz_seed(BLOCK_RECORD, record);
    BlockValue value;
    Reader values = block_record_values(record);
    REQUIRE(block_record_next(&values, &value));
    fuzz_seed(LUA_VALUE, value.bytes);
    stage_close(stage);
}

static void seed_assets(void) {
    static const char *const FILES[] = {"textures/glass.png", "sounds/click_1.wav", "tests/data/tone.ogg"};
    Buffer bytes = {0};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        REQUIRE_OK(file_read(path_of_asset(FILES[i]).text, &bytes, &error));
        seed(ASSET, &bytes);
    }
    for (uint8_t form = 0; form < 16; form++) {
        uint8_t colour_type = (uint8_t[]){0, 2, 3, 6}[form % 4], depth = form & 4               ? 8
                                                                         : colour_type % 6 == 2 ? 16
                                                                                                : 2;
        buffer_append(&bytes, (uint8_t[]){3, 3, depth, colour_type, form / 8, 6, 0, 1, 0, 1, 0, 1}, 12);
        for (int i = 0; i < 40; i++) buffer_put(&bytes, (uint64_t)i % 5, 1);
        seed(PLAIN_PNG, &bytes);
    }
    fuzz_words("IHDR IDAT IEND tRNS RIFF WAVE data OggS vorbis");
}

static void prepare(void) {
    stage_prepare();
    seed_messages();
    seed_land_shapes();
    seed_datagrams();
    seed_records();
    seed_assets();
}

const FuzzTarget FUZZ_TARGET = {KIND_COUNT, 1, prepare, run};
