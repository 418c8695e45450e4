#include "server/storage/sql_link.h"

#include "common/base/text.h"
#include "server/storage/sql_driver.h"

#include <assert.h>
#include <string.h>

void sql_fail(SqlLink *link, const char *cause) {
    if (link->failed) return;
    error_set(&link->failure, "%s", cause);
    link->failed = true;
    link->corrupt = link->unreachable = false;
    link->code[0] = 0;
}

void sql_close(SqlLink *link) {
    if (link->driver) link->driver->close(link);
    link->driver = NULL;
    link->connection = NULL;
}

void sql_begin(SqlLink *link, SqlAccess access) { sql_run(link, link->driver->begin[access], ""); }

void sql_script(SqlLink *link, const char *text) {
    if (!link->failed) link->driver->script(link, text);
}

static void gather(SqlStatement *statement, const char *text, const char *types, va_list values) {
    assert(strlen(types) <= SQL_VALUES_MAX);
    statement->text = text;
    for (statement->count = 0; *types; types++) {
        SqlValue value = {.type = *types};
        switch (*types) {
        /* NOLINTNEXTLINE(bugprone-branch-clone) */
        case 'i': value.integer = va_arg(values, int); break;
        case 'l': value.integer = va_arg(values, int64_t); break;
        case 'd': value.real = va_arg(values, double); break;
        case 't':
            value.bytes.data = (const uint8_t *)va_arg(values, const char *);
            value.bytes.size = strlen((const char *)value.bytes.data);
            break;
        default: value.bytes = va_arg(values, Span);
        }
        statement->values[statement->count++] = value;
    }
}

SqlRows *sql_query(SqlLink *link, const char *text, const char *types, ...) {
    SqlStatement statement;
    va_list values;
    va_start(values, types);
    gather(&statement, text, types, values);
    va_end(values);
    return link->failed ? NULL : link->driver->query(link, &statement);
}

void sql_run_statement(SqlLink *link, const SqlStatement *statement) {
    if (!link->failed) link->driver->run(link, statement);
}

void sql_run(SqlLink *link, const char *text, const char *types, ...) {
    SqlStatement statement;
    va_list values;
    va_start(values, types);
    gather(&statement, text, types, values);
    va_end(values);
    sql_run_statement(link, &statement);
}

static void put_update(Buffer *text, const char *key, const char *rest) {
    buffer_printf(text, " ON CONFLICT (%s) DO %s", key, *rest ? "UPDATE SET " : "NOTHING");
    while (*rest) {
        int length = (int)strcspn(rest, ", ");
        buffer_printf(text, "%.*s = excluded.%.*s%s", length, rest, length, rest, rest[length] ? ", " : "");
        rest += length;
        rest += strspn(rest, ", ");
    }
}

void sql_replace(SqlLink *link, const char *table, const char *key, const char *rest, const char *types,
                 ...) {
    Buffer text = {0};
    buffer_printf(&text, "%s INTO %s (%s%s%s) VALUES (?", link->is_postgres ? "INSERT" : "REPLACE", table,
                  key, *rest ? ", " : "", rest);
    for (size_t i = 1; types[i]; i++) buffer_append(&text, ", ?", 3);
    buffer_append(&text, ")", 1);
    if (link->is_postgres) put_update(&text, key, rest);
    SqlStatement statement;
    va_list values;
    va_start(values, types);
    gather(&statement, buffer_text(&text), types, values);
    va_end(values);
    sql_run_statement(link, &statement);
    buffer_free(&text);
}

SqlRows *sql_scan(SqlLink *link, const char *text) {
    return link->failed ? NULL : link->driver->scan(link, text);
}

bool sql_row(SqlLink *link, SqlRows *rows) { return !link->failed && rows && link->driver->step(link, rows); }

void sql_then(SqlLink *link, SqlRows *rows, SqlSequel *sequel, const void *context) {
    if (link->failed) return;
    if (link->driver->then) link->driver->then(link, rows, sequel, context);
    else sequel(link, rows, context);
}

void sql_settle(SqlLink *link) {
    if (!link->failed && link->driver->settle) link->driver->settle(link);
}

void sql_commit_ahead(SqlLink *link) {
    sql_settle(link);
    if (!link->failed && link->driver->commit_ahead) link->driver->commit_ahead(link);
}

int64_t sql_first(SqlLink *link, SqlRows *rows) {
    int64_t value = sql_row(link, rows) ? sql_int64(rows, 0) : 0;
    if (rows) rows->driver->drop(rows);
    return value;
}

int64_t sql_integer(SqlLink *link, const char *text) { return sql_first(link, sql_query(link, text, "")); }

SqlType sql_type(SqlRows *row, int column) { return row->driver->type(row, column); }

int64_t sql_int64(SqlRows *row, int column) { return row->driver->integer(row, column); }

int sql_int(SqlRows *row, int column) { return (int)sql_int64(row, column); }

double sql_double(SqlRows *row, int column) { return row->driver->real(row, column); }

Span sql_span(SqlRows *row, int column) { return row->driver->bytes(row, column); }

void sql_copy(SqlRows *row, int column, Buffer *out) {
    Span bytes = sql_span(row, column);
    buffer_append(out, bytes.data, bytes.size);
}

void sql_text(SqlRows *row, int column, char *out, size_t size) {
    Span text = sql_span(row, column);
    text_clean(out, size, (const char *)text.data, text.size);
}

bool sql_end(SqlLink *link, Error *error) {
    sql_settle(link);
    if (link->driver) link->driver->end(link);
    if (!link->failed) return true;
    *error = link->failure;
    link->failed = false;
    return false;
}
