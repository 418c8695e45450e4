#include "server/storage/sqlite_salvage.h"

#include "common/base/text.h"

#include <string.h>

typedef ARRAY(uint32_t) PageList;

/* The pages of a table or of an index. */
typedef struct Tree {
    const Table *table;
    const Layout *layout;
    uint32_t root;
    PageList pages; /* Those with records. The ones that were cut off come last. */
    size_t attached;
    int missing;
} Tree;

typedef struct Work {
    const Pages *pages;
    SqlLink *target;
    const Observer *observer;
    Salvage *salvage;
    RowJudge judge;
    Tables tables;
    ARRAY(Tree) trees; /* Each table is followed by its indexes. */
    bool *taken;       /* By page. */
    Node node;
    Buffer unlisted; /* The tables whose roots are not known. */
    int64_t done, total;
    bool cancelled;
} Work;

static const Table SCHEMA = {.layout = {"sqlite_schema", {0, 1, 2, 3, 4}, 5},
                             .columns = {{"type", SQLITE_TEXT, true, false},
                                         {"name", SQLITE_TEXT, true, false},
                                         {"tbl_name", SQLITE_TEXT, true, false},
                                         {"rootpage", SQLITE_INTEGER, true, false},
                                         {"sql", SQLITE_TEXT, false, false}},
                             .column_count = 5,
                             .has_rowids = true,
                             .rowid_column = -1};

static bool is_index(const Tree *tree) { return tree->layout != &tree->table->layout; }

static bool has_rowids(const Tree *tree) { return !is_index(tree) && tree->table->has_rowids; }

static bool is_broken(const Tree *tree) { return tree->missing || !tree->root; }

static bool goes_on(Work *work, const char *title) {
    work->cancelled |= !observer_advance(work->observer, title, "pages", work->done++, work->total);
    return !work->cancelled && !work->target->failed;
}

/* Reads a cell of the current node. From an index, it gives those values of the row that the index has. */
static bool read_row(Work *work, const Tree *tree, int cell, Row *row) {
    Record record;
    const Table *table = tree->table;
    if (!node_record(&work->node, work->pages, cell, &record) || record.count > tree->layout->count)
        return false;
    *row = (Row){.table = table, .rowid = record.rowid};
    for (int i = 0; i < record.count; i++) {
        int column = tree->layout->columns[i];
        if (column < 0) row->rowid = record.values[i].integer;
        else row->values[column] = record.values[i];
    }
    if (table->rowid_column >= 0) {
        Value *id = &row->values[table->rowid_column];
        if (!is_index(tree) && id->type != SQLITE_NULL) return false;
        *id = (Value){.type = SQLITE_INTEGER, .integer = row->rowid};
    }
    return !is_index(tree) || record.count == tree->layout->count;
}

/* A pointer that is damaged may lead into another tree. */
static bool node_belongs(Work *work, const Tree *tree) {
    const Node *node = &work->node;
    if (node->has_rowids != has_rowids(tree)) return false;
    Row row;
    for (int cell = 0; node_has_records(node) && cell < node->cell_count; cell++)
        if (read_row(work, tree, cell, &row) && (is_index(tree) || row_fits_its_table(&row))) return true;
    return !node_has_records(node) || !node->cell_count;
}

static void walk(Work *work, Tree *tree) {
    PageList pending = {0};
    if (tree->root) ARRAY_PUSH(pending, tree->root);
    while (pending.count && goes_on(work, "searching")) {
        uint32_t page = pending.items[--pending.count];
        if (!node_read(&work->node, work->pages, page) || work->taken[page] || !node_belongs(work, tree)) {
            tree->missing++;
            continue;
        }
        work->taken[page] = true;
        if (node_has_records(&work->node)) ARRAY_PUSH(tree->pages, page);
        for (int cell = work->node.cell_count; !work->node.is_leaf && cell >= 0; cell--)
            ARRAY_PUSH(pending, node_child(&work->node, cell));
    }
    tree->attached = tree->pages.count;
    work->salvage->found_damage |= is_broken(tree);
    ARRAY_FREE(pending);
}

static bool take_roots(Work *work, const Tree *schema, uint32_t page) {
    bool found = false;
    if (!node_read(&work->node, work->pages, page) || !work->node.has_rowids || !work->node.is_leaf)
        return false;
    Row row;
    for (int cell = 0; cell < work->node.cell_count; cell++) {
        if (!read_row(work, schema, cell, &row) || !row_fits_its_table(&row)) continue;
        Span name = row_bytes(&row, "name");
        for (Tree *tree = work->trees.items; tree < work->trees.items + work->trees.count; tree++) {
            if (name.size != strlen(tree->layout->name) ||
                memcmp(name.data, tree->layout->name, name.size) != 0)
                continue;
            if (!tree->root) tree->root = (uint32_t)row_integer(&row, "rootpage");
            found = true;
        }
    }
    return found;
}

