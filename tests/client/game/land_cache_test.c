/* A client's cache and a server's shelves, with a real link between them and no game. */
#include "client/game/land_cache.h"

#include "client/game/shelf_files.h"
#include "common/base/file_cache.h"
#include "common/base/random.h"
#include "common/protocol/sky_codec.h"
#include "common/protocol/wire.h"
#include "server/connection/shelves.h"
#include "support/test_client.h"

#include <stdio.h>
#include <sys/stat.h>
#include <utime.h>

enum { PIECE_SIZE = 600, REACH = 128, ROOMY = 64 << 20 };

typedef struct Visit {
    NetHost *host;
    NetPeer *peer;
    Shelves *shelves;
    Link *link;
    LandCache *cache;
    const char *server_name;
    size_t size_limit;
    double skipped_seconds;
    Buffer sent, seen; /* The world channel as it is without a cache, and as the client got it. */
    size_t bytes_in;
    int reports;
    Error refusal; /* By either side. */
} Visit;

static void serve(Visit *visit) {
    for (NetEvent event; net_poll(visit->host, &event);) {
        KeyPair key = test_key(visit->server_name);
        visit->peer = event.peer;
        if (event.kind == NET_OFFERED) REQUIRE_OK(net_proceed(event.peer, &key, &error));
        if (event.kind != NET_RECEIVED) continue;
        Message message;
        REQUIRE_OK(message_decode(event.packet, FROM_CLIENT, event.channel, PHASE_PLAYING, &message, &error));
        visit->reports += message.type == MSG_SHELF;
        REQUIRE_OK(shelves_receive(&visit->shelves, &message, &error));
    }
}

static void update(Visit *visit) {
    serve(visit);
    link_wait(visit->link, 0.001);
    double now = clock_seconds() + visit->skipped_seconds;
    for (NetEvent event; land_cache_poll(visit->cache, &event) || link_poll(visit->link, &event);) {
        Message message;
        if (event.kind == NET_OFFERED) {
            KeyPair key = test_key("Ada");
            visit->cache = land_cache_create((const PublicKey *)event.packet.data, visit->size_limit);
            REQUIRE_OK(link_proceed(visit->link, &key, &error));
        } else if (event.kind == NET_FAILED) {
            error_set(&visit->refusal, "%s", (const char *)event.packet.data);
        } else if (event.kind == NET_RECEIVED && event.packet.data[0] == MSG_PIECES) {
            visit->bytes_in += event.packet.size;
            REQUIRE_OK(
                message_decode(event.packet, FROM_SERVER, event.channel, PHASE_PLAYING, &message, &error) &&
                land_cache_receive(visit->cache, message.payload, now, &error));
        } else if (event.kind == NET_RECEIVED) {
            buffer_append(&visit->seen, event.packet.data, event.packet.size);
        }
    }
    land_cache_update(visit->cache, visit->link, now);
}

#define VISIT_UNTIL(visit, condition)                                                         \
    for (double give_up_at = clock_seconds() + PATIENCE_SECONDS; !(condition); update(visit)) \
    REQUIRE(clock_seconds() < give_up_at)

static Visit arrive(const char *server_name, size_t size_limit) {
    Visit visit = {.server_name = server_name, .size_limit = size_limit};
    Address address;
    REQUIRE_OK(address_resolve("127.0.0.1", 0, &address, &error) &&
               (visit.host = net_listen(address, 1, &error)) &&
               (visit.link = link_open(net_local_address(visit.host), &error)));
    VISIT_UNTIL(&visit, visit.peer && net_handshake_state(visit.peer) == HANDSHAKE_DONE);
    land_cache_announce(visit.cache, visit.link);
    VISIT_UNTIL(&visit, visit.shelves);
    return visit;
}

/* Requires that the client has got just what it would have without a cache. */
static void settle(Visit *visit) {
    shelves_flush(visit->shelves, visit->peer);
    VISIT_UNTIL(visit, visit->seen.size >= visit->sent.size || *visit->refusal.text);
    ck_assert_str_eq(visit->refusal.text, "");
    REQUIRE(visit->seen.size == visit->sent.size &&
            !memcmp(buffer_text(&visit->seen), buffer_text(&visit->sent), visit->sent.size));
}

static void depart(Visit *visit) {
    net_drop(visit->peer);
    link_close(visit->link);
    land_cache_destroy(visit->cache);
    shelves_destroy(visit->shelves);
    net_destroy(visit->host);
    buffer_free(&visit->sent);
    buffer_free(&visit->seen);
}

