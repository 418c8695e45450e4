#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/thread.h"
#include "common/base/world_files.h"
#include "server/storage/sqlite_journal.h"
#include "server/storage/sqlite_mod_data.h"
#include "server/storage/sqlite_players.h"
#include "server/storage/sqlite_schema.h"
#include "server/storage/store.h"

/* Rows of history. A commit forgets few, because players wait for it. */
enum { FORGOTTEN_LEAST = 32, FORGOTTEN_MOST = 512, FORGOTTEN_PER_PASS = 65536 };

typedef struct SqliteStore {
    Store interface;
    int lock;
    SqlLink writer;
    bool reported_damage;
    Monitor *read_monitor; /* Guards the reader, which never waits for a commit. */
    SqlLink reader;
} SqliteStore;

static SqlLink *begin_read(Store *interface) {
    SqliteStore *store = (SqliteStore *)interface;
    monitor_enter(store->read_monitor);
    SQL_RUN(&store->reader, "BEGIN", "");
    return &store->reader;
}

static bool end_read(Store *interface, Error *error) {
    SqliteStore *store = (SqliteStore *)interface;
    bool ok = sql_end(&store->reader, error);
    monitor_leave(store->read_monitor);
    return ok;
}

static void read_header(SqlLink *link, StoreSummary *summary) {
    sqlite3_stmt *row = sql_query(
        link,
        "SELECT seed, generator, generator_version, last_batch, spawn_x, spawn_y, spawn_z, days FROM world",
        "");
    summary->has_header = sql_row(link, row);
    if (!summary->has_header) return;
    WorldHeader *header = &summary->header;
    header->seed = sqlite3_column_int64(row, 0);
    sql_text(row, 1, header->generator, sizeof header->generator);
    header->generator_version = sqlite3_column_int(row, 2);
    summary->last_batch_id = sqlite3_column_int64(row, 3);
    for (int a = 0; a < 3; a++) header->spawn.axis[a] = sqlite3_column_int(row, 4 + a);
    if (!block_in_world(header->spawn)) sql_fail(link, "the spawn point is damaged" REPAIR_ADVICE);
    double days = sqlite3_column_double(row, 7);
    if (days >= 0 && days <= DAYS_MAX) summary->days = days;
}

static void read_block_names(SqlLink *link, StoreSummary *summary) {
    for (sqlite3_stmt *row = sql_query(link, "SELECT id, name FROM blocks ORDER BY id", "");
         sql_row(link, row);) {
        BlockName entry = {.cell = (Cell)sqlite3_column_int(row, 0)};
        sql_text(row, 1, entry.name, sizeof entry.name);
        ARRAY_PUSH(summary->block_names, entry);
        if (entry.cell != summary->block_names.count)
            sql_fail(link, "the table of block names has a gap" REPAIR_ADVICE);
    }
}

static void read_restless(SqlLink *link, StoreSummary *summary) {
    sqlite3_stmt *row =
        sql_query(link, "SELECT x, y, z FROM restless_chunks WHERE max(abs(x), abs(y), abs(z)) <= ?", "i",
                  WORLD_LIMIT / CHUNK_EDGE);
    while (sql_row(link, row)) ARRAY_PUSH(summary->restless, schema_chunk_pos(row, 0));
}

static bool read_summary(Store *store, StoreSummary *summary, Error *error) {
    *summary = (StoreSummary){.days = DAYS_AT_START};
    SqlLink *link = begin_read(store);
    read_header(link, summary);
    read_block_names(link, summary);
    sqlite_players_read(link, summary);
    sqlite_mod_data_read(link, summary);
    read_restless(link, summary);
    summary->last_journal_id = sql_integer(link, "SELECT max(id) FROM journal");
    return end_read(store, error);
}

/* A record that lies on a damaged page is lost with it, but the journal lies elsewhere. */
static bool forgive_corruption(SqlLink *link) {
    if (!link->failed || !link->corrupt) return false;
    Error ignored;
    sql_end(link, &ignored);
    SQL_RUN(link, "BEGIN", "");
    return true;
}

/* The caller frees the bytes, also when this finds them damaged. */
static bool read_data_row(sqlite3_stmt *row, ChunkPos pos, BlockData *data) {
    *data = (BlockData){.block = chunk_block(pos, cell_local(sqlite3_column_int(row, 0))),
                        .kind = (BlockDataKind)sqlite3_column_int(row, 1)};
    sql_copy(row, 3, &data->bytes);
    return schema_data_checksum(data) == sqlite3_column_int64(row, 2);
}

