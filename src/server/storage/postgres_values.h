/** @file
 *  Statements and values as PostgreSQL takes and gives them. Values travel in its binary forms.
 */
#pragma once

#include "server/storage/sql_driver.h"

#include <libpq-fe.h>

/** It points into itself and into the statement. Free it with postgres_values_free(). */
typedef struct PostgresValues {
    Oid types[SQL_VALUES_MAX];
    const char *data[SQL_VALUES_MAX];
    int sizes[SQL_VALUES_MAX], formats[SQL_VALUES_MAX];
    uint8_t numbers[SQL_VALUES_MAX][8];
    char *cleaned[SQL_VALUES_MAX];
    size_t total_size;
} PostgresValues;

void postgres_values_encode(PostgresValues *values, const SqlStatement *statement);

void postgres_values_free(PostgresValues *values);

/** Appends a statement of sql_query() in PostgreSQL's spelling. */
void postgres_translate(const char *text, Buffer *out);

SqlType postgres_value_type(const PGresult *result, int row, int column);
int64_t postgres_value_integer(const PGresult *result, int row, int column);
double postgres_value_real(const PGresult *result, int row, int column);
Span postgres_value_bytes(const PGresult *result, int row, int column);