static void send_message(Visit *visit, Message message) {
    message_encode(&message, &visit->sent);
    shelves_send(visit->shelves, visit->peer, &message);
}

static void send_piece(Visit *visit, PieceKind kind, ChunkPos pos, uint64_t version, size_t size) {
    uint8_t bytes[PIECE_SIZE];
    Random random = {random_at(version * PIECE_KINDS + kind, pos.x, pos.y, pos.z)};
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)random_next(&random);
    send_message(visit, piece_to_message(&(Piece){PIECE_PASS, kind, pos, {bytes, size}}));
}

enum { PATCH_BYTES = 8 * 8 * (8 + 2) * PIECE_SIZE };

/* Sends 8 x 8 columns with their sky heights, and as many far tiles. Returns the bytes that it took. */
static size_t show_patch(Visit *visit, int32_t x, uint64_t version) {
    size_t before = visit->bytes_in;
    Vec3 centre = {{x, 0, 0}};
    shelves_follow(visit->shelves, visit->peer, 0, centre, REACH);
    shelves_follow(visit->shelves, visit->peer, 1, centre, 2 * REACH);
    ChunkBox box = {{{-4, -4, -4}}, {{3, 3, 3}}};
    FOR_BOX (ChunkPos, offset, box) {
        ChunkPos pos = {{x / CHUNK_EDGE + offset.x, offset.y, offset.z}};
        FarPos tile = {x / far_tile_blocks(1) + offset.x, offset.z, 1};
        shelves_flush(visit->shelves, visit->peer);
        VISIT_UNTIL(visit,
                    !shelves_await_chunk(visit->shelves, pos) && !shelves_await_tile(visit->shelves, tile));
        send_piece(visit, PIECE_CHUNK, pos, version, PIECE_SIZE);
        if (pos.y) continue;
        send_piece(visit, PIECE_SKY, pos, version, PIECE_SIZE);
        send_piece(visit, PIECE_FAR_TILE, far_key(tile), version, PIECE_SIZE);
    }
    settle(visit);
    return visit->bytes_in - before;
}

static size_t visit_patch(const char *server_name, int32_t x, uint64_t version) {
    Visit visit = arrive(server_name, ROOMY);
    size_t bytes = show_patch(&visit, x, version);
    depart(&visit);
    return bytes;
}

#define REQUIRE_FETCHED(bytes) ck_assert_uint_gt(bytes, PATCH_BYTES)
#define REQUIRE_REUSED(bytes) ck_assert_uint_lt(bytes, PATCH_BYTES / 40)

static PathList files_of(const char *server_name) {
    KeyPair key = test_key(server_name);
    PathList files = {0};
    Error error;
    folder_list_files(shelf_files_locate(&key.public_key, 0).folder.text, &files, &error);
    return files;
}

TEST(a_first_visit_waits_for_no_answer_and_a_second_reuses_all_that_is_the_same) {
    static const int32_t PLACES[] = {0, -1999998976, 1999998976};
    Visit first = arrive("one", ROOMY);
    REQUIRE_FETCHED(show_patch(&first, 0, 1));
    ck_assert_int_eq(first.reports, 0);
    depart(&first);
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        REQUIRE_FETCHED(visit_patch("one", PLACES[i], 2));
        REQUIRE_REUSED(visit_patch("one", PLACES[i], 2));
    }
}

TEST(land_that_was_left_behind_in_this_visit_is_reused) {
    Visit visit = arrive("one", ROOMY);
    REQUIRE_FETCHED(show_patch(&visit, 0, 1));
    REQUIRE_REUSED(show_patch(&visit, 0, 1));
    REQUIRE_FETCHED(show_patch(&visit, 4096, 1));
    ck_assert_int_eq(visit.reports, 0);
    REQUIRE_REUSED(show_patch(&visit, 0, 1));
    ck_assert_int_gt(visit.reports, 0);
    depart(&visit);
}

TEST(a_server_learns_nothing_of_what_another_has_sent_and_cannot_replace_it) {
    REQUIRE_FETCHED(visit_patch("one", 0, 1));
    Visit other = arrive("two", ROOMY);
    REQUIRE_FETCHED(show_patch(&other, 0, 1));
    REQUIRE_FETCHED(show_patch(&other, 0, 2));
    ck_assert_int_eq(other.reports, 0);
    depart(&other);
    REQUIRE_REUSED(visit_patch("one", 0, 1));
}