static void read_block_data(SqlLink *link, StoredChunk *chunk) {
    ChunkPos pos = chunk->record.pos;
    sqlite3_stmt *row = sql_query(
        link,
        "SELECT place, kind, checksum, data FROM block_data WHERE x = ?1 AND y = ?2 AND z = ?3 UNION ALL "
        "SELECT place, kind, checksum, data FROM mod_block_data WHERE x = ?1 AND y = ?2 AND z = ?3",
        "iii", pos.x, pos.y, pos.z);
    while (sql_row(link, row)) {
        BlockData data;
        if (read_data_row(row, pos, &data)) {
            ARRAY_PUSH(chunk->block_data, data);
        } else {
            buffer_free(&data.bytes);
            chunk->damaged_data++;
        }
    }
}

/* Likewise. An absent row has no bytes, and is not damaged. */
static bool read_entity_row(SqlLink *link, EntityRecord *record) {
    sqlite3_stmt *row = sql_query(link, "SELECT checksum, data FROM entities WHERE x = ? AND y = ? AND z = ?",
                                  "iii", record->pos.x, record->pos.y, record->pos.z);
    if (!sql_row(link, row)) return true;
    sql_copy(row, 1, &record->bytes);
    return schema_entities_checksum(record) == sqlite3_column_int64(row, 0);
}

static void read_entities(SqlLink *link, StoredChunk *chunk) {
    EntityRecord record = {.pos = chunk->record.pos};
    chunk->damaged_entities = !read_entity_row(link, &record);
    if (chunk->damaged_entities) buffer_free(&record.bytes);
    chunk->entities = record.bytes;
}

static bool read_chunk(Store *store, ChunkPos pos, JournalPart part, StoredChunk *chunk, Error *error) {
    *chunk = (StoredChunk){.record.pos = pos};
    SqlLink *link = begin_read(store);
    sqlite3_stmt *row =
        sql_query(link, "SELECT journal_id, checksum, data FROM chunks WHERE x = ? AND y = ? AND z = ?",
                  "iii", pos.x, pos.y, pos.z);
    if (sql_row(link, row)) {
        chunk->record.journal_id = sqlite3_column_int64(row, 0);
        sql_copy(row, 2, &chunk->record.encoded);
        bool intact = schema_chunk_checksum(&chunk->record) == sqlite3_column_int64(row, 1);
        chunk->state = intact ? CHUNK_INTACT : CHUNK_DAMAGED;
    }
    if (forgive_corruption(link)) chunk->state = CHUNK_DAMAGED;
    sqlite_journal_read_chunk(
        link, part == JOURNAL_NEWER && chunk->state == CHUNK_INTACT ? chunk->record.journal_id : 0, chunk);
    read_block_data(link, chunk);
    read_entities(link, chunk);
    return end_read(store, error);
}

static void read_sky(SqlLink *link, SkyRecord *sky) {
    sqlite3_stmt *row =
        sql_query(link, "SELECT journal_id, checksum, data FROM sky WHERE x = ? AND z = ? AND rules = ?",
                  "iil", sky->column.x, sky->column.z, sky->rules);
    if (sql_row(link, row)) {
        sky->journal_id = sqlite3_column_int64(row, 0);
        sql_copy(row, 2, &sky->encoded);
        if (schema_sky_checksum(sky) == sqlite3_column_int64(row, 1)) return;
    }
    forgive_corruption(link);
    sky->journal_id = 0;
    buffer_free(&sky->encoded);
}

static void read_recorded_levels(SqlLink *link, StoredColumn *stored) {
    sqlite3_stmt *rows = sql_query(link,
                                   "SELECT x, y, z FROM chunks WHERE x = ?1 AND z = ?2 UNION "
                                   "SELECT x, y, z FROM entities WHERE x = ?1 AND z = ?2 UNION "
                                   "SELECT x, y, z FROM block_data WHERE x = ?1 AND z = ?2 UNION "
                                   "SELECT x, y, z FROM mod_block_data WHERE x = ?1 AND z = ?2 ORDER BY y",
                                   "ii", stored->sky.column.x, stored->sky.column.z);
    while (sql_row(link, rows)) ARRAY_PUSH(stored->recorded, schema_chunk_pos(rows, 0).y);
    stored->may_have_more = forgive_corruption(link);
}

