#include "server/storage/sqlite_link.h"

#include "common/base/text_map.h"
#include "server/storage/sql_driver.h"

#include <string.h>

enum { BUSY_TIMEOUT_MS = 5000 };

typedef struct Prepared {
    SqlRows rows;
    sqlite3_stmt *statement;
} Prepared;

typedef struct Connection {
    TextMap by_text;
    ARRAY(Prepared *) all;
} Connection;

static sqlite3_stmt *statement_of(SqlRows *rows) { return ((Prepared *)rows)->statement; }

void sqlite_link_check(SqlLink *link, int result) {
    if (result == SQLITE_OK || result == SQLITE_DONE || link->failed) return;
    sql_fail(link, sqlite3_errmsg(link->database));
    link->corrupt = result == SQLITE_CORRUPT;
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB)
        error_set(&link->failure, "%s" REPAIR_ADVICE, link->failure.text);
    int cause = sqlite3_system_errno(link->database);
    if (cause && (result == SQLITE_IOERR || result == SQLITE_CANTOPEN))
        error_set(&link->failure, "%s (%s)", link->failure.text, strerror(cause));
}

static void close_link(SqlLink *link) {
    Connection *connection = link->connection;
    for (size_t i = 0; i < connection->all.count; i++) {
        sqlite3_finalize(connection->all.items[i]->statement);
        free(connection->all.items[i]);
    }
    ARRAY_FREE(connection->all);
    text_map_free(&connection->by_text);
    free(connection);
    sqlite3_close(link->database);
    link->database = NULL;
}

static void script(SqlLink *link, const char *text) {
    sqlite_link_check(link, sqlite3_exec(link->database, text, NULL, NULL, NULL));
}

static Prepared *prepare(SqlLink *link, const char *text) {
    Connection *connection = link->connection;
    Prepared *known = text_map_get(&connection->by_text, text);
    if (known) return known;
    Prepared fresh = {.rows = {link->driver}};
    sqlite_link_check(link, sqlite3_prepare_v2(link->database, text, -1, &fresh.statement, NULL));
    if (!fresh.statement) return NULL;
    known = mem_duplicate(&fresh, sizeof fresh);
    text_map_put(&connection->by_text, text, known);
    ARRAY_PUSH(connection->all, known);
    return known;
}

static int bind_value(sqlite3_stmt *statement, int place, const SqlValue *value) {
    Span bytes = value->bytes;
    switch (value->type) {
    case 'i':
    case 'l': return sqlite3_bind_int64(statement, place, value->integer);
    case 'd': return sqlite3_bind_double(statement, place, value->real);
    case 't':
        return sqlite3_bind_text(statement, place, bytes.size ? (const char *)bytes.data : "",
                                 (int)bytes.size, SQLITE_STATIC);
    default:
        if (bytes.size) return sqlite3_bind_blob64(statement, place, bytes.data, bytes.size, SQLITE_STATIC);
        return value->type == 'B' ? sqlite3_bind_zeroblob(statement, place, 0)
                                  : sqlite3_bind_null(statement, place);
    }
}

static SqlRows *query(SqlLink *link, const SqlStatement *statement) {
    Prepared *prepared = prepare(link, statement->text);
    if (!prepared) return NULL;
    sqlite3_reset(prepared->statement);
    for (int i = 0; i < statement->count; i++)
        sqlite_link_check(link, bind_value(prepared->statement, i + 1, &statement->values[i]));
    return &prepared->rows;
}

static void run(SqlLink *link, const SqlStatement *statement) { sql_row(link, query(link, statement)); }

static SqlRows *scan(SqlLink *link, const char *text) { return query(link, &(SqlStatement){.text = text}); }

static bool step(SqlLink *link, SqlRows *rows) {
    int result = sqlite3_step(statement_of(rows));
    if (result != SQLITE_ROW) sqlite_link_check(link, result);
    return result == SQLITE_ROW;
}

static void drop(SqlRows *rows) { sqlite3_reset(statement_of(rows)); }

static SqlType type(SqlRows *row, int column) {
    return (SqlType)sqlite3_column_type(statement_of(row), column);
}

static int64_t integer(SqlRows *row, int column) { return sqlite3_column_int64(statement_of(row), column); }

static double real(SqlRows *row, int column) { return sqlite3_column_double(statement_of(row), column); }

static Span bytes(SqlRows *row, int column) {
    const uint8_t *data = sqlite3_column_blob(statement_of(row), column);
    return (Span){data, (size_t)sqlite3_column_bytes(statement_of(row), column)};
}

static void end(SqlLink *link) {
    Connection *connection = link->connection;
    /* A statement left in the middle of its rows would hold on to an old view of the file. */
    for (size_t i = 0; i < connection->all.count; i++) sqlite3_reset(connection->all.items[i]->statement);
    if (!sqlite3_get_autocommit(link->database)) sql_script(link, "COMMIT");
    if (!sqlite3_get_autocommit(link->database)) sqlite3_exec(link->database, "ROLLBACK", NULL, NULL, NULL);
}

static const SqlDriver DRIVER = {.begin = {[SQL_READ] = "BEGIN", [SQL_WRITE] = "BEGIN IMMEDIATE"},
                                 .close = close_link,
                                 .script = script,
                                 .query = query,
                                 .run = run,
                                 .scan = scan,
                                 .step = step,
                                 .drop = drop,
                                 .type = type,
                                 .integer = integer,
                                 .real = real,
                                 .bytes = bytes,
                                 .end = end};

bool sqlite_link_open(SqlLink *link, const char *path, int flags, Error *error) {
    *link = (SqlLink){.driver = &DRIVER, .connection = mem_alloc(sizeof(Connection))};
    sqlite_link_check(link, sqlite3_open_v2(path, &link->database, flags | SQLITE_OPEN_NOMUTEX, NULL));
    if (link->failed) return FAIL(error, "%s", link->failure.text);
    sqlite3_busy_timeout(link->database, BUSY_TIMEOUT_MS);
    return true;
}
