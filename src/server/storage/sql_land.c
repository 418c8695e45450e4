#include "server/storage/sql_land.h"

#include "common/base/clock.h"
#include "server/storage/schema.h"
#include "server/storage/sql_journal.h"

/* A record that lies on a damaged page is lost with it, but the journal lies elsewhere. */
static bool forgive_corruption(SqlLink *link) {
    if (!link->failed || !link->corrupt) return false;
    Error ignored;
    sql_end(link, &ignored);
    sql_begin(link, SQL_READ);
    return true;
}

/* The caller frees the bytes, also when this finds them damaged. */
static bool read_data_row(SqlRows *row, ChunkPos pos, BlockData *data) {
    *data = (BlockData){.block = chunk_block(pos, cell_local(sql_int(row, 0))),
                        .kind = (BlockDataKind)sql_int(row, 1)};
    sql_copy(row, 3, &data->bytes);
    return schema_data_checksum(data) == sql_int64(row, 2);
}

static void read_block_data(SqlLink *link, SqlRows *row, StoredChunk *chunk) {
    while (sql_row(link, row)) {
        BlockData data;
        if (read_data_row(row, chunk->record.pos, &data)) {
            ARRAY_PUSH(chunk->block_data, data);
        } else {
            buffer_free(&data.bytes);
            chunk->damaged_data++;
        }
    }
}

static SqlRows *ask_entities(SqlLink *link, ChunkPos pos) {
    return sql_query(link, "SELECT checksum, data FROM entities WHERE x = ? AND y = ? AND z = ?", "iii",
                     pos.x, pos.y, pos.z);
}

/* The caller frees the bytes, also when this finds them damaged. An absent row has none, and is not damaged.
 */
static bool read_entity_row(SqlLink *link, SqlRows *row, EntityRecord *record) {
    if (!sql_row(link, row)) return true;
    sql_copy(row, 1, &record->bytes);
    return schema_entities_checksum(record) == sql_int64(row, 0);
}

static void read_entities(SqlLink *link, SqlRows *row, StoredChunk *chunk) {
    EntityRecord record = {.pos = chunk->record.pos};
    chunk->damaged_entities = !read_entity_row(link, row, &record);
    if (chunk->damaged_entities) buffer_free(&record.bytes);
    chunk->entities = record.bytes;
}

void sql_land_read_chunk(SqlLink *link, JournalPart part, StoredChunk *chunk) {
    ChunkPos pos = chunk->record.pos;
    SqlRows *row =
        sql_query(link, "SELECT journal_id, checksum, data FROM chunks WHERE x = ? AND y = ? AND z = ?",
                  "iii", pos.x, pos.y, pos.z);
    if (sql_row(link, row)) {
        chunk->record.journal_id = sql_int64(row, 0);
        sql_copy(row, 2, &chunk->record.encoded);
        bool intact = schema_chunk_checksum(&chunk->record) == sql_int64(row, 1);
        chunk->state = intact ? CHUNK_INTACT : CHUNK_DAMAGED;
    }
    if (forgive_corruption(link)) chunk->state = CHUNK_DAMAGED;
    SqlRows *data = sql_query(
        link,
        "SELECT place, kind, checksum, data FROM block_data WHERE x = ?1 AND y = ?2 AND z = ?3 UNION ALL "
        "SELECT place, kind, checksum, data FROM mod_block_data WHERE x = ?1 AND y = ?2 AND z = ?3",
        "iii", pos.x, pos.y, pos.z);
    SqlRows *entities = ask_entities(link, pos);
    sql_journal_read_chunk(
        link, part == JOURNAL_NEWER && chunk->state == CHUNK_INTACT ? chunk->record.journal_id : 0, chunk);
    read_block_data(link, data, chunk);
    read_entities(link, entities, chunk);
}

static void read_sky(SqlLink *link, SqlRows *row, SkyRecord *sky) {
    if (sql_row(link, row)) {
        sky->journal_id = sql_int64(row, 0);
        sql_copy(row, 2, &sky->encoded);
        if (schema_sky_checksum(sky) == sql_int64(row, 1)) return;
    }
    forgive_corruption(link);
    sky->journal_id = 0;
    buffer_free(&sky->encoded);
}