static bool read_column(Store *store, ChunkPos column, int64_t rules, StoredColumn *stored, Error *error) {
    *stored = (StoredColumn){.sky = {.column = column, .rules = rules}};
    SqlLink *link = begin_read(store);
    read_sky(link, &stored->sky);
    read_recorded_levels(link, stored);
    sqlite_journal_read_column(link, stored);
    return end_read(store, error);
}

static void write_block_data(SqlLink *link, const BlockData *data) {
    ChunkPos pos = block_chunk(data->block);
    LocalPos local = block_local(data->block);
    int place = cell_index(local.x, local.y, local.z);
    bool of_mods = data->kind == BLOCK_DATA_MODS;
    sqlite3_stmt *row = sql_query(
        link,
        of_mods
            ? "SELECT place, kind, checksum, data FROM mod_block_data WHERE x = ? AND y = ? AND z = ? AND place = ?"
            : "SELECT place, kind, checksum, data FROM block_data WHERE x = ? AND y = ? AND z = ? AND place = ?",
        "iiii", pos.x, pos.y, pos.z, place);
    BlockData old = {0};
    if (sql_row(link, row) && !read_data_row(row, pos, &old))
        schema_keep_aside(link, of_mods ? "mod_block_data" : "block_data", pos, buffer_span(&old.bytes));
    buffer_free(&old.bytes);
    if (data->bytes.size)
        SQL_RUN(link,
                of_mods ? "REPLACE INTO mod_block_data VALUES (?, ?, ?, ?, ?, ?, ?)"
                        : "REPLACE INTO block_data VALUES (?, ?, ?, ?, ?, ?, ?)",
                "iiiiilb", pos.x, pos.y, pos.z, place, (int)data->kind, schema_data_checksum(data),
                buffer_span(&data->bytes));
    else
        SQL_RUN(link,
                of_mods ? "DELETE FROM mod_block_data WHERE x = ? AND y = ? AND z = ? AND place = ?"
                        : "DELETE FROM block_data WHERE x = ? AND y = ? AND z = ? AND place = ?",
                "iiii", pos.x, pos.y, pos.z, place);
}

static void write_entities(SqlLink *link, const EntityRecord *record) {
    ChunkPos pos = record->pos;
    EntityRecord old = {.pos = pos};
    if (!read_entity_row(link, &old)) schema_keep_aside(link, "entities", pos, buffer_span(&old.bytes));
    buffer_free(&old.bytes);
    if (record->bytes.size)
        SQL_RUN(link, "REPLACE INTO entities VALUES (?, ?, ?, ?, ?)", "iiilb", pos.x, pos.y, pos.z,
                schema_entities_checksum(record), buffer_span(&record->bytes));
    else SQL_RUN(link, "DELETE FROM entities WHERE x = ? AND y = ? AND z = ?", "iii", pos.x, pos.y, pos.z);
}

