/** @file
 *  One SQLite connection that keeps its statements prepared and remembers its first failure. After a
 *  failure every call does nothing, so a transaction is checked once, at sql_end().
 */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/base/world_files.h"

#include <sqlite3.h>

typedef struct SqlStatement {
    const char *text;
    sqlite3_stmt *prepared;
} SqlStatement;

typedef struct SqlLink {
    sqlite3 *database;
    ARRAY(SqlStatement) statements;
    bool failed;
    Error failure;
    bool corrupt; /**< The last failure was a damaged page. */
} SqlLink;

/** `flags` are SQLITE_OPEN_*. The caller calls sql_close(), even after a failure. */
bool sql_open(SqlLink *link, const char *path, int flags, Error *error);

void sql_close(SqlLink *link);

/** Runs statements that take no values. */
void sql_script(SqlLink *link, const char *text);

/** Prepares `text`, which must be a literal, and binds one value for each letter of `types`: `i` int,
 *  `l` int64_t, `d` double, `t` string, `b` Span (NULL if empty). Strings and spans must outlive the rows. */
sqlite3_stmt *sql_query(SqlLink *link, const char *text, const char *types, ...);

/** Steps to the next row. A statement that changes something runs here, and gives none. */
bool sql_row(SqlLink *link, sqlite3_stmt *statement);

#define SQL_RUN(link, ...) sql_row(link, sql_query(link, __VA_ARGS__))

/** Returns the first column of the first row, or 0. */
int64_t sql_integer(SqlLink *link, const char *text);

Span sql_span(sqlite3_stmt *row, int column);

/** Appends the bytes of a column. */
void sql_copy(sqlite3_stmt *row, int column, Buffer *out);

/** Copies a column as clean text. */
void sql_text(sqlite3_stmt *row, int column, char *out, size_t size);

/** Records a failure that SQLite cannot see, such as a row that makes no sense. */
void sql_fail(SqlLink *link, const char *cause);

/** Records the result of a direct call to SQLite, if it is a failure. */
void sql_check(SqlLink *link, int result);

/** Commits the open transaction, or rolls it back if anything failed, and clears the failure. */
bool sql_end(SqlLink *link, Error *error);