static void damage_a_file(Random *random) {
    PathList files = files_of("one");
    if (!files.count) return;
    const char *path = files.items[random_next(random) % files.count].text;
    Buffer file = {0};
    REQUIRE_OK(file_read(path, &file, &error));
    for (int i = 0; i < 8 && file.size; i++) file.data[random_next(random) % file.size] ^= (uint8_t)(1 << i);
    if (random_next(random) % 2) buffer_truncate(&file, random_next(random) % (file.size + 1));
    /* Half of them end up under another shelf's name. */
    if (random_next(random) % 2) path = files.items[random_next(random) % files.count].text;
    REQUIRE_OK(file_write(path, buffer_span(&file), &error));
    buffer_free(&file);
    ARRAY_FREE(files);
}

/* Few places and few versions, so that pieces change back and share slots. Nothing waits for an answer. */
TEST(whatever_moves_changes_or_is_damaged_the_client_gets_what_was_sent_in_order) {
    Random random = {7};
    size_t sent = 0, taken = 0;
    for (int round = 0; round < 6; round++) {
        Visit visit = arrive("one", ROOMY);
        for (int step = 0; step < 3000; step++) {
            uint64_t roll = random_next(&random) % 200;
            ChunkPos pos = {{(int32_t)(random_next(&random) % 6) - 3, random_next(&random) % 8 ? 1 : 33,
                             (int32_t)(random_next(&random) % 2) - 1}};
            if (!step || roll == 0) {
                Vec3 centre = {{random_next(&random) % 4 ? 0 : 2000, 0, 0}};
                for (int level = 0; level < 2; level++)
                    shelves_follow(visit.shelves, visit.peer, level, centre, REACH);
            }
            if (roll == 1) damage_a_file(&random);
            else if (roll < 10) settle(&visit);
            else if (roll < 20) send_message(&visit, (Message){.type = MSG_CHANGE, .change.chunk = pos});
            else if (roll < 25) send_message(&visit, (Message){.type = MSG_SKY, .sky.column = pos});
            else if (roll < 30) send_piece(&visit, PIECE_CHUNK, pos, 0, roll % 2 * 4);
            else {
                PieceKind kind = (PieceKind)(roll % PIECE_KINDS);
                if (kind == PIECE_FAR_TILE) pos.y = 1;
                send_piece(&visit, kind, pos, random_next(&random) % 8 == 0, PIECE_SIZE);
            }
        }
        settle(&visit);
        sent += visit.sent.size;
        taken += visit.bytes_in;
        depart(&visit);
    }
    ck_assert_uint_lt(taken, sent * 3 / 4);
}

TEST(a_cache_that_cannot_be_written_or_read_only_means_fetching_again) {
    test_write(path_of_user_cache("land").text, "a file where the folder should be");
    REQUIRE_FETCHED(visit_patch("one", 0, 1));
    REQUIRE_FETCHED(visit_patch("one", 0, 1));
    REQUIRE(remove(path_of_user_cache("land").text) == 0);
    REQUIRE_FETCHED(visit_patch("one", 0, 1));
    PathList files = files_of("one");
    for (size_t i = 0; i < files.count; i++)
        REQUIRE(remove(files.items[i].text) == 0 && mkfifo(files.items[i].text, 0600) == 0);
    ARRAY_FREE(files);
    REQUIRE_FETCHED(visit_patch("one", 0, 1));
    REQUIRE_REUSED(visit_patch("one", 0, 1));
}

static size_t cost_of(const char *server_name, bool makes_old) {
    PathList files = files_of(server_name);
    size_t cost = 0;
    for (size_t i = 0; i < files.count; i++) {
        struct stat status;
        /* A draft may be renamed meanwhile. */
        if (stat(files.items[i].text, &status) == 0) cost += file_cache_cost((size_t)status.st_size);
        if (makes_old) REQUIRE(utime(files.items[i].text, &(struct utimbuf){1000, 1000}) == 0);
    }
    ARRAY_FREE(files);
    return cost;
}

TEST(the_size_limit_holds_for_all_servers_together_and_what_was_used_last_stays) {
    static const char *const VISITED[] = {"one", "two", "one", "three"};
    const size_t limit = PATCH_BYTES * 5 / 2;
    for (size_t i = 0; i < COUNT_OF(VISITED); i++) {
        if (i == 2) REQUIRE(cost_of("one", true) && cost_of("two", true));
        Visit visit = arrive(VISITED[i], limit);
        show_patch(&visit, 0, 1);
        depart(&visit);
        ck_assert_uint_le(cost_of("one", false) + cost_of("two", false) + cost_of("three", false), limit);
    }
    REQUIRE_REUSED(visit_patch("one", 0, 1));
    REQUIRE_REUSED(visit_patch("three", 0, 1));
    ck_assert_uint_gt(visit_patch("two", 0, 1), PATCH_BYTES / 2);
}

