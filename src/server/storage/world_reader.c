#include "server/storage/world_reader.h"

#include "common/base/text.h"
#include "server/storage/bag_rows.h"
#include "server/storage/postgres_schema.h"
#include "server/storage/postgres_worlds.h"
#include "server/storage/sqlite_schema.h"
#include "server/storage/world_check.h"

#include <sodium.h>
#include <string.h>

/* Between two fetches the reader may be busy with a slow disk. */
#define GREETING "SET idle_in_transaction_session_timeout = '1h'; SET enable_seqscan = on"

#define OWN_TABLES "FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'"

enum { COLUMN_MARKS = 4 };

static bool open_model(WorldReader *reader, Error *error) {
    if (!sqlite_link_open(&reader->model, ":memory:", SQLITE_OPEN_READWRITE, error) ||
        !schema_prepare_writer(&reader->model, 0, error))
        return false;
    tables_read(&reader->model, &reader->tables);
    return sql_end(&reader->model, error);
}

static void copy_pages(SqlLink *from, SqlLink *to) {
    if (to->failed) return;
    sqlite3_backup *backup = sqlite3_backup_init(to->database, "main", from->database, "main");
    if (backup) sqlite3_backup_step(backup, -1);
    sqlite_link_check(to, backup ? sqlite3_backup_finish(backup) : SQLITE_ERROR);
}

/* A database with no name is a temporary file, which SQLite deletes. */
static bool bring_up_to_date(SqlLink *link, Error *error) {
    SqlLink original = *link;
    int format;
    bool ok = sqlite_link_open(link, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    copy_pages(&original, link);
    sql_close(&original);
    return ok && schema_check(link, &format, error) && schema_prepare_writer(link, format, error);
}

static bool has_not_failed(const SqlLink *link, Error *error) {
    return !link->failed || FAIL(error, "%s", link->failure.text);
}

bool world_reader_open_folder(WorldReader *reader, const char *folder, Error *error) {
    *reader = (WorldReader){0};
    SqlLink *link = &reader->link;
    int format;
    if (!open_model(reader, error) || !sqlite_open_world(link, folder, &format, error) ||
        (format < WORLD_FORMAT_VERSION && !bring_up_to_date(link, error)))
        return false;
    /* The first read fixes the moment. */
    sql_begin(link, SQL_READ);
    sql_integer(link, "PRAGMA user_version");
    return has_not_failed(link, error);
}

static void read_entry(WorldReader *reader) {
    SqlLink *link = &reader->link;
    SqlRows *row = sql_query(link,
                             "SELECT name, is_creative, server_secret FROM hewn.worlds WHERE id = ? AND "
                             "(EXISTS (SELECT FROM world) OR EXISTS (SELECT FROM blocks))",
                             "i", reader->world_id);
    if (!sql_row(link, row)) {
        sql_fail(link, "there is no world there yet");
        return;
    }
    sql_text(row, 0, reader->name, sizeof reader->name);
    reader->is_creative = sql_int(row, 1);
    Span secret = sql_span(row, 2);
    reader->has_secret = secret.size == sizeof reader->secret;
    if (reader->has_secret) memcpy(reader->secret, secret.data, secret.size);
}

static bool has_table(const WorldReader *reader, size_t index) {
    return !reader->link.is_postgres ||
           postgres_format_has_table(reader->format, reader->tables.items[index].layout.name);
}

/* A table that `trim` rewrites, or that is dropped, after the moment is fixed would seem empty. Locking fixes
 * no moment. */
static void hold_tables(WorldReader *reader) {
    Buffer script = {0};
    buffer_printf(&script, "LOCK own_bags, grave_marks");
    for (size_t i = 0; i < reader->tables.count; i++)
        if (has_table(reader, i)) buffer_printf(&script, ", %s", reader->tables.items[i].layout.name);
    buffer_printf(&script, " IN ACCESS SHARE MODE");
    sql_script(&reader->link, buffer_text(&script));
    buffer_free(&script);
}

bool world_reader_open_database(WorldReader *reader, const char *url, const char *name, bool is_patient,
                                Error *error) {
    *reader = (WorldReader){0};
    SqlLink *link = &reader->link;
    PostgresOptions options = {
        .url = url, .purpose = "copier", .is_patient = is_patient, .greeting = GREETING};
    if (!open_model(reader, error) || !postgres_link_open(link, &options, error) ||
        !postgres_world_find(link, name, &reader->world_id, error))
        return false;
    reader->format = postgres_world_format(link, reader->world_id);
    if (!sql_end(link, error)) return false;
    char script[96];
    text_format(script, sizeof script, "SET LOCAL search_path = hewn_world_%d, hewn", reader->world_id);
    sql_begin(link, SQL_READ);
    sql_script(link, script);
    hold_tables(reader);
    read_entry(reader);
    reader->database_mark = postgres_worlds_mark(link);
    return has_not_failed(link, error);
}

void world_reader_close(WorldReader *reader) {
    sql_close(&reader->link);
    sql_close(&reader->model);
    tables_free(&reader->tables);
    sodium_memzero(reader->secret, sizeof reader->secret);
}

/* Counting a large table in PostgreSQL may outlast the link's patience. */
static int64_t estimate_rows(WorldReader *reader) {
    SqlLink *link = &reader->link;
    if (link->is_postgres) return sql_integer(link, "SELECT sum(greatest(reltuples, 0))::bigint " OWN_TABLES);
    int64_t total = 0;
    for (size_t i = 0; i < reader->tables.count; i++) {
        char text[2 * SQL_NAME_SIZE];
        text_format(text, sizeof text, "SELECT count(*) FROM %s", reader->tables.items[i].layout.name);
        total += sql_integer(link, text);
    }
    return total;
}

static bool holds_shared_bags(const WorldReader *reader, const Table *table) {
    return reader->link.is_postgres && !reader->is_creative && !strcmp(table->layout.name, "bags");
}

static SqlRows *scan(WorldReader *reader, const Table *table) {
    const char *name = table->layout.name;
    Buffer text = {0};
    buffer_printf(&text, "SELECT ");
    table_put_columns(table, &text);
    if (holds_shared_bags(reader, table))
        buffer_printf(&text, ", marks FROM hewn.bags LEFT JOIN grave_marks USING (key, creative)");
    else buffer_printf(&text, " FROM %s", reader->is_creative && !strcmp(name, "bags") ? "own_bags" : name);
    SqlRows *rows = sql_scan(&reader->link, buffer_text(&text));
    buffer_free(&text);
    return rows;
}

bool world_reader_walk(WorldReader *reader, const char *title, const Observer *observer, RowVisitor *visit,
                       void *user, Error *error) {
    SqlLink *link = &reader->link;
    int64_t done = 0, total = estimate_rows(reader);
    Buffer bag = {0};
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < reader->tables.count; i++) {
        if (!has_table(reader, i)) continue;
        const Table *table = &reader->tables.items[i];
        for (SqlRows *rows = scan(reader, table); goes_on && sql_row(link, rows);) {
            /* An estimate that has been passed says nothing. */
            if (done > total) total = 0;
            if (!observer_advance(observer, title, "records", done++, total))
                sql_fail(link, "it was cancelled");
            Row row = row_from_statement(table, rows);
            if (holds_shared_bags(reader, table) && !sql_is_null(rows, COLUMN_MARKS))
                bag_row_swap_marks(&row, sql_span(rows, COLUMN_MARKS), &bag);
            goes_on = visit(user, &row);
        }
    }
    buffer_free(&bag);
    return has_not_failed(link, error);
}

