#include "server/storage/sql_journal.h"

#include "server/storage/old_changes.h"
#include "server/storage/schema.h"

#include <string.h>

#define SELECT_ENTRIES \
    "SELECT id, unix_ms, actor, box, cell, old_cell, old_chunk, checksum, x, y, z, actor_key FROM journal "
#define SELECT_OLD_CHANGES "SELECT x, y, z, journal_id, checksum, data FROM old_changes "

/* Returns false, with nothing to free, if the row is damaged. */
static bool read_entry(SqlRows *row, JournalEntry *entry) {
    *entry = (JournalEntry){
        .id = sql_int64(row, 0),
        .unix_ms = sql_int64(row, 1),
        .change = {schema_chunk_pos(row, 8), schema_unpack_box(sql_int64(row, 3)), (Cell)sql_int(row, 4)},
        .old_cell = (Cell)sql_int(row, 5)};
    sql_text(row, 2, entry->actor, sizeof entry->actor);
    Span key = sql_span(row, 11);
    entry->has_key = key.size == PLAYER_KEY_SIZE;
    if (entry->has_key) memcpy(entry->actor_key.bytes, key.data, key.size);
    sql_copy(row, 6, &entry->old_chunk);
    if (schema_entry_checksum(entry) == sql_int64(row, 7) && local_box_is_valid(entry->change.box))
        return true;
    buffer_free(&entry->old_chunk);
    return false;
}

/* The caller frees the record's bytes, also when this finds them damaged. */
static bool read_old_record(SqlRows *row, ChunkRecord *record) {
    *record = (ChunkRecord){.pos = schema_chunk_pos(row, 0), .journal_id = sql_int64(row, 3)};
    sql_copy(row, 5, &record->encoded);
    return schema_chunk_checksum(record) == sql_int64(row, 4);
}

/* Both return how many rows are damaged. Old changes are older than every row of the journal. */
static int read_old_changes(SqlLink *link, SqlRows *row, Journal *journal) {
    int damaged = 0;
    for (ChunkRecord record; sql_row(link, row); buffer_free(&record.encoded))
        damaged += !read_old_record(row, &record) || !old_changes_expand(&record, journal);
    return damaged;
}

static int read_entries(SqlLink *link, SqlRows *row, bool with_old_chunks, Journal *journal) {
    int damaged = 0;
    for (JournalEntry entry; sql_row(link, row);) {
        bool intact = read_entry(row, &entry);
        if (!with_old_chunks) buffer_free(&entry.old_chunk);
        if (intact) ARRAY_PUSH(*journal, entry);
        damaged += !intact;
    }
    return damaged;
}

void sql_journal_read_chunk(SqlLink *link, int64_t after, StoredChunk *chunk) {
    ChunkPos pos = chunk->record.pos;
    SqlRows *old = sql_query(link, SELECT_OLD_CHANGES "WHERE x = ? AND y = ? AND z = ? AND journal_id > ?",
                             "iiil", pos.x, pos.y, pos.z, after);
    SqlRows *entries =
        sql_query(link, SELECT_ENTRIES "WHERE x = ? AND y = ? AND z = ? AND id > ? ORDER BY id", "iiil",
                  pos.x, pos.y, pos.z, after);
    sql_commit_ahead(link);
    chunk->damaged_entries += read_old_changes(link, old, &chunk->journal);
    chunk->damaged_entries += read_entries(link, entries, true, &chunk->journal);
}

void sql_journal_read_column(SqlLink *link, StoredColumn *column) {
    ChunkPos pos = column->sky.column;
    int64_t after = column->sky.journal_id;
    SqlRows *old =
        sql_query(link, SELECT_OLD_CHANGES "WHERE x = ? AND z = ? AND journal_id > ? ORDER BY journal_id",
                  "iil", pos.x, pos.z, after);
    SqlRows *entries = sql_query(
        link, SELECT_ENTRIES "INDEXED BY journal_by_chunk WHERE x = ? AND z = ? AND id > ? ORDER BY id",
        "iil", pos.x, pos.z, after);
    SqlRows *edited = sql_query(link,
                                "SELECT x, y, z FROM journal WHERE x = ?1 AND z = ?2 UNION "
                                "SELECT x, y, z FROM old_changes WHERE x = ?1 AND z = ?2 ORDER BY y",
                                "ii", pos.x, pos.z);
    sql_commit_ahead(link);
    read_old_changes(link, old, &column->journal);
    read_entries(link, entries, false, &column->journal);
    while (sql_row(link, edited)) ARRAY_PUSH(column->edited, schema_chunk_pos(edited, 0).y);
}

