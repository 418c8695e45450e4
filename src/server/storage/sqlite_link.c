#include "server/storage/sqlite_link.h"

#include "common/base/text.h"

#include <string.h>

enum { BUSY_TIMEOUT_MS = 5000 };

void sql_fail(SqlLink *link, const char *cause) {
    if (link->failed) return;
    error_set(&link->failure, "%s", cause);
    link->failed = true;
    link->corrupt = false;
}

void sql_check(SqlLink *link, int result) {
    if (result == SQLITE_OK || result == SQLITE_DONE || link->failed) return;
    sql_fail(link, sqlite3_errmsg(link->database));
    link->corrupt = result == SQLITE_CORRUPT;
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB)
        error_set(&link->failure, "%s" REPAIR_ADVICE, link->failure.text);
    int cause = sqlite3_system_errno(link->database);
    if (cause && (result == SQLITE_IOERR || result == SQLITE_CANTOPEN))
        error_set(&link->failure, "%s (%s)", link->failure.text, strerror(cause));
}

bool sql_open(SqlLink *link, const char *path, int flags, Error *error) {
    sql_check(link, sqlite3_open_v2(path, &link->database, flags | SQLITE_OPEN_NOMUTEX, NULL));
    if (link->failed) return FAIL(error, "%s", link->failure.text);
    sqlite3_busy_timeout(link->database, BUSY_TIMEOUT_MS);
    return true;
}

void sql_close(SqlLink *link) {
    for (size_t i = 0; i < link->statements.count; i++) sqlite3_finalize(link->statements.items[i].prepared);
    ARRAY_FREE(link->statements);
    sqlite3_close(link->database);
    link->database = NULL;
}

void sql_script(SqlLink *link, const char *text) {
    if (!link->failed) sql_check(link, sqlite3_exec(link->database, text, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(SqlLink *link, const char *text) {
    for (size_t i = 0; i < link->statements.count; i++)
        if (link->statements.items[i].text == text) return link->statements.items[i].prepared;
    sqlite3_stmt *prepared = NULL;
    sql_check(link, sqlite3_prepare_v2(link->database, text, -1, &prepared, NULL));
    if (prepared) ARRAY_PUSH(link->statements, (SqlStatement){text, prepared});
    return prepared;
}

static int bind_span(sqlite3_stmt *statement, int place, Span span) {
    return sqlite3_bind_blob64(statement, place, span.size ? span.data : NULL, span.size, SQLITE_STATIC);
}

sqlite3_stmt *sql_query(SqlLink *link, const char *text, const char *types, ...) {
    sqlite3_stmt *statement = link->failed ? NULL : prepare(link, text);
    if (!statement) return NULL;
    sqlite3_reset(statement);
    va_list values;
    va_start(values, types);
    for (int place = 1; *types; place++, types++) {
        int result;
        switch (*types) {
        case 'i': result = sqlite3_bind_int(statement, place, va_arg(values, int)); break;
        case 'l': result = sqlite3_bind_int64(statement, place, va_arg(values, int64_t)); break;
        case 'd': result = sqlite3_bind_double(statement, place, va_arg(values, double)); break;
        case 't':
            result = sqlite3_bind_text(statement, place, va_arg(values, const char *), -1, SQLITE_STATIC);
            break;
        default: result = bind_span(statement, place, va_arg(values, Span));
        }
        sql_check(link, result);
    }
    va_end(values);
    return statement;
}

bool sql_row(SqlLink *link, sqlite3_stmt *statement) {
    if (link->failed) return false;
    int result = sqlite3_step(statement);
    if (result != SQLITE_ROW) sql_check(link, result);
    return result == SQLITE_ROW;
}

int64_t sql_integer(SqlLink *link, const char *text) {
    sqlite3_stmt *row = sql_query(link, text, "");
    int64_t value = sql_row(link, row) ? sqlite3_column_int64(row, 0) : 0;
    sqlite3_reset(row);
    return value;
}

Span sql_span(sqlite3_stmt *row, int column) {
    const uint8_t *data = sqlite3_column_blob(row, column);
    return (Span){data, (size_t)sqlite3_column_bytes(row, column)};
}

void sql_copy(sqlite3_stmt *row, int column, Buffer *out) {
    Span bytes = sql_span(row, column);
    buffer_append(out, bytes.data, bytes.size);
}

void sql_text(sqlite3_stmt *row, int column, char *out, size_t size) {
    Span text = sql_span(row, column);
    text_clean(out, size, (const char *)text.data, text.size);
}

bool sql_end(SqlLink *link, Error *error) {
    /* A statement left in the middle of its rows would hold on to an old view of the file. */
    for (size_t i = 0; i < link->statements.count; i++) sqlite3_reset(link->statements.items[i].prepared);
    if (!sqlite3_get_autocommit(link->database)) sql_script(link, "COMMIT");
    if (!link->failed) return true;
    if (!sqlite3_get_autocommit(link->database)) sqlite3_exec(link->database, "ROLLBACK", NULL, NULL, NULL);
    *error = link->failure;
    link->failed = false;
    return false;
}
