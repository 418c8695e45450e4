/** @file
 *  One connection to SQLite or PostgreSQL that keeps its statements prepared and remembers its first failure.
 *  After a failure every call does nothing, so a transaction is checked once, at sql_end(). One thread uses a
 *  link at a time. sqlite_link.h and postgres_link.h open one.
 *
 *  PostgreSQL may be far away, so statements are sent without waiting for their answers. Only sql_row(),
 *  sql_settle(), sql_script() and sql_end() wait, and only then does a failure show. So ask all that can be
 *  asked before reading the first row.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/base/world_files.h"

typedef struct SqlDriver SqlDriver;

/** The answer to a query. It lasts until its last row is passed or sql_end(), and in SQLite no longer than
 *  until the same text is asked again. */
typedef struct SqlRows SqlRows;

/** The values are SQLite's. */
typedef enum SqlType { SQL_INTEGER = 1, SQL_REAL, SQL_TEXT, SQL_BLOB, SQL_NULL } SqlType;

typedef enum SqlAccess {
    SQL_READ, /**< Sees all as of one moment. */
    SQL_WRITE /**< In PostgreSQL, each statement sees all that was committed before it. */
} SqlAccess;

/** All zero is closed. */
typedef struct SqlLink {
    const SqlDriver *driver;
    void *connection; /**< The driver's. */
    bool is_postgres;
    struct sqlite3 *database; /**< NULL for PostgreSQL. */
    bool failed;
    /* These describe the last failure, and outlast sql_end(). */
    Error failure;
    bool corrupt;     /**< A damaged page of SQLite's. */
    bool unreachable; /**< The connection was lost or could not be made. A commit may have landed. */
    char code[6];     /**< PostgreSQL's SQLSTATE, or "". */
} SqlLink;

void sql_close(SqlLink *link);

void sql_begin(SqlLink *link, SqlAccess access);

/** Runs statements that take no values. */
void sql_script(SqlLink *link, const char *text);

/** Asks one statement, with a value for each letter of `types`: `i` int, `l` int64_t, `d` double, `t` string,
 *  `b` Span (NULL if empty), `B` Span (never NULL). Strings and spans must outlive the rows.
 *
 *  Values stand in the text as `?` or `?1`; it holds no other question mark. PostgreSQL is not sent an
 *  `INDEXED BY name`. Each text stays prepared, with the types of its first use, so put no value into one. */
SqlRows *sql_query(SqlLink *link, const char *text, const char *types, ...);

/** The same for a statement whose rows are not wanted. */
void sql_run(SqlLink *link, const char *text, const char *types, ...);

/** Writes a row in place of any with the same key. `key` and `rest` are lists of columns such as "x, z", and
 *  the values follow in that order. `rest` may be "". */
void sql_replace(SqlLink *link, const char *table, const char *key, const char *rest, const char *types, ...);

/** Asks a query of any size, whose rows are fetched some at a time. It needs a transaction. */
SqlRows *sql_scan(SqlLink *link, const char *text);

/** Steps to the next row. */
bool sql_row(SqlLink *link, SqlRows *rows);

typedef void SqlSequel(SqlLink *link, SqlRows *rows, const void *context);

/** Hands the rows to `sequel` once they are there: at once in SQLite, and in PostgreSQL at the next
 *  sql_settle() or sql_end(), inside the transaction. They show the tables as they were when they were asked
 *  for. `context` must last until then. */
void sql_then(SqlLink *link, SqlRows *rows, SqlSequel *sequel, const void *context);

/** Runs the sequels that are due. With none, it does not wait. */
void sql_settle(SqlLink *link);

/** Says that nothing more will be asked in this transaction, so that its commit travels with its last
 * queries. Their rows can still be read, but it is too late for sql_fail() to undo anything. */
void sql_commit_ahead(SqlLink *link);

/** Returns the first column of the first row, or 0. */
int64_t sql_first(SqlLink *link, SqlRows *rows);

/** The same for a query that takes no values. */
int64_t sql_integer(SqlLink *link, const char *text);

/** PostgreSQL's booleans count as integers. */
SqlType sql_type(SqlRows *row, int column);

static inline bool sql_is_null(SqlRows *row, int column) { return sql_type(row, column) == SQL_NULL; }

/** NULL is read as 0, or as no bytes. */
int64_t sql_int64(SqlRows *row, int column);
int sql_int(SqlRows *row, int column);
double sql_double(SqlRows *row, int column);
Span sql_span(SqlRows *row, int column);

/** Appends the bytes of a column. */
void sql_copy(SqlRows *row, int column, Buffer *out);

/** Copies a column as clean text. */
void sql_text(SqlRows *row, int column, char *out, size_t size);

/** Records a failure that the database cannot see, such as a row that makes no sense. */
void sql_fail(SqlLink *link, const char *cause);

/** Commits the open transaction, or rolls it back if anything failed, and clears the failure. Statements
 *  outside a transaction end with it too. */
bool sql_end(SqlLink *link, Error *error);
