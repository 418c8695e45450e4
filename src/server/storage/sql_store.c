#include "server/storage/sql_store.h"

#include "common/base/text.h"
#include "server/storage/schema.h"
#include "server/storage/sql_journal.h"
#include "server/storage/sql_land.h"
#include "server/storage/sql_mod_data.h"

enum { FORGOTTEN_PER_PASS = 65536 };

static SqlLink *begin_read(Store *interface, ReadKind kind, Error *error) {
    SqlStore *store = (SqlStore *)interface;
    SqlLink *link = store->borrow(store, kind, error);
    if (link) sql_begin(link, SQL_READ);
    return link;
}

static bool end_read(Store *interface, SqlLink *link, Error *error) {
    SqlStore *store = (SqlStore *)interface;
    bool ok = sql_end(link, error);
    store->give_back(store, link, ok);
    return ok;
}

static void read_header(SqlLink *link, StoreSummary *summary) {
    SqlRows *row = sql_query(
        link,
        "SELECT seed, generator, generator_version, last_batch, spawn_x, spawn_y, spawn_z, days FROM world",
        "");
    summary->has_header = sql_row(link, row);
    if (!summary->has_header) return;
    WorldHeader *header = &summary->header;
    header->seed = sql_int64(row, 0);
    sql_text(row, 1, header->generator, sizeof header->generator);
    header->generator_version = sql_int(row, 2);
    summary->last_batch_id = sql_int64(row, 3);
    if (!schema_can_count_on(summary->last_batch_id))
        sql_fail(link, "the number of the last save is damaged" REPAIR_ADVICE);
    for (int a = 0; a < 3; a++) header->spawn.axis[a] = sql_int(row, 4 + a);
    if (!block_in_world(header->spawn)) sql_fail(link, "the spawn point is damaged" REPAIR_ADVICE);
    double days = sql_double(row, 7);
    if (days >= 0 && days <= DAYS_MAX) summary->days = days;
}

static void read_block_names(SqlLink *link, StoreSummary *summary) {
    for (SqlRows *row = sql_query(link, "SELECT id, name FROM blocks ORDER BY id", ""); sql_row(link, row);) {
        BlockName entry = {.cell = (Cell)sql_int(row, 0)};
        sql_text(row, 1, entry.name, sizeof entry.name);
        ARRAY_PUSH(summary->block_names, entry);
        if (entry.cell != summary->block_names.count)
            sql_fail(link, "the table of block names has a gap" REPAIR_ADVICE);
    }
}

static void read_restless(SqlLink *link, StoreSummary *summary) {
    SqlRows *row = sql_query(
        link,
        "SELECT x, y, z FROM restless_chunks WHERE x BETWEEN -?1 AND ?1 AND y BETWEEN -?1 AND ?1 AND z BETWEEN -?1 AND ?1",
        "i", WORLD_LIMIT / CHUNK_EDGE);
    while (sql_row(link, row)) ARRAY_PUSH(summary->restless, schema_chunk_pos(row, 0));
}

static bool read_summary(Store *store, StoreSummary *summary, Error *error) {
    *summary = (StoreSummary){.days = DAYS_AT_START};
    SqlLink *link = begin_read(store, READ_WHOLE_TABLES, error);
    if (!link) return false;
    read_header(link, summary);
    read_block_names(link, summary);
    ((SqlStore *)store)->read_players(link, summary);
    sql_mod_data_read(link, summary);
    read_restless(link, summary);
    sql_land_read_shapes(link, summary);
    summary->last_journal_id = sql_integer(link, "SELECT max(id) FROM journal");
    if (!schema_can_count_on(summary->last_journal_id))
        sql_fail(link, "the number of the last change is damaged" REPAIR_ADVICE);
    return end_read(store, link, error);
}

static bool read_chunk(Store *store, ChunkPos pos, JournalPart part, StoredChunk *chunk, Error *error) {
    *chunk = (StoredChunk){.record.pos = pos};
    SqlLink *link = begin_read(store, READ_BY_KEY, error);
    if (!link) return false;
    sql_land_read_chunk(link, part, chunk);
    return end_read(store, link, error);
}

static bool read_column(Store *store, ChunkPos column, int64_t rules, StoredColumn *stored, Error *error) {
    *stored = (StoredColumn){.sky = {.column = column, .rules = rules}};
    SqlLink *link = begin_read(store, READ_BY_KEY, error);
    if (link) sql_land_read_column(link, stored);
    /* The class XX is damage. */
    stored->is_out_of_reach =
        !link || (link->failed && link->is_postgres && !text_starts_with(link->code, "XX"));
    if (!link) return false;
    return end_read(store, link, error);
}

static bool count(Store *store, StoreCounts *counts, Error *error) {
    SqlLink *link = begin_read(store, READ_WHOLE_TABLES, error);
    if (!link) return false;
    counts->chunks = sql_integer(link, "SELECT count(*) FROM chunks");
    counts->chunk_bytes = sql_integer(link, "SELECT sum(length(data)) FROM chunks");
    counts->journal_entries = sql_integer(link, "SELECT count(*) FROM journal");
    counts->block_data = sql_integer(link, "SELECT count(*) FROM (SELECT x, y, z, place FROM block_data "
                                           "UNION SELECT x, y, z, place FROM mod_block_data) AS places");
    counts->disk_bytes = sql_integer(link, ((SqlStore *)store)->size_query);
    counts->kept_aside = sql_integer(
        link, "SELECT (SELECT count(*) FROM damaged_chunks) + (SELECT count(*) FROM damaged_records)");
    return end_read(store, link, error);
}