static void find_roots(Work *work) {
    Tree schema = {.table = &SCHEMA, .layout = &SCHEMA.layout, .root = 1};
    walk(work, &schema);
    for (size_t i = 0; i < schema.pages.count; i++) take_roots(work, &schema, schema.pages.items[i]);
    for (uint32_t page = 2; schema.missing && page <= work->pages->count; page++)
        if (!work->taken[page]) work->taken[page] = take_roots(work, &schema, page);
    ARRAY_FREE(schema.pages);
}

/* Several tables have the same columns, so the one whose rule the most rows pass has the page. A rule with a
 * checksum counts for more, and between equals a table that has lost pages. */
static int fitness(Work *work, const Tree *tree) {
    if (is_index(tree) || work->node.has_rowids != has_rowids(tree)) return 0;
    int passed = 0;
    Row row;
    for (int cell = 0; cell < work->node.cell_count; cell++)
        passed += read_row(work, tree, cell, &row) && !row_fault(&work->judge, &row);
    int strength = row_rule_strength(tree->table);
    return passed ? (strength << 20) + 2 * passed + is_broken(tree) : 0;
}

/* The entries of some indexes would pass for rows of a table that has no rowids. */
static bool may_be_of_an_index(Work *work) {
    for (const Tree *tree = work->trees.items; tree < work->trees.items + work->trees.count; tree++) {
        Row row;
        bool fits = is_index(tree) && is_broken(tree) && !work->node.has_rowids && work->node.cell_count &&
                    read_row(work, tree, 0, &row);
        for (int i = 0; fits && i < tree->table->column_count; i++)
            fits = !row.values[i].type || row.values[i].type == tree->table->columns[i].type;
        if (fits) return true;
    }
    return false;
}

static void adopt_orphans(Work *work) {
    pages_mark_free(work->pages, work->taken);
    for (uint32_t page = 2; page <= work->pages->count; page++) {
        if (work->taken[page] || !goes_on(work, "searching")) continue;
        if (!node_read(&work->node, work->pages, page) || !node_has_records(&work->node) ||
            may_be_of_an_index(work))
            continue;
        Tree *best = NULL;
        int best_fitness = 0;
        for (Tree *tree = work->trees.items; tree < work->trees.items + work->trees.count; tree++) {
            int own = fitness(work, tree);
            if (own > best_fitness) best = tree;
            best_fitness = MAX(own, best_fitness);
        }
        if (best && is_broken(best)) ARRAY_PUSH(best->pages, page);
    }
}

static void tell(Work *work, const char *text) {
    work->salvage->found_damage = true;
    if (work->observer->fault) work->observer->fault(work->observer->user, text);
}

static void tell_of_row(Work *work, const Row *row, const char *why) {
    Buffer text = {0};
    row_describe(row, work->target->database, &text);
    buffer_printf(&text, ": %s", why);
    tell(work, buffer_text(&text));
    buffer_free(&text);
}

/* Notes that a row was saved or reported. Returns false if it had been. */
static bool account_for(Work *work, const Row *row) {
    sql_run(work->target, "INSERT OR IGNORE INTO temp.accounted VALUES (?)", "l", row->rowid);
    return sqlite3_changes(work->target->database);
}

static void bind_value(sqlite3_stmt *statement, int place, const Value *value) {
    const void *bytes = value->bytes.size ? (const void *)value->bytes.data : "";
    switch (value->type) {
    case SQLITE_INTEGER: sqlite3_bind_int64(statement, place, value->integer); break;
    case SQLITE_FLOAT: sqlite3_bind_double(statement, place, value->real); break;
    case SQLITE_TEXT:
        sqlite3_bind_text(statement, place, bytes, (int)value->bytes.size, SQLITE_STATIC);
        break;
    case SQLITE_BLOB: sqlite3_bind_blob64(statement, place, bytes, value->bytes.size, SQLITE_STATIC); break;
    default: sqlite3_bind_null(statement, place);
    }
}

static sqlite3_stmt *prepare_insert(Work *work, const Table *table) {
    Buffer text = {0};
    buffer_printf(&text, "INSERT OR IGNORE INTO %s VALUES (?", table->layout.name);
    for (int i = 1; i < table->column_count; i++) buffer_printf(&text, ", ?");
    buffer_printf(&text, ")");
    sqlite3_stmt *insert = NULL;
    sqlite_link_check(work->target,
                      sqlite3_prepare_v2(work->target->database, buffer_text(&text), -1, &insert, NULL));
    buffer_free(&text);
    return insert;
}

/* Returns false if the table has a row with the same key. */
static bool save(Work *work, sqlite3_stmt *insert, Row *row) {
    const Table *table = row->table;
    for (int i = 0; i < table->column_count; i++) {
        if (!row->values[i].type && table->columns[i].required) row->values[i].type = SQLITE_INTEGER;
        bind_value(insert, i + 1, &row->values[i]);
    }
    if (!work->target->failed) sqlite_link_check(work->target, sqlite3_step(insert));
    sqlite3_reset(insert);
    if (!sqlite3_changes(work->target->database)) return false;
    work->salvage->saved++;
    work->salvage->highest_cell = MAX(work->salvage->highest_cell, work->judge.highest_cell);
    return true;
}