static bool insert(void *target, const Row *row) {
    row_insert(target, row->table->layout.name, row);
    return !((SqlLink *)target)->failed;
}

bool world_reader_export(WorldReader *reader, SqlLink *target, const Observer *observer, Error *error) {
    sql_script(target, "PRAGMA journal_mode = OFF; PRAGMA locking_mode = EXCLUSIVE");
    copy_pages(&reader->model, target);
    sql_begin(target, SQL_WRITE);
    return world_reader_walk(reader, "copying", observer, insert, target, error) && sql_end(target, error);
}

int64_t world_reader_size(WorldReader *reader) {
    return sql_integer(&reader->link,
                       reader->link.is_postgres
                           ? "SELECT sum(pg_total_relation_size(oid))::bigint " OWN_TABLES
                           : "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
}

/* Other servers change the accounts, the rulings and the shared bags. */
int64_t world_reader_state(WorldReader *reader) {
    return sql_first(&reader->link,
                     sql_query(&reader->link,
                               "SELECT hashtextextended(concat_ws(' ', (SELECT last_batch FROM world), "
                               "(SELECT latest FROM hewn.revision), "
                               "(SELECT sum(checksum) FROM hewn.bags WHERE ? = 0)), 0)",
                               "i", reader->is_creative));
}

bool world_reader_seems_creative(WorldReader *reader) {
    return sql_integer(&reader->link, "SELECT sum(2 * creative - 1) FROM bags WHERE key NOT IN "
                                      "(SELECT key FROM residents WHERE mode <> 0)") > 0;
}
