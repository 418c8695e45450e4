/** @file
 *  Reads the pages and records of an SQLite file without SQLite, which gives up on a whole table at its first
 *  bad page, and on the whole file at a bad header. Any bytes are safe to pass. The layout is that of
 *  https://www.sqlite.org/fileformat2.html.
 */
#pragma once

#include "common/base/durable.h"
#include "server/storage/sqlite_tables.h"

typedef struct Pages {
    DiskFile file, log;
    uint32_t size, count;
    int64_t *in_log; /**< By page: where its newest committed copy lies in the log, or 0. */
    /** From the header, or 0 if that is damaged. */
    uint32_t format, first_free;
} Pages;

/** Opens a database that nobody is using, with what its write-ahead log has committed. The caller calls
 *  pages_close(), even after a failure. */
bool pages_open(Pages *pages, const char *path, bool writable, Error *error);

void pages_close(Pages *pages);

/** Moves the log's pages into a writable database and deletes the log. A kill at any point loses nothing. */
bool pages_fold_log(Pages *pages, Error *error);

/** Sets `marks[page]` for each page on the free list. */
void pages_mark_free(const Pages *pages, bool *marks);

/** One page of a b-tree. All zero is ready; the owner calls node_free(). */
typedef struct Node {
    Buffer bytes, payload;
    size_t cells_at;
    int cell_count;
    bool is_leaf, has_rowids;
    uint32_t last_child;
} Node;

/** The values of a row or of an index's entry. They last until the node is next used. */
typedef struct Record {
    int64_t rowid;
    Value values[COLUMNS_MAX];
    int count;
} Record;

/** Returns false if the page is missing, or is no part of a b-tree. */
bool node_read(Node *node, const Pages *pages, uint32_t number);

void node_free(Node *node);

static inline bool node_has_records(const Node *node) { return node->is_leaf || !node->has_rowids; }

/** Returns the page left of a cell of an inner node, or with `cell_count` the last. 0 if it cannot be read.
 */
uint32_t node_child(const Node *node, int cell);

/** Returns false if the cell is damaged. */
bool node_record(Node *node, const Pages *pages, int cell, Record *record);
