/* A stored world with any values in any of its tables, and checksums that pass, opened and played. The tables
 * and their columns are found in the database, so a new one is covered once the stage leaves a row in it. */
#include "common/world/chunk_codec.h"
#include "fuzz/rig/fuzz.h"
#include "fuzz/rig/plain.h"
#include "fuzz/rig/play.h"

#include <sqlite3.h>

/* Each starts with a byte for the column, among all of them, and a byte for the row. */
typedef enum Kind { INTEGER, REAL, TEXT, BLOB, NOTHING, PLAIN_CHUNK, KIND_COUNT } Kind;

enum { ROWS_SEEDED = 6, CHANGES_A_SEED = 8 };

typedef struct Column {
    char *select, *update;
} Column;

static ARRAY(Column) columns;

static sqlite3_stmt *query(sqlite3 *database, const char *text) {
    sqlite3_stmt *statement;
    REQUIRE_THAT(sqlite3_prepare_v2(database, text, -1, &statement, NULL) == SQLITE_OK,
                 sqlite3_errmsg(database));
    return statement;
}

/* Rows near the origin come first, because those are what a visit reads. */
static void find_columns(sqlite3 *database) {
    sqlite3_stmt *rows = query(
        database,
        "WITH tables AS (SELECT name,"
        "  coalesce((SELECT group_concat('[' || name || ']') FROM pragma_table_info(s.name) WHERE pk), 'rowid') AS id,"
        "  iif((SELECT count(*) FROM pragma_table_info(s.name) WHERE name IN ('x', 'z')) = 2,"
        "      'ORDER BY abs(2 * x + 1) + abs(2 * z + 1)' ||"
        "      iif((SELECT 1 FROM pragma_table_info(s.name) WHERE name = 'y'), ' + abs(2 * y - 0.5), x DESC, z DESC', ''), '') AS near"
        "  FROM sqlite_schema s WHERE type = 'table' AND name NOT LIKE 'sqlite%')"
        "SELECT format('SELECT [%s] FROM [%s] %s LIMIT 1 OFFSET ?1', c.name, t.name, near),"
        "  format('UPDATE OR IGNORE [%s] SET [%s] = ?2 WHERE (%s) IN (SELECT %s FROM [%s] %s LIMIT 1 OFFSET ?1)',"
        "         t.name, c.name, id, id, t.name, near) "
        "FROM tables t, pragma_table_info(t.name) c WHERE c.name != 'checksum'");
    while (sqlite3_step(rows) == SQLITE_ROW)
        ARRAY_PUSH(columns, (Column){fuzz_string(span_of_text((const char *)sqlite3_column_text(rows, 0))),
                                     fuzz_string(span_of_text((const char *)sqlite3_column_text(rows, 1)))});
    sqlite3_finalize(rows);
    REQUIRE(columns.count > 0 && columns.count <= UINT8_MAX);
}

static Kind read_value(sqlite3_stmt *row, Buffer *out) {
    static ChunkCodec codec;
    int type = sqlite3_column_type(row, 0);
    if (type == SQLITE_INTEGER) {
        buffer_put(out, (uint64_t)sqlite3_column_int64(row, 0), sizeof(int64_t));
        return INTEGER;
    }
    if (type == SQLITE_FLOAT) {
        buffer_append(out, &(double){sqlite3_column_double(row, 0)}, sizeof(double));
        return REAL;
    }
    Span bytes = {sqlite3_column_blob(row, 0), (size_t)sqlite3_column_bytes(row, 0)};
    Chunk *chunk = chunk_decode(&codec, bytes, &(Error){""});
    if (chunk) plain_from_chunk(bytes, out);
    else buffer_append(out, bytes.data, bytes.size);
    Kind kind = chunk ? PLAIN_CHUNK : type == SQLITE_TEXT ? TEXT : type == SQLITE_BLOB ? BLOB : NOTHING;
    chunk_destroy(chunk);
    return kind;
}

