/** @file
 *  What a database has to supply for an SqlLink. Only `end` and `close` are called on a link that has failed.
 */
#pragma once

#include "server/storage/sql_link.h"

enum { SQL_VALUES_MAX = 24 };

typedef struct SqlValue {
    char type; /**< A letter of sql_query(). */
    int64_t integer;
    double real;
    Span bytes;
} SqlValue;

typedef struct SqlStatement {
    const char *text;
    SqlValue values[SQL_VALUES_MAX];
    int count;
} SqlStatement;

/** A driver's rows start with this. */
struct SqlRows {
    const SqlDriver *driver;
};

/** The last three may be NULL if the database is at hand. */
struct SqlDriver {
    const char *begin[2]; /**< By SqlAccess. */
    void (*close)(SqlLink *link);
    void (*script)(SqlLink *link, const char *text);
    SqlRows *(*query)(SqlLink *link, const SqlStatement *statement);
    void (*run)(SqlLink *link, const SqlStatement *statement);
    SqlRows *(*scan)(SqlLink *link, const char *text);
    bool (*step)(SqlLink *link, SqlRows *rows);
    /** Passes over the rows that are left. */
    void (*drop)(SqlRows *rows);
    SqlType (*type)(SqlRows *row, int column);
    int64_t (*integer)(SqlRows *row, int column);
    double (*real)(SqlRows *row, int column);
    Span (*bytes)(SqlRows *row, int column);
    /** Commits, or rolls back if the link has failed. */
    void (*end)(SqlLink *link);
    void (*then)(SqlLink *link, SqlRows *rows, SqlSequel *sequel, const void *context);
    void (*settle)(SqlLink *link);
    void (*commit_ahead)(SqlLink *link);
};

/** Like sql_run(), for values that are known only at run time. */
void sql_run_statement(SqlLink *link, const SqlStatement *statement);