void sql_journal_write(SqlLink *link, const Journal *journal) {
    for (size_t i = 0; i < journal->count; i++) {
        const JournalEntry *entry = &journal->items[i];
        const Change *change = &entry->change;
        Span key = {entry->actor_key.bytes, entry->has_key ? PLAYER_KEY_SIZE : 0};
        sql_run(link, "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", "lltiiiliiblb",
                entry->id, entry->unix_ms, entry->actor, change->chunk.x, change->chunk.y, change->chunk.z,
                schema_pack_box(change->box), change->cell, entry->old_cell, buffer_span(&entry->old_chunk),
                schema_entry_checksum(entry), key);
    }
}

static int compare_by_chunk(const void *left, const void *right) {
    const JournalEntry *a = left, *b = right;
    int order = memcmp(&a->change.chunk, &b->change.chunk, sizeof a->change.chunk);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

/* The entries of one chunk. */
typedef struct Run {
    const JournalEntry *entries;
    size_t count;
} Run;

static void absorb(SqlLink *link, SqlRows *row, const void *context) {
    const Run *run = context;
    ChunkPos pos = run->entries->change.chunk;
    ChunkRecord record = {.pos = pos};
    if (sql_row(link, row) && !read_old_record(row, &record)) {
        schema_keep_aside(link, "old_changes", pos, buffer_span(&record.encoded));
        buffer_truncate(&record.encoded, 0);
    }
    old_changes_absorb(&record, run->entries, run->count);
    sql_replace(link, "old_changes", "x, y, z", "journal_id, checksum, data", "iiillb", pos.x, pos.y, pos.z,
                record.journal_id, schema_chunk_checksum(&record), buffer_span(&record.encoded));
    buffer_free(&record.encoded);
}

size_t sql_journal_forget(SqlLink *link, int64_t before_ms, size_t limit) {
    /* The newest row stays, so that ids go on from it. One with a time in the future holds nothing up. */
    SqlRows *rows =
        sql_query(link,
                  "SELECT id FROM (SELECT id, unix_ms FROM journal WHERE id < (SELECT max(id) FROM journal) "
                  "ORDER BY id LIMIT ?) AS oldest WHERE unix_ms < ? ORDER BY id DESC LIMIT 1",
                  "ll", (int64_t)limit, before_ms);
    if (!sql_row(link, rows)) return 0;
    int64_t last_id = sql_int64(rows, 0);
    Journal journal = {0};
    rows = sql_query(link, SELECT_ENTRIES "WHERE id <= ?", "l", last_id);
    size_t damaged = (size_t)read_entries(link, rows, false, &journal), count = journal.count;
    if (count) qsort(journal.items, count, sizeof *journal.items, compare_by_chunk);
    Run *runs = mem_alloc((count + 1) * sizeof *runs);
    for (size_t first = 0, next = 1; next <= count; next++) {
        if (next < count &&
            chunk_pos_equal(journal.items[next].change.chunk, journal.items[first].change.chunk))
            continue;
        ChunkPos pos = journal.items[first].change.chunk;
        runs[first] = (Run){journal.items + first, next - first};
        rows =
            sql_query(link, SELECT_OLD_CHANGES "WHERE x = ? AND y = ? AND z = ?", "iii", pos.x, pos.y, pos.z);
        sql_then(link, rows, absorb, &runs[first]);
        first = next;
    }
    sql_settle(link);
    free(runs);
    journal_free(&journal);
    sql_run(link, "DELETE FROM journal WHERE id <= ?", "l", last_id);
    return count + damaged;
}