static bool is_saved(size_t count) {
    PathList files = files_of("one");
    size_t saved = 0;
    for (size_t i = 0; i < files.count; i++) saved += !strchr(path_name(files.items[i].text), '.');
    ARRAY_FREE(files);
    return saved == count;
}

TEST(land_is_saved_during_a_visit_so_a_kill_or_a_second_client_finds_it) {
    Visit visit = arrive("one", ROOMY);
    Vec3 centre = {0};
    shelves_follow(visit.shelves, visit.peer, 0, centre, REACH);
    send_piece(&visit, PIECE_CHUNK, (ChunkPos){0}, 1, PIECE_SIZE);
    settle(&visit);
    visit.skipped_seconds = 10;
    VISIT_UNTIL(&visit, is_saved(1));

    Visit second = arrive("one", ROOMY);
    shelves_follow(second.shelves, second.peer, 0, centre, REACH);
    VISIT_UNTIL(&second, !shelves_await_chunk(second.shelves, (ChunkPos){0}));
    send_piece(&second, PIECE_CHUNK, (ChunkPos){0}, 1, PIECE_SIZE);
    settle(&second);
    ck_assert_uint_lt(second.bytes_in, PIECE_SIZE / 2);
    depart(&second);
    depart(&visit);
}

static void send_entries(Visit *visit, const Piece *pieces, size_t count) {
    Buffer payload = {0};
    ChunkPos last = {0};
    for (size_t i = 0; i < count; i++) wire_piece(&(Wire){.out = &payload}, (Piece *)&pieces[i], &last);
    net_send(visit->peer, &(Message){.type = MSG_PIECES, .payload = buffer_span(&payload)});
    buffer_free(&payload);
}

static void require_refusal(Visit *visit, const char *part) {
    VISIT_UNTIL(visit, *visit->refusal.text);
    REQUIRE_CONTAINS(visit->refusal.text, part);
    depart(visit);
}

TEST(a_client_leaves_a_server_that_misuses_its_shelves) {
    static const uint8_t BYTES[CHUNK_ENCODED_MAX];
    const struct {
        Piece pieces[2];
        const char *refusal;
    } cases[] = {
        {{{.verb = SHELF_OPEN}, {.verb = PIECE_REUSE}}, "does not have"},
        {{{.verb = SHELF_OPEN}, {.verb = SHELF_ASK}}, "twice"},
        {{{.verb = SHELF_ASK}, {.verb = SHELF_CLOSE}}, "not open"},
        {{{.verb = PIECE_KEEP}}, "not open"},
        {{{.verb = SHELF_OPEN, .pos.y = SHELF_LEVELS}}, "malformed"},
        {{{.kind = PIECE_FAR_TILE}}, "malformed"},
        {{{.kind = PIECE_SKY, .bytes = {BYTES, SKY_ENCODED_MAX + 1}}}, "too large"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Visit visit = arrive("one", ROOMY);
        send_entries(&visit, cases[i].pieces, 2);
        require_refusal(&visit, cases[i].refusal);
    }
    Visit visit = arrive("one", ROOMY);
    for (int32_t x = 0; x <= SHELVES_OPEN_MAX; x++)
        send_entries(&visit, &(Piece){.verb = SHELF_OPEN, .pos.x = x}, 1);
    require_refusal(&visit, "too many shelves");
}

TEST(a_server_takes_only_the_answers_that_it_has_asked_for) {
    Visit visit = arrive("one", ROOMY);
    shelves_follow(visit.shelves, visit.peer, 0, (Vec3){0}, REACH);
    const struct {
        int32_t x;
        uint32_t slot;
        const char *refusal;
    } cases[] = {{0, 0, "not asked for"},
                 {1000, 0, "not asked for"},
                 {0, shelf_slot_count((ShelfPos){{0, 0, 0}}), "malformed"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer payload = {0};
        ShelfReport report = {{{cases[i].x, 0, 0}}, true, 1, {{cases[i].slot, 1}}};
        wire_shelf_report(&(Wire){.out = &payload}, &report);
        Message message = {.type = MSG_SHELF, .payload = buffer_span(&payload)};
        REQUIRE_ERROR(shelves_receive(&visit.shelves, &message, &error), cases[i].refusal);
        REQUIRE_ERROR(shelves_receive(&(Shelves *){NULL}, &message, &error), cases[i].refusal);
        buffer_free(&payload);
    }
    depart(&visit);
}