void sql_land_read_column(SqlLink *link, StoredColumn *stored) {
    ChunkPos pos = stored->sky.column;
    SqlRows *sky =
        sql_query(link, "SELECT journal_id, checksum, data FROM sky WHERE x = ? AND z = ? AND rules = ?",
                  "iil", pos.x, pos.z, stored->sky.rules);
    SqlRows *levels = sql_query(link,
                                "SELECT x, y, z FROM chunks WHERE x = ?1 AND z = ?2 UNION "
                                "SELECT x, y, z FROM entities WHERE x = ?1 AND z = ?2 UNION "
                                "SELECT x, y, z FROM block_data WHERE x = ?1 AND z = ?2 UNION "
                                "SELECT x, y, z FROM mod_block_data WHERE x = ?1 AND z = ?2 ORDER BY y",
                                "ii", pos.x, pos.z);
    read_sky(link, sky, &stored->sky);
    while (sql_row(link, levels)) ARRAY_PUSH(stored->recorded, schema_chunk_pos(levels, 0).y);
    stored->may_have_more = forgive_corruption(link);
    sql_journal_read_column(link, stored);
}

static const char *table_of(const BlockData *data) {
    return data->kind == BLOCK_DATA_MODS ? "mod_block_data" : "block_data";
}

static void keep_data_if_damaged(SqlLink *link, SqlRows *row, const void *context) {
    const BlockData *data = context;
    ChunkPos pos = block_chunk(data->block);
    BlockData old = {0};
    if (sql_row(link, row) && !read_data_row(row, pos, &old))
        schema_keep_aside(link, table_of(data), pos, buffer_span(&old.bytes));
    buffer_free(&old.bytes);
}

static void write_block_data(SqlLink *link, const BlockData *data) {
    ChunkPos pos = block_chunk(data->block);
    LocalPos local = block_local(data->block);
    int place = cell_index(local.x, local.y, local.z);
    bool of_mods = data->kind == BLOCK_DATA_MODS;
    SqlRows *row = sql_query(
        link,
        of_mods
            ? "SELECT place, kind, checksum, data FROM mod_block_data WHERE x = ? AND y = ? AND z = ? AND place = ?"
            : "SELECT place, kind, checksum, data FROM block_data WHERE x = ? AND y = ? AND z = ? AND place = ?",
        "iiii", pos.x, pos.y, pos.z, place);
    sql_then(link, row, keep_data_if_damaged, data);
    if (data->bytes.size)
        sql_replace(link, table_of(data), "x, y, z, place", "kind, checksum, data", "iiiiilb", pos.x, pos.y,
                    pos.z, place, (int)data->kind, schema_data_checksum(data), buffer_span(&data->bytes));
    else
        sql_run(link,
                of_mods ? "DELETE FROM mod_block_data WHERE x = ? AND y = ? AND z = ? AND place = ?"
                        : "DELETE FROM block_data WHERE x = ? AND y = ? AND z = ? AND place = ?",
                "iiii", pos.x, pos.y, pos.z, place);
}

static void keep_entities_if_damaged(SqlLink *link, SqlRows *row, const void *context) {
    EntityRecord old = {.pos = ((const EntityRecord *)context)->pos};
    if (!read_entity_row(link, row, &old))
        schema_keep_aside(link, "entities", old.pos, buffer_span(&old.bytes));
    buffer_free(&old.bytes);
}

static void write_entities(SqlLink *link, const EntityRecord *record) {
    ChunkPos pos = record->pos;
    sql_then(link, ask_entities(link, pos), keep_entities_if_damaged, record);
    if (record->bytes.size)
        sql_replace(link, "entities", "x, y, z", "checksum, data", "iiilb", pos.x, pos.y, pos.z,
                    schema_entities_checksum(record), buffer_span(&record->bytes));
    else sql_run(link, "DELETE FROM entities WHERE x = ? AND y = ? AND z = ?", "iii", pos.x, pos.y, pos.z);
}

