#include "client/game/land_cache.h"

#include "client/game/shelf_files.h"
#include "common/base/jobs.h"
#include "common/protocol/wire.h"
#include "common/world/chunk_map.h"

#include <string.h>

enum {
    /* A shelf fills over some seconds, and is written whole each time. */
    SAVE_AFTER_SECONDS = 3,
    /* The server holds land back until it has an answer. A disk that is slower than this is done without. */
    READ_PATIENCE_SECONDS = 3,
    /* Past these, shelves count as empty or are not saved, whatever the server and the disk do. */
    LOADED_MAX = 128 << 20,
    UNWRITTEN_MAX = 64 << 20,
    CHORES_MAX = 2 * SHELVES_OPEN_MAX,
    /* What waits in an outage reaches the server all at once. */
    BACKLOG_MAX = 32 << 10,
    /* Of a message's size limit, what is not for its piece. */
    MESSAGE_HEADER_MAX = 64,
};

/* Half of what the server allows. */
#define REPORT_RATE_LIMIT ((RateLimit){BYTE_RATE_LIMIT.per_second / 2, BYTE_RATE_LIMIT.burst / 2})

typedef struct Chore Chore;

typedef struct Shelf {
    ShelfPos pos;
    Span *slots;      /* Each owns its bytes. */
    uint64_t *hashes; /* Of the slots as they were read, until they are reported. */
    Chore *reading;
    double asked_at;
    bool is_asked;     /* And not wholly answered. */
    uint32_t reported; /* The slots before this one are. */
    size_t loaded, added;
    double save_at; /* 0 if the disk has all of it. */
} Shelf;

/* Work for the disk. There is one worker, so a shelf is read only after it has been written. */
struct Chore {
    Job job;
    LandCache *cache;
    Shelf *shelf; /* That is waiting for this read, unless it has given up. The worker leaves it alone. */
    Shelf read;
    Stock stock;
    Buffer file;
};

struct LandCache {
    ShelfFiles files; /* The worker's. */
    _Atomic size_t loaded;

    JobPool *pool;
    double now, disk_heard_at;
    Stock stock;
    bool is_announced, owes_stock;
    ChunkMap open;        /* Of Shelf, by ShelfPos. */
    ARRAY(Shelf *) asked; /* Oldest first, as are the next. */
    ARRAY(Shelf *) unsaved;
    size_t added, unwritten;
    RateBucket report_rate;

    Buffer pieces, packet;
    Wire unread; /* Of `pieces`. */
    ChunkPos last;
    Error failure;
};

static Chore *chore_create(LandCache *cache, void (*run)(Job *, int), void (*finish)(Job *)) {
    Chore *chore = mem_alloc(sizeof *chore);
    *chore = (Chore){.job = {.run = run, .finish = finish}, .cache = cache, .stock = cache->stock};
    return chore;
}

static void chore_end(Job *job) {
    Chore *chore = (Chore *)job;
    chore->cache->disk_heard_at = chore->cache->now;
    chore->cache->unwritten -= chore->file.size;
    buffer_free(&chore->file);
    free(chore);
}

static void list_run(Job *job, int worker) {
    (void)worker;
    Chore *chore = (Chore *)job;
    memset(chore->stock.bits, 0, sizeof chore->stock.bits);
    shelf_files_list(&chore->cache->files, &chore->stock);
}

static void list_finish(Job *job) {
    Chore *chore = (Chore *)job;
    chore->cache->stock = chore->stock;
    chore->cache->owes_stock = chore->cache->is_announced;
    chore_end(job);
}

LandCache *land_cache_create(const PublicKey *server, size_t size_limit) {
    LandCache *cache = mem_alloc(sizeof *cache);
    cache->files = shelf_files_locate(server, size_limit);
    cache->pool = job_pool_create(1);
    uint8_t secret[KEY_SIZE];
    secret_generate(secret);
    memcpy(cache->stock.key, secret, sizeof cache->stock.key);
    if (!file_exists(cache->files.folder.text)) return cache;
    job_pool_submit(cache->pool, &chore_create(cache, list_run, list_finish)->job, false);
    /* Until the folder is listed, any shelf may be there. */
    memset(cache->stock.bits, UINT8_MAX, sizeof cache->stock.bits);
    return cache;
}

static void shelf_empty(LandCache *cache, Shelf *shelf) {
    for (uint32_t i = 0; shelf->slots && i < shelf_slot_count(shelf->pos); i++)
        free((void *)shelf->slots[i].data);
    free(shelf->slots);
    free(shelf->hashes);
    cache->loaded -= shelf->loaded;
    cache->added -= shelf->added;
}

