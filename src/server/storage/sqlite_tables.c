#include "server/storage/sqlite_tables.h"

#include "common/base/text.h"
#include "server/storage/sql_driver.h"

#include <string.h>

static int declared_type(const char *name) {
    if (text_same(name, "INTEGER")) return SQLITE_INTEGER;
    if (text_same(name, "REAL")) return SQLITE_FLOAT;
    return text_same(name, "TEXT") ? SQLITE_TEXT : SQLITE_BLOB;
}

static void read_columns(SqlLink *link, Table *table) {
    SqlRows *row = sql_query(
        link, "SELECT name, type, \"notnull\", dflt_value IS NOT NULL, pk FROM pragma_table_info(?)", "t",
        table->layout.name);
    int key_count = 0;
    while (sql_row(link, row)) {
        if (table->column_count == COLUMNS_MAX - 1) {
            sql_fail(link, "a table has too many columns");
            return;
        }
        Column *column = &table->columns[table->column_count];
        char type[SQL_NAME_SIZE];
        sql_text(row, 0, column->name, sizeof column->name);
        sql_text(row, 1, type, sizeof type);
        column->type = declared_type(type);
        bool is_key = sql_int(row, 4);
        column->required = is_key || sql_int(row, 2);
        column->has_default = sql_int(row, 3);
        key_count += is_key;
        if (is_key && table->has_rowids && column->type == SQLITE_INTEGER)
            table->rowid_column = table->column_count;
        table->layout.columns[table->layout.count++] = table->column_count++;
    }
    if (key_count != 1) table->rowid_column = -1;
}

static void read_layout(SqlLink *link, Layout *layout) {
    SqlRows *row =
        sql_query(link, "SELECT cid FROM pragma_index_xinfo(?) LIMIT ?", "ti", layout->name, COLUMNS_MAX);
    for (layout->count = 0; sql_row(link, row);) layout->columns[layout->count++] = sql_int(row, 0);
}

static void read_indexes(SqlLink *link, Table *table) {
    SqlRows *row = sql_query(link, "SELECT name FROM sqlite_schema WHERE type = 'index' AND tbl_name = ?",
                             "t", table->layout.name);
    while (sql_row(link, row)) {
        Layout index = {0};
        sql_text(row, 0, index.name, sizeof index.name);
        read_layout(link, &index);
        ARRAY_PUSH(table->indexes, index);
    }
}

void tables_read(SqlLink *link, Tables *tables) {
    SqlRows *row =
        sql_query(link,
                  "SELECT name, EXISTS (SELECT 1 FROM pragma_index_xinfo(s.name)) FROM sqlite_schema AS s "
                  "WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY rowid",
                  "");
    while (sql_row(link, row)) {
        Table table = {.has_rowids = !sql_int(row, 1), .rowid_column = -1};
        sql_text(row, 0, table.layout.name, sizeof table.layout.name);
        read_columns(link, &table);
        if (!table.has_rowids) read_layout(link, &table.layout);
        read_indexes(link, &table);
        ARRAY_PUSH(*tables, table);
    }
}

void tables_free(Tables *tables) {
    for (size_t i = 0; i < tables->count; i++) ARRAY_FREE(tables->items[i].indexes);
    ARRAY_FREE(*tables);
}

Row row_from_statement(const Table *table, SqlRows *statement) {
    Row row = {.table = table};
    for (int i = 0; i < table->column_count; i++) {
        Value *value = &row.values[i];
        value->type = (int)sql_type(statement, i);
        if (value->type == SQLITE_INTEGER) value->integer = sql_int64(statement, i);
        if (value->type == SQLITE_INTEGER || value->type == SQLITE_FLOAT)
            value->real = sql_double(statement, i);
        else value->bytes = sql_span(statement, i);
    }
    return row;
}

Value row_value(const Row *row, const char *column) {
    for (int i = 0; i < row->table->column_count; i++)
        if (!strcmp(row->table->columns[i].name, column)) return row->values[i];
    return (Value){0};
}

bool row_fits_its_table(const Row *row) {
    for (int i = 0; i < row->table->column_count; i++) {
        const Column *column = &row->table->columns[i];
        int type = row->values[i].type;
        /* A row that is older than a column lacks it, and a whole real is stored as an integer. */
        bool fits = !type ? !column->required || column->has_default
                    : type == SQLITE_NULL
                        ? !column->required
                        : type == column->type || (type == SQLITE_INTEGER && column->type == SQLITE_FLOAT);
        if (!fits) return false;
    }
    return true;
}

void table_put_columns(const Table *table, Buffer *text) {
    for (int i = 0; i < table->column_count; i++)
        buffer_printf(text, "%s%s", i ? ", " : "", table->columns[i].name);
}

static char letter_of(const Column *column, const Value *value) {
    if (value->type == SQLITE_INTEGER) return column->type == SQLITE_FLOAT ? 'd' : 'l';
    if (value->type == SQLITE_FLOAT) return 'd';
    return value->type == SQLITE_TEXT ? 't' : 'B';
}

/* A statement keeps the types of its first use, so NULL is a part of its text. */
void row_insert(SqlLink *link, const char *table, const Row *row) {
    Buffer text = {0};
    buffer_printf(&text, "INSERT INTO %s (", table);
    table_put_columns(row->table, &text);
    buffer_printf(&text, ") VALUES (");
    SqlStatement statement = {0};
    for (int i = 0; i < row->table->column_count; i++) {
        const Value *value = &row->values[i];
        bool is_null = value->type == SQLITE_NULL;
        buffer_printf(&text, "%s%s", is_null ? "NULL" : "?", i + 1 < row->table->column_count ? ", " : ")");
        if (!is_null)
            statement.values[statement.count++] = (SqlValue){letter_of(&row->table->columns[i], value),
                                                             value->integer, value->real, value->bytes};
    }
    statement.text = buffer_text(&text);
    sql_run_statement(link, &statement);
    buffer_free(&text);
}

Path world_database_path(const char *folder) {
    return path_join(*folder == '/' ? folder : path_join(".", folder).text, WORLD_DATABASE_FILE);
}