/* Its index holds all that matters of a row of these. */
static bool has_spare(const Table *table) {
    return !strcmp(table->layout.name, "blocks") || !strcmp(table->layout.name, "world");
}

/* Returns how many cells could not be read as rows. */
static int copy_rows(Work *work, const Tree *tree, sqlite3_stmt *insert) {
    int unreadable = 0;
    for (size_t i = 0; i < tree->pages.count && goes_on(work, "saving"); i++) {
        if (!node_read(&work->node, work->pages, tree->pages.items[i])) unreadable++;
        else
            for (int cell = 0; cell < work->node.cell_count; cell++) {
                Row row;
                if (!read_row(work, tree, cell, &row) || !row_fits_its_table(&row)) {
                    unreadable++;
                    continue;
                }
                const char *why = row_fault(&work->judge, &row);
                if (!why && !save(work, insert, &row) && i < tree->attached) why = "it is there twice";
                if (why && has_spare(tree->table)) {
                    unreadable++;
                    continue;
                }
                if (why) tell_of_row(work, &row, why);
                account_for(work, &row);
            }
    }
    return unreadable;
}

/* An index still names the rows of pages that are gone. */
static void consult_index(Work *work, const Tree *index, sqlite3_stmt *insert) {
    for (size_t i = 0; i < index->pages.count; i++) {
        if (!node_read(&work->node, work->pages, index->pages.items[i])) continue;
        for (int cell = 0; cell < work->node.cell_count; cell++) {
            Row row;
            if (!read_row(work, index, cell, &row) || !account_for(work, &row)) continue;
            if (!strcmp(index->table->layout.name, "world")) {
                for (int c = 0; c < index->table->column_count; c++)
                    if (!row.values[c].type) row.values[c].type = SQLITE_INTEGER;
                tell(work, "the time of day and the count of days: their page is damaged");
            }
            if (!has_spare(index->table) || row_fault(&work->judge, &row) || !save(work, insert, &row))
                tell_of_row(work, &row, "its page is damaged");
        }
    }
}

static void copy_table(Work *work, const Tree *tree) {
    const Table *table = tree->table;
    sql_script(work->target, "DELETE FROM temp.accounted");
    sqlite3_stmt *insert = prepare_insert(work, table);
    int unreadable = copy_rows(work, tree, insert);
    bool is_explained = !unreadable && !is_broken(tree);
    work->salvage->found_damage |= !is_explained;
    /* The first index has every row, and its columns say the most. */
    for (size_t i = 1; !is_explained && table->has_rowids && i <= table->indexes.count; i++) {
        consult_index(work, tree + i, insert);
        is_explained = i == 1 && !is_broken(tree + i);
    }
    sqlite3_finalize(insert);
    if (is_explained) return;
    if (!tree->missing && !unreadable) {
        buffer_printf(&work->unlisted, "%s%s", work->unlisted.size ? ", " : "", table->layout.name);
        return;
    }
    Error text;
    error_set(
        &text,
        "perhaps a part of the table %s: %d of its pages and %d of its rows cannot be read, and nothing tells what they held",
        table->layout.name, tree->missing, unreadable);
    tell(work, text.text);
}

bool sqlite_salvage(const Pages *pages, SqlLink *target, PayloadCheck *check_payload,
                    const Observer *observer, Salvage *salvage) {
    *salvage = (Salvage){0};
    Work work = {.pages = pages,
                 .target = target,
                 .observer = observer,
                 .salvage = salvage,
                 .judge = row_judge_make(check_payload),
                 .taken = mem_alloc((size_t)pages->count + 1),
                 .total = 2 * (int64_t)pages->count};
    tables_read(target, &work.tables);
    sql_script(target, "CREATE TEMP TABLE accounted (id INTEGER PRIMARY KEY)");
    for (const Table *table = work.tables.items; table < work.tables.items + work.tables.count; table++) {
        ARRAY_PUSH(work.trees, (Tree){.table = table, .layout = &table->layout});
        for (size_t i = 0; i < table->indexes.count; i++)
            ARRAY_PUSH(work.trees, (Tree){.table = table, .layout = &table->indexes.items[i]});
    }
    find_roots(&work);
    for (size_t i = 0; i < work.trees.count; i++) walk(&work, &work.trees.items[i]);
    if (salvage->found_damage) adopt_orphans(&work);
    for (size_t i = 0; i < work.trees.count && !work.cancelled && !target->failed; i++)
        if (!is_index(&work.trees.items[i])) copy_table(&work, &work.trees.items[i]);
    Error text;
    error_set(
        &text,
        "perhaps a part of %s: every page that could be found is saved, but the list of them is damaged",
        buffer_text(&work.unlisted));
    if (work.unlisted.size) tell(&work, text.text);

    buffer_free(&work.unlisted);
    for (size_t i = 0; i < work.trees.count; i++) ARRAY_FREE(work.trees.items[i].pages);
    ARRAY_FREE(work.trees);
    tables_free(&work.tables);
    row_judge_free(&work.judge);
    node_free(&work.node);
    free(work.taken);
    return !work.cancelled;
}
