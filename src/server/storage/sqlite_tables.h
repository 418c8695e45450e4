/** @file
 *  The tables of a database as its schema describes them, and their rows as plain values. What checks and
 *  repairs a world works from these, so it misses no table that a later format adds.
 */
#pragma once

#include "common/base/files.h"
#include "server/storage/sqlite_link.h"

#define WORLD_DATABASE_FILE "world.sqlite"

enum { COLUMNS_MAX = 24, SQL_NAME_SIZE = 64 };

typedef struct Column {
    char name[SQL_NAME_SIZE];
    int type; /**< SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT or SQLITE_BLOB. */
    bool required, has_default;
} Column;

/** The columns of a stored record in their order on disk. */
typedef struct Layout {
    char name[SQL_NAME_SIZE]; /**< Of the table or the index. */
    int columns[COLUMNS_MAX]; /**< Below 0 is the rowid. */
    int count;
} Layout;

typedef struct Table {
    Layout layout;
    Column columns[COLUMNS_MAX];
    int column_count;
    bool has_rowids;
    int rowid_column; /**< The one that is the rowid under another name, or -1. */
    ARRAY(Layout) indexes;
} Table;

typedef ARRAY(Table) Tables;

typedef struct Value {
    int type; /**< As a Column's, or SQLITE_NULL, or 0 if it is not known. */
    int64_t integer;
    double real;
    Span bytes; /**< Whoever gave the row owns them. */
} Value;

typedef struct Row {
    const Table *table;
    int64_t rowid;
    Value values[COLUMNS_MAX];
} Row;

/** Lists the tables in the order of their making. The caller ends with tables_free(). */
void tables_read(SqlLink *link, Tables *tables);

void tables_free(Tables *tables);

/** Takes a row of `SELECT *`. It lasts until the statement steps on. */
Row row_from_statement(const Table *table, SqlRows *statement);

/** Finds a value by its column's name. Where there is no such column, its type is 0. */
Value row_value(const Row *row, const char *column);

static inline int64_t row_integer(const Row *row, const char *column) {
    return row_value(row, column).integer;
}

static inline Span row_bytes(const Row *row, const char *column) { return row_value(row, column).bytes; }

/** True if every value has the type of its column, and none that is needed is missing. */
bool row_fits_its_table(const Row *row);

/** Appends the names of the columns, with commas between them. */
void table_put_columns(const Table *table, Buffer *text);

/** Adds the row as it is to a table with the same columns, on either back end. */
void row_insert(SqlLink *link, const char *table, const Row *row);

/** Returns a path to a world's database that SQLite cannot take for a URI. */
Path world_database_path(const char *folder);