static void read_run(Job *job, int worker) {
    (void)worker;
    Chore *chore = (Chore *)job;
    LandCache *cache = chore->cache;
    Shelf *read = &chore->read;
    uint32_t count = shelf_slot_count(read->pos);
    read->slots = mem_alloc(count * sizeof *read->slots);
    read->hashes = mem_alloc(count * sizeof *read->hashes);
    if (cache->loaded < LOADED_MAX) read->loaded = shelf_files_read(&cache->files, read->pos, read->slots);
    cache->loaded += read->loaded;
    for (uint32_t i = 0; i < count; i++)
        if (read->slots[i].size) read->hashes[i] = piece_hash(&chore->stock, read->slots[i]);
}

static void read_finish(Job *job) {
    Chore *chore = (Chore *)job;
    if (chore->shelf) {
        shelf_empty(chore->cache, chore->shelf);
        *chore->shelf = chore->read;
    } else {
        shelf_empty(chore->cache, &chore->read);
    }
    chore_end(job);
}

static void stop_reading(Shelf *shelf) {
    if (shelf->reading) shelf->reading->shelf = NULL;
    shelf->reading = NULL;
}

static void write_run(Job *job, int worker) {
    (void)worker;
    Chore *chore = (Chore *)job;
    shelf_files_write(&chore->cache->files, chore->read.pos, buffer_span(&chore->file));
}

static void save(LandCache *cache, Shelf *shelf) {
    if (!shelf->save_at) return;
    shelf->save_at = 0;
    size_t index = 0;
    while (cache->unsaved.items[index] != shelf) index++;
    ARRAY_REMOVE(cache->unsaved, index, 1);
    if (cache->unwritten > UNWRITTEN_MAX || job_pool_pending(cache->pool) >= CHORES_MAX) return;
    Chore *chore = chore_create(cache, write_run, chore_end);
    chore->read.pos = shelf->pos;
    shelf_files_encode(shelf->pos, shelf->slots, &chore->file);
    cache->unwritten += chore->file.size;
    job_pool_submit(cache->pool, &chore->job, false);
}

static void shelf_close(LandCache *cache, Shelf *shelf) {
    stop_reading(shelf);
    save(cache, shelf);
    shelf_empty(cache, shelf);
    free(shelf);
}

void land_cache_destroy(LandCache *cache) {
    if (!cache) return;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&cache->open, &cursor));) shelf_close(cache, slot->value);
    job_pool_destroy(cache->pool);
    chunk_map_free(&cache->open);
    ARRAY_FREE(cache->asked);
    ARRAY_FREE(cache->unsaved);
    buffer_free(&cache->pieces);
    buffer_free(&cache->packet);
    free(cache);
}

static void send_payload(LandCache *cache, Link *link, MessageType type, Buffer *payload) {
    link_send(link, &(Message){.type = type, .payload = buffer_span(payload)});
    cache->report_rate.used += (double)payload->size;
    buffer_free(payload);
}

void land_cache_announce(LandCache *cache, Link *link) {
    if (!cache) return;
    job_pool_collect(cache->pool);
    Buffer payload = {0};
    wire_stock(&(Wire){.out = &payload}, &cache->stock);
    send_payload(cache, link, MSG_STOCK, &payload);
    cache->is_announced = true;
    cache->owes_stock = false;
}

/* Sends the next part of the oldest answer. */
static void report(LandCache *cache, Link *link) {
    Shelf *shelf = cache->asked.items[0];
    ShelfReport part = {.pos = shelf->pos};
    uint32_t count = shelf->hashes ? shelf_slot_count(shelf->pos) : 0;
    for (; shelf->reported < count && part.count < SHELF_HASHES_MAX; shelf->reported++) {
        if (!shelf->hashes[shelf->reported]) continue;
        part.pieces[part.count].slot = shelf->reported;
        part.pieces[part.count++].hash = shelf->hashes[shelf->reported];
    }
    part.is_last = shelf->reported == count;
    Buffer payload = {0};
    wire_shelf_report(&(Wire){.out = &payload}, &part);
    send_payload(cache, link, MSG_SHELF, &payload);
    if (!part.is_last) return;
    shelf->is_asked = false;
    free(shelf->hashes);
    shelf->hashes = NULL;
    ARRAY_REMOVE(cache->asked, 0, 1);
}

static bool has_room(LandCache *cache, Link *link) {
    return rate_allows(&cache->report_rate, REPORT_RATE_LIMIT, DATAGRAM_LIMIT, cache->now) &&
           link_has_room(link) && link_stats(link).backlog < BACKLOG_MAX;
}

void land_cache_update(LandCache *cache, Link *link, double now) {
    if (!cache) return;
    cache->now = now;
    job_pool_collect(cache->pool);
    if (cache->owes_stock) land_cache_announce(cache, link);
    while (cache->asked.count) {
        Shelf *oldest = cache->asked.items[0];
        if (now - MAX(oldest->asked_at, cache->disk_heard_at) > READ_PATIENCE_SECONDS) stop_reading(oldest);
        if (oldest->reading || !has_room(cache, link)) break;
        report(cache, link);
    }
    if (cache->unsaved.count && now >= cache->unsaved.items[0]->save_at) save(cache, cache->unsaved.items[0]);
}