static SqlRows *ask_shapes(SqlLink *link) {
    return sql_query(link, "SELECT checksum, data FROM land_shapes", "");
}

/* The caller frees the bytes, also when this finds them damaged. An absent row has none, and is not damaged.
 */
static bool read_shapes_row(SqlLink *link, SqlRows *row, Buffer *bytes) {
    if (!sql_row(link, row)) return true;
    sql_copy(row, 1, bytes);
    return schema_checksum(NULL, 0, bytes) == sql_int64(row, 0);
}

void sql_land_read_shapes(SqlLink *link, StoreSummary *summary) {
    summary->damaged_land_shapes = !read_shapes_row(link, ask_shapes(link), &summary->land_shapes);
    if (summary->damaged_land_shapes) buffer_free(&summary->land_shapes);
}

static void keep_shapes_if_damaged(SqlLink *link, SqlRows *row, const void *context) {
    (void)context;
    Buffer old = {0};
    if (!read_shapes_row(link, row, &old))
        schema_keep_aside(link, "land_shapes", (ChunkPos){0}, buffer_span(&old));
    buffer_free(&old);
}

static void write_shapes(SqlLink *link, const Buffer *bytes) {
    sql_then(link, ask_shapes(link), keep_shapes_if_damaged, NULL);
    sql_replace(link, "land_shapes", "id", "checksum, data", "ilb", 1, schema_checksum(NULL, 0, bytes),
                buffer_span(bytes));
}

void sql_land_write(SqlLink *link, const Batch *batch) {
    if (batch->land_shapes.size) write_shapes(link, &batch->land_shapes);
    for (size_t i = 0; i < batch->block_data.count; i++) write_block_data(link, &batch->block_data.items[i]);
    for (size_t i = 0; i < batch->damaged.count; i++) {
        const ChunkRecord *chunk = &batch->damaged.items[i];
        sql_run(link, "INSERT INTO damaged_chunks VALUES (?, ?, ?, ?, ?, ?)", "iiillb", chunk->pos.x,
                chunk->pos.y, chunk->pos.z, chunk->journal_id, clock_unix_ms(), buffer_span(&chunk->encoded));
    }
    for (size_t i = 0; i < batch->chunks.count; i++) {
        const ChunkRecord *chunk = &batch->chunks.items[i];
        sql_replace(link, "chunks", "x, y, z", "journal_id, checksum, data", "iiillb", chunk->pos.x,
                    chunk->pos.y, chunk->pos.z, chunk->journal_id, schema_chunk_checksum(chunk),
                    buffer_span(&chunk->encoded));
    }
    for (size_t i = 0; i < batch->dropped.count; i++) {
        ChunkPos pos = batch->dropped.items[i];
        sql_run(link, "DELETE FROM chunks WHERE x = ? AND y = ? AND z = ?", "iii", pos.x, pos.y, pos.z);
    }
    for (size_t i = 0; i < batch->skies.count; i++) {
        const SkyRecord *sky = &batch->skies.items[i];
        sql_replace(link, "sky", "x, z", "journal_id, rules, checksum, data", "iilllb", sky->column.x,
                    sky->column.z, sky->journal_id, sky->rules, schema_sky_checksum(sky),
                    buffer_span(&sky->encoded));
    }
    for (size_t i = 0; i < batch->entities.count; i++) write_entities(link, &batch->entities.items[i]);
    for (size_t i = 0; i < batch->restless.count; i++) {
        ChunkPos pos = batch->restless.items[i].pos;
        if (batch->restless.items[i].restless)
            sql_replace(link, "restless_chunks", "x, y, z", "", "iii", pos.x, pos.y, pos.z);
        else
            sql_run(link, "DELETE FROM restless_chunks WHERE x = ? AND y = ? AND z = ?", "iii", pos.x, pos.y,
                    pos.z);
    }
}