static void write_batch(SqlLink *link, const Batch *batch) {
    const WorldHeader *header = &batch->header;
    if (batch->has_header)
        SQL_RUN(link, "INSERT INTO world VALUES (1, ?, ?, ?, ?, ?, ?, 0, ?)", "ltiiiid", header->seed,
                header->generator, header->generator_version, header->spawn.x, header->spawn.y,
                header->spawn.z, DAYS_AT_START);
    if (batch->has_days) SQL_RUN(link, "UPDATE world SET days = ?", "d", batch->days);
    for (size_t i = 0; i < batch->block_names.count; i++) {
        const BlockName *block = &batch->block_names.items[i];
        SQL_RUN(link, "INSERT INTO blocks VALUES (?, ?)", "it", block->cell, block->name);
    }
    sqlite_journal_write(link, &batch->journal);
    if (batch->forget_before_ms)
        sqlite_journal_forget(link, batch->forget_before_ms,
                              CLAMP(2 * batch->journal.count, FORGOTTEN_LEAST, FORGOTTEN_MOST));
    for (size_t i = 0; i < batch->block_data.count; i++) write_block_data(link, &batch->block_data.items[i]);
    for (size_t i = 0; i < batch->damaged.count; i++) {
        const ChunkRecord *chunk = &batch->damaged.items[i];
        SQL_RUN(link, "INSERT INTO damaged_chunks VALUES (?, ?, ?, ?, ?, ?)", "iiillb", chunk->pos.x,
                chunk->pos.y, chunk->pos.z, chunk->journal_id, clock_unix_ms(), buffer_span(&chunk->encoded));
    }
    for (size_t i = 0; i < batch->chunks.count; i++) {
        const ChunkRecord *chunk = &batch->chunks.items[i];
        SQL_RUN(link, "REPLACE INTO chunks VALUES (?, ?, ?, ?, ?, ?)", "iiillb", chunk->pos.x, chunk->pos.y,
                chunk->pos.z, chunk->journal_id, schema_chunk_checksum(chunk), buffer_span(&chunk->encoded));
    }
    for (size_t i = 0; i < batch->dropped.count; i++) {
        ChunkPos pos = batch->dropped.items[i];
        SQL_RUN(link, "DELETE FROM chunks WHERE x = ? AND y = ? AND z = ?", "iii", pos.x, pos.y, pos.z);
    }
    for (size_t i = 0; i < batch->skies.count; i++) {
        const SkyRecord *sky = &batch->skies.items[i];
        SQL_RUN(link, "REPLACE INTO sky VALUES (?, ?, ?, ?, ?, ?)", "iilllb", sky->column.x, sky->column.z,
                sky->journal_id, sky->rules, schema_sky_checksum(sky), buffer_span(&sky->encoded));
    }
    for (size_t i = 0; i < batch->entities.count; i++) write_entities(link, &batch->entities.items[i]);
    for (size_t i = 0; i < batch->restless.count; i++) {
        const RestlessRecord *mark = &batch->restless.items[i];
        SQL_RUN(link,
                mark->restless ? "REPLACE INTO restless_chunks VALUES (?, ?, ?)"
                               : "DELETE FROM restless_chunks WHERE x = ? AND y = ? AND z = ?",
                "iii", mark->pos.x, mark->pos.y, mark->pos.z);
    }
    sqlite_players_write(link, batch);
    sqlite_mod_data_write(link, batch);
    SQL_RUN(link, "UPDATE world SET last_batch = ?", "l", batch->id);
}

static bool transact(SqlLink *link, const Batch *batch, Error *error) {
    SQL_RUN(link, "BEGIN IMMEDIATE", "");
    if (sql_integer(link, "SELECT last_batch FROM world") < batch->id) write_batch(link, batch);
    return sql_end(link, error);
}

static bool commit(Store *interface, const Batch *batch, Error *error) {
    SqliteStore *store = (SqliteStore *)interface;
    if (!store->writer.database) return FAIL(error, "the world is open for reading only");
    if (transact(&store->writer, batch, error)) return true;
    if (!store->writer.corrupt || (!batch->chunks.count && !batch->skies.count && !batch->forget_before_ms))
        return false;

    /* Chunks and sky heights can be made again from the generator and the journal, so a damaged page among
     * them must not hold up the edits. */
    if (!store->reported_damage)
        log_error(
            "a page of the world file is damaged, so some land is not stored; no edit is lost. Stop the server and run hewn-world repair");
    store->reported_damage = true;
    Batch essentials = *batch;
    essentials.chunks.count = essentials.skies.count = 0;
    essentials.forget_before_ms = 0;
    return transact(&store->writer, &essentials, error);
}