bool land_cache_receive(LandCache *cache, Span payload, double now, Error *error) {
    if (!cache || !cache->is_announced) return FAIL(error, "Pieces, although this client keeps no land");
    cache->now = now;
    buffer_truncate(&cache->pieces, 0);
    buffer_append(&cache->pieces, payload.data, payload.size);
    cache->unread = (Wire){.in = {.rest = buffer_span(&cache->pieces)}};
    cache->last = (ChunkPos){0};
    return true;
}

static bool open_shelf(LandCache *cache, ShelfPos pos, bool is_asked, Error *error) {
    if (chunk_map_get(&cache->open, pos)) return FAIL(error, "opened a shelf twice");
    if (cache->open.count == SHELVES_OPEN_MAX) return FAIL(error, "opened too many shelves");
    Shelf *shelf = mem_alloc(sizeof *shelf);
    *shelf = (Shelf){pos, mem_alloc(shelf_slot_count(pos) * sizeof(Span)), .is_asked = is_asked};
    chunk_map_put(&cache->open, pos, shelf);
    if (!is_asked) return true;
    ARRAY_PUSH(cache->asked, shelf);
    if (job_pool_pending(cache->pool) >= CHORES_MAX) return true;
    Chore *chore = shelf->reading = chore_create(cache, read_run, read_finish);
    shelf->asked_at = cache->now;
    chore->shelf = shelf;
    chore->read = (Shelf){.pos = pos, .is_asked = true};
    job_pool_submit(cache->pool, &chore->job, false);
    return true;
}

static bool keep(LandCache *cache, Shelf *shelf, Span *slot, Span bytes, Error *error) {
    if (cache->added + bytes.size > SHELVES_ADDED_MAX) return FAIL(error, "put too much on its shelves");
    cache->added += bytes.size;
    shelf->added += bytes.size;
    free((void *)slot->data);
    *slot = (Span){mem_duplicate(bytes.data, bytes.size), bytes.size};
    if (shelf->save_at) return true;
    shelf->save_at = cache->now + SAVE_AFTER_SECONDS;
    ARRAY_PUSH(cache->unsaved, shelf);
    return true;
}

/* A piece to reuse gets its bytes. */
static bool obey(LandCache *cache, Piece *piece, Error *error) {
    if (piece->verb == PIECE_PASS) return true;
    if (piece->verb == SHELF_OPEN || piece->verb == SHELF_ASK)
        return open_shelf(cache, piece->pos, piece->verb == SHELF_ASK, error);
    uint32_t slot = 0;
    ShelfPos pos = piece->verb == SHELF_CLOSE ? piece->pos : shelf_of(piece->kind, piece->pos, &slot);
    Shelf *shelf = chunk_map_get(&cache->open, pos);
    if (!shelf || shelf->is_asked) return FAIL(error, "used a shelf that is not open");
    if (piece->verb == PIECE_KEEP) return keep(cache, shelf, &shelf->slots[slot], piece->bytes, error);
    if (piece->verb == SHELF_CLOSE) {
        shelf_close(cache, chunk_map_remove(&cache->open, pos));
        return true;
    }
    piece->bytes = shelf->slots[slot];
    return piece->bytes.size || FAIL(error, "named land that this client does not have");
}

/* Leaves in `packet` what the server would have sent for it, if anything. */
static bool unpack_entry(LandCache *cache, Error *error) {
    Piece piece = {0};
    wire_piece(&cache->unread, &piece, &cache->last);
    if (cache->unread.in.failed) return FAIL(error, "sent malformed Pieces");
    if (!obey(cache, &piece, error)) return false;
    if (piece.verb >= SHELF_OPEN) return true;
    Message message = piece_to_message(&piece);
    if (piece.bytes.size + MESSAGE_HEADER_MAX > message_rule(message.type)->size_limit)
        return FAIL(error, "sent a piece of land that is too large");
    message_encode(&message, &cache->packet);
    return true;
}

bool land_cache_poll(LandCache *cache, NetEvent *event) {
    if (!cache) return false;
    buffer_truncate(&cache->packet, 0);
    while (cache->unread.in.rest.size && !cache->packet.size) {
        Error error;
        if (unpack_entry(cache, &error)) continue;
        cache->unread = (Wire){0};
        error_set(&cache->failure, "the server %s", error.text);
        *event =
            (NetEvent){.kind = NET_FAILED,
                       .packet = {(const uint8_t *)cache->failure.text, strlen(cache->failure.text) + 1}};
        return true;
    }
    *event =
        (NetEvent){.kind = NET_RECEIVED, .channel = CHANNEL_WORLD, .packet = buffer_span(&cache->packet)};
    return cache->packet.size > 0;
}