static void prepare(void) {
    stage_prepare();
    sqlite3 *database;
    REQUIRE(sqlite3_open(stage_restore().text, &database) == SQLITE_OK);
    find_columns(database);
    size_t count = 0;
    for (size_t column = 0; column < columns.count; column++)
        for (int row = 0; row < ROWS_SEEDED; row++) {
            sqlite3_stmt *value = query(database, columns.items[column].select);
            sqlite3_bind_int(value, 1, row);
            Buffer step = {0};
            buffer_put(&step, column | (size_t)row << 8, 2);
            if (sqlite3_step(value) == SQLITE_ROW) {
                Kind kind = read_value(value, &step);
                fuzz_seed_step(kind, buffer_span(&step));
                if (!row) fuzz_seed_step(NOTHING, (Span){step.data, 2});
                if (++count % CHANGES_A_SEED == 0) fuzz_seed_end();
            } else {
                /* A new table needs a row from play_furnish(). Play never reads what was kept aside. */
                REQUIRE_THAT(row || strstr(columns.items[column].select, "FROM [damaged_"),
                             columns.items[column].select);
            }
            buffer_free(&step);
            sqlite3_finalize(value);
        }
    fuzz_seed_end();
    sqlite3_close(database);
}

static void change(sqlite3 *database, const FuzzStep *step) {
    Reader reader = {.rest = step->bytes};
    sqlite3_stmt *update = query(database, columns.items[reader_get(&reader, 1) % columns.count].update);
    sqlite3_bind_int(update, 1, (int)reader_get(&reader, 1));
    Buffer bytes = {0};
    if (step->kind == PLAIN_CHUNK) plain_to_chunk(reader.rest, &bytes);
    else buffer_append(&bytes, reader.rest.data, reader.rest.size);
    union {
        uint64_t bits;
        double number;
    } value = {reader_get(&reader, MIN(reader.rest.size, sizeof value))};
    if (step->kind == INTEGER) sqlite3_bind_int64(update, 2, (int64_t)value.bits);
    else if (step->kind == REAL) sqlite3_bind_double(update, 2, value.number);
    else if (step->kind == TEXT)
        sqlite3_bind_text(update, 2, buffer_text(&bytes), (int)bytes.size, SQLITE_STATIC);
    else if (step->kind != NOTHING)
        sqlite3_bind_blob(update, 2, buffer_text(&bytes), (int)bytes.size, SQLITE_STATIC);
    sqlite3_step(update);
    sqlite3_finalize(update);
    buffer_free(&bytes);
}

static void visit(Stage *stage) {
    static const char *const LINES[] = {
        "history 2 0 0", "history 5 0 5", "sign 2 0 -1", "whois Ada",          "bans",           "allowed",
        "claims Ada",    "land 0 0",      "time",        "setblock 5 1 5 air", "rollback Ada 60"};
    const BlockPos used[] = {STAGE_CHEST, STAGE_FURNACE, STAGE_GRAVE, STAGE_BOX};
    stage_visit(stage, ADA);
    /* Entities wake within this many. */
    stage_tick(stage, TICKS_PER_SECOND / 4 + 1);
    for (size_t i = 0; i < COUNT_OF(used); i++)
        stage_send(stage, ADA, (Message){.type = MSG_EDIT, .edit = {.block = used[i], .uses = true}});
    stage_send(stage, ADA, (Message){.type = MSG_INPUTS, .inputs.count = 2});
    for (size_t i = 0; i < COUNT_OF(LINES); i++) stage_command(stage, LINES[i]);
}

static void run(const FuzzStep *steps, size_t count) {
    sqlite3 *database;
    REQUIRE(sqlite3_open(stage_restore().text, &database) == SQLITE_OK);
    sqlite3_exec(database, "BEGIN", NULL, NULL, NULL);
    for (size_t i = 0; i < count; i++) change(database, &steps[i]);
    REQUIRE(sqlite3_exec(database, "COMMIT", NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(database);
    Stage *stage = stage_open();
    if (!stage) return;
    visit(stage);
    stage_close(stage);
}

const FuzzTarget FUZZ_TARGET = {KIND_COUNT, 32, prepare, run};