static bool count(Store *store, StoreCounts *counts, Error *error) {
    SqlLink *link = begin_read(store);
    counts->chunks = sql_integer(link, "SELECT count(*) FROM chunks");
    counts->chunk_bytes = sql_integer(link, "SELECT sum(length(data)) FROM chunks");
    counts->journal_entries = sql_integer(link, "SELECT count(*) FROM journal");
    counts->block_data = sql_integer(link, "SELECT count(*) FROM (SELECT x, y, z, place FROM block_data "
                                           "UNION SELECT x, y, z, place FROM mod_block_data)");
    counts->disk_bytes =
        sql_integer(link, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
    counts->kept_aside = sql_integer(
        link, "SELECT (SELECT count(*) FROM damaged_chunks) + (SELECT count(*) FROM damaged_records)");
    return end_read(store, error);
}

static bool end_with_list(Store *store, SqlLink *link, sqlite3_stmt *row, ChunkList *list, Error *error) {
    while (sql_row(link, row)) ARRAY_PUSH(*list, schema_chunk_pos(row, 0));
    return end_read(store, error);
}

#define SELECT_EDITED                                                    \
    "SELECT x, y, z FROM journal UNION SELECT x, y, z FROM old_changes " \
    "UNION SELECT x, y, z FROM block_data UNION SELECT x, y, z FROM mod_block_data"

static bool list_chunks(Store *store, ChunkList *list, Error *error) {
    SqlLink *link = begin_read(store);
    sqlite3_stmt *rows = sql_query(
        link, SELECT_EDITED " UNION SELECT x, y, z FROM chunks UNION SELECT x, y, z FROM entities", "");
    return end_with_list(store, link, rows, list, error);
}

static bool list_edited(Store *store, ChunkList *list, Error *error) {
    SqlLink *link = begin_read(store);
    return end_with_list(store, link, sql_query(link, SELECT_EDITED, ""), list, error);
}

static bool list_edited_by(Store *store, const PlayerKey *key, int64_t since_ms, ChunkList *list,
                           Error *error) {
    SqlLink *link = begin_read(store);
    sqlite3_stmt *rows = sql_query(
        link,
        "SELECT DISTINCT x, y, z FROM journal INDEXED BY journal_by_actor WHERE actor_key = ? AND unix_ms >= ? ORDER BY y",
        "bl", (Span){key->bytes, PLAYER_KEY_SIZE}, since_ms);
    return end_with_list(store, link, rows, list, error);
}

static bool compact(Store *interface, int64_t forget_before_ms, Error *error) {
    SqlLink *link = &((SqliteStore *)interface)->writer;
    if (!link->database) return FAIL(error, "the world is open for reading only");
    for (bool more = forget_before_ms; more;) {
        SQL_RUN(link, "BEGIN IMMEDIATE", "");
        more = sqlite_journal_forget(link, forget_before_ms, FORGOTTEN_PER_PASS);
        if (!sql_end(link, error)) return false;
    }
    /* The copy that VACUUM works on is as large as the world, so it belongs on the same disk. */
    char *script = sqlite3_mprintf(
        "PRAGMA temp_store_directory = %Q; VACUUM; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA temp_store_directory = ''",
        path_parent(sqlite3_db_filename(link->database, "main")).text);
    sql_script(link, script);
    sqlite3_free(script);
    return sql_end(link, error);
}

static void close_store(Store *interface) {
    SqliteStore *store = (SqliteStore *)interface;
    /* The last connection to close folds the log into the main file, which only a writer can do. */
    sql_close(&store->reader);
    sql_close(&store->writer);
    file_close(store->lock);
    monitor_destroy(store->read_monitor);
    free(store);
}

static bool open_for_reading(SqliteStore *store, const char *file, Error *error) {
    int format;
    if (!file_exists(file)) return FAIL(error, "there is no world there");
    if (!sql_open(&store->reader, file, SQLITE_OPEN_READWRITE, error)) return false;
    sql_script(&store->reader, "PRAGMA query_only = ON");
    if (!schema_check(&store->reader, &format, error)) return false;
    if (!format) return FAIL(error, "there is no world there yet");
    return format == WORLD_FORMAT_VERSION ||
           FAIL(error, "it has the older format %d; play or serve it once, which brings it up to date",
                format);
}

static bool open_for_writing(SqliteStore *store, const char *folder, const char *file, Error *error) {
    if (!folder_create(folder, error)) return false;
    LockResult lock = file_lock(path_join(folder, WORLD_LOCK_FILE).text, &store->lock, error);
    if (lock == LOCK_HELD_ELSEWHERE)
        return FAIL(error, "it is in use by another server or tool; stop that one first");
    int format;
    return lock == LOCK_TAKEN &&
           sql_open(&store->writer, file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error) &&
           schema_check(&store->writer, &format, error) &&
           schema_prepare_writer(&store->writer, format, error);
}

Store *sqlite_store_open(const char *folder, StoreMode mode, Error *error) {
    SqliteStore *store = mem_alloc(sizeof *store);
    store->interface = (Store){read_summary, read_chunk,  read_column,    commit,  count,
                               list_chunks,  list_edited, list_edited_by, compact, close_store};
    store->lock = -1;
    store->read_monitor = monitor_create();
    /* SQLite would take a relative path that starts with "file:" for a URI. */
    Path file = path_join(*folder == '/' ? folder : path_join(".", folder).text, "world.sqlite");
    if ((mode == STORE_READ || open_for_writing(store, folder, file.text, error)) &&
        open_for_reading(store, file.text, error))
        return &store->interface;
    close_store(&store->interface);
    return NULL;
}