static bool end_with_list(Store *store, SqlLink *link, SqlRows *row, ChunkList *list, Error *error) {
    while (sql_row(link, row)) ARRAY_PUSH(*list, schema_chunk_pos(row, 0));
    return end_read(store, link, error);
}

#define SELECT_EDITED                                                    \
    "SELECT x, y, z FROM journal UNION SELECT x, y, z FROM old_changes " \
    "UNION SELECT x, y, z FROM block_data UNION SELECT x, y, z FROM mod_block_data"

static bool list_chunks(Store *store, ChunkList *list, Error *error) {
    SqlLink *link = begin_read(store, READ_WHOLE_TABLES, error);
    if (!link) return false;
    SqlRows *rows = sql_query(
        link, SELECT_EDITED " UNION SELECT x, y, z FROM chunks UNION SELECT x, y, z FROM entities", "");
    return end_with_list(store, link, rows, list, error);
}

static bool list_columns(Store *store, ChunkList *list, Error *error) {
    SqlLink *link = begin_read(store, READ_WHOLE_TABLES, error);
    if (!link) return false;
    SqlRows *rows =
        sql_scan(link, "SELECT x, 0, z FROM (SELECT x, z FROM chunks UNION SELECT x, z FROM journal "
                       "UNION SELECT x, z FROM old_changes UNION SELECT x, z FROM block_data "
                       "UNION SELECT x, z FROM mod_block_data) AS explored");
    return end_with_list(store, link, rows, list, error);
}

#define IN_BOX " WHERE x BETWEEN ?1 AND ?2 AND z BETWEEN ?3 AND ?4"

static bool list_edited_in(Store *store, ChunkBox box, ChunkList *list, Error *error) {
    SqlLink *link = begin_read(store, READ_WHOLE_TABLES, error);
    if (!link) return false;
    SqlRows *rows = sql_query(
        link,
        "SELECT x, y, z FROM journal" IN_BOX " UNION SELECT x, y, z FROM old_changes" IN_BOX
        " UNION SELECT x, y, z FROM block_data" IN_BOX " UNION SELECT x, y, z FROM mod_block_data" IN_BOX,
        "iiii", box.min.x, box.max.x, box.min.z, box.max.z);
    return end_with_list(store, link, rows, list, error);
}

static bool list_edited(Store *store, ChunkList *list, Error *error) {
    SqlLink *link = begin_read(store, READ_WHOLE_TABLES, error);
    if (!link) return false;
    return end_with_list(store, link, sql_query(link, SELECT_EDITED, ""), list, error);
}

static bool list_edited_by(Store *store, const PlayerKey *key, int64_t since_ms, ChunkList *list,
                           Error *error) {
    SqlLink *link = begin_read(store, READ_WHOLE_TABLES, error);
    if (!link) return false;
    SqlRows *rows = sql_query(
        link,
        "SELECT DISTINCT x, y, z FROM journal INDEXED BY journal_by_actor WHERE actor_key = ? AND unix_ms >= ? ORDER BY y",
        "bl", (Span){key->bytes, PLAYER_KEY_SIZE}, since_ms);
    return end_with_list(store, link, rows, list, error);
}

Store sql_store_reads(void) {
    return (Store){.read_summary = read_summary,
                   .read_chunk = read_chunk,
                   .read_column = read_column,
                   .count = count,
                   .list_chunks = list_chunks,
                   .list_columns = list_columns,
                   .list_edited = list_edited,
                   .list_edited_in = list_edited_in,
                   .list_edited_by = list_edited_by};
}

void sql_store_write(SqlLink *link, const Batch *batch) {
    const WorldHeader *header = &batch->header;
    if (batch->has_header)
        sql_run(link, "INSERT INTO world VALUES (1, ?, ?, ?, ?, ?, ?, 0, ?)", "ltiiiid", header->seed,
                header->generator, header->generator_version, header->spawn.x, header->spawn.y,
                header->spawn.z, DAYS_AT_START);
    if (batch->has_days) sql_run(link, "UPDATE world SET days = ?", "d", batch->days);
    for (size_t i = 0; i < batch->block_names.count; i++) {
        const BlockName *block = &batch->block_names.items[i];
        sql_run(link, "INSERT INTO blocks VALUES (?, ?)", "it", block->cell, block->name);
    }
    sql_journal_write(link, &batch->journal);
    sql_land_write(link, batch);
    sql_mod_data_write(link, batch);
}

bool sql_store_forget(SqlStore *store, SqlLink *link, void (*begin)(SqlStore *store, SqlLink *link),
                      int64_t before_ms, Error *error) {
    for (bool more = before_ms; more;) {
        begin(store, link);
        more = sql_journal_forget(link, before_ms, FORGOTTEN_PER_PASS);
        if (!sql_end(link, error)) return false;
    }
    return true;
}
