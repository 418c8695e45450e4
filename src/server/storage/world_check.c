#include "server/storage/world_check.h"

#include "common/base/text.h"
#include "server/storage/sqlite_schema.h"
#include "server/storage/world_reader.h"

#include <string.h>

enum { INSTRUCTIONS_PER_LOOK = 100000 };

typedef struct Check {
    SqlLink *link;
    SqlLink *names; /* The SQLite database in which the accounts are looked up. */
    const Observer *observer;
    CheckResult *result;
    RowJudge judge;
    int64_t total;
    int64_t name_count; /* Below 0 if the names of blocks cannot be read. */
    bool cancelled;
} Check;

static bool goes_on(Check *check) {
    check->cancelled |=
        !observer_advance(check->observer, "checking", "records", check->result->records, check->total);
    return !check->cancelled;
}

static int on_sqlite_progress(void *check) { return !goes_on(check); }

static void report(Check *check, const char *subject, const char *why) {
    if (check->cancelled) return;
    Error fault;
    error_set(&fault, "%s is damaged: %s", subject, why);
    if (!check->result->faults++) check->result->first_fault = fault;
    if (check->observer->fault) check->observer->fault(check->observer->user, fault.text);
}

/* One failure must not hide the next, so the link is made to go on. */
static bool report_failure(Check *check, const char *subject) {
    SqlLink *link = check->link;
    if (!link->failed) return false;
    char *advice = strstr(link->failure.text, REPAIR_ADVICE);
    if (advice) *advice = 0;
    report(check, subject, link->failure.text);
    link->failed = false;
    return true;
}

static void check_structure(Check *check) {
    static const char HEADING[] = "*** in database main *** ";
    SqlRows *row = sql_query(check->link, "PRAGMA integrity_check(1)", "");
    char verdict[512] = "ok";
    if (sql_row(check->link, row)) sql_text(row, 0, verdict, sizeof verdict);
    if (strcmp(verdict, "ok") != 0)
        report(check, "the database", verdict + (text_starts_with(verdict, HEADING) ? strlen(HEADING) : 0));
    report_failure(check, "the database");
}

/* With no `what`, it selects each column by name. */
static SqlRows *select_from(SqlLink *link, const char *what, const Table *table) {
    Buffer text = {0};
    buffer_printf(&text, "SELECT %s", what ? what : "");
    if (!what) table_put_columns(table, &text);
    buffer_printf(&text, " FROM %s NOT INDEXED", table->layout.name);
    SqlRows *rows = sql_scan(link, buffer_text(&text));
    buffer_free(&text);
    return rows;
}

static int64_t count_rows(SqlLink *link, const Table *table) {
    int64_t count = sql_first(link, select_from(link, "count(*)", table));
    link->failed = false;
    return count;
}

static void check_row(Check *check, const Row *row) {
    const char *why = row_fault(&check->judge, row);
    if (!why && check->name_count >= 0 && check->judge.highest_cell > check->name_count)
        why = "it holds a block that has no name";
    if (!why) return;
    Buffer subject = {0};
    row_describe(row, check->names->database, &subject);
    report(check, buffer_text(&subject), why);
    buffer_free(&subject);
}

static void check_table(Check *check, const Table *table) {
    const char *name = table->layout.name;
    int64_t count = 0;
    SqlRows *rows = select_from(check->link, NULL, table);
    for (; goes_on(check) && sql_row(check->link, rows); count++, check->result->records++) {
        Row row = row_from_statement(table, rows);
        check_row(check, &row);
    }
    char subject[2 * SQL_NAME_SIZE];
    text_format(subject, sizeof subject, "the table %s", name);
    for (size_t i = 0; i < table->indexes.count; i++)
        if (!sql_row(check->link, sql_query(check->link, "SELECT 1 FROM sqlite_schema WHERE name = ?", "t",
                                            table->indexes.items[i].name)))
            sql_fail(check->link, "an index of it is missing");
    bool is_whole = !report_failure(check, subject);
    if (!strcmp(name, "chunks")) check->result->chunks = count;
    if (!strcmp(name, "accounts")) check->result->players = count;
    if (!strcmp(name, "world") && is_whole && !count) report(check, subject, "it has no row");
}

/* Changes are numbered on from the newest in the journal, and a chunk passes over those that it thinks it
 * has. */
static void check_across_tables(Check *check) {
    SqlLink *link = check->link;
    if (check->name_count >= 0 && sql_integer(link, "SELECT count(*) FROM blocks") != check->name_count &&
        !link->failed)
        report(check, "the table blocks", "it has a gap");
    if (sql_integer(
            link, "SELECT max(id) > (SELECT coalesce(max(id), 0) FROM journal) FROM (SELECT "
                  "max(journal_id) AS id FROM chunks UNION SELECT max(journal_id) FROM old_changes) AS held"))
        report(check, "the table journal", "its newest changes are missing");
}

/* They are taken from a new database, because the world's own list of them may be what is damaged. */
static Tables expected_tables(Check *check) {
    Tables tables = {0};
    SqlLink model = {0};
    Error error;
    bool ok = sqlite_link_open(&model, ":memory:", SQLITE_OPEN_READWRITE, &error) &&
              schema_prepare_writer(&model, 0, &error);
    if (ok) tables_read(&model, &tables);
    if (!ok || !sql_end(&model, &error)) report(check, "the list of tables", error.text);
    sql_close(&model);
    return tables;
}

static void check_rows(Check *check) {
    Tables tables = expected_tables(check);
    for (size_t i = 0; i < tables.count; i++) check->total += count_rows(check->link, &tables.items[i]);
    check->name_count = sql_integer(check->link, "SELECT max(id) FROM blocks");
    if (check->link->failed) check->name_count = -1;
    check->link->failed = false;
    for (size_t i = 0; i < tables.count; i++) check_table(check, &tables.items[i]);
    tables_free(&tables);
    if (!check->result->faults) check_across_tables(check);
    report_failure(check, "the database");
}

/* Every format has these two tables. */
static void count_unchecked_rows(Check *check) {
    check->result->chunks = sql_integer(check->link, "SELECT count(*) FROM chunks");
    check->result->players = sql_integer(check->link, "SELECT count(*) FROM accounts");
    report_failure(check, "the database");
}

bool sqlite_check(SqlLink *link, PayloadCheck *check_payload, const Observer *observer, CheckResult *result,
                  Error *error) {
    *result = (CheckResult){0};
    Check check = {.link = link,
                   .names = link,
                   .observer = observer,
                   .result = result,
                   .judge = row_judge_make(check_payload)};
    sqlite3_progress_handler(link->database, INSTRUCTIONS_PER_LOOK, on_sqlite_progress, &check);
    bool has_moment = !sqlite3_get_autocommit(link->database);
    if (!has_moment) sql_script(link, "BEGIN");
    check_structure(&check);
    bool is_current = sql_integer(link, "PRAGMA user_version") == WORLD_FORMAT_VERSION;
    if (!report_failure(&check, "the database")) {
        if (is_current) check_rows(&check);
        else count_unchecked_rows(&check);
    }
    sqlite3_progress_handler(link->database, 0, NULL, NULL);
    if (!has_moment) sql_end(link, error);
    row_judge_free(&check.judge);
    return !check.cancelled || FAIL(error, "it was cancelled");
}

static bool visit(void *user, const Row *row) {
    Check *check = user;
    const char *table = row->table->layout.name;
    check->result->records++;
    check->result->chunks += !strcmp(table, "chunks");
    if (!strcmp(table, "accounts")) {
        check->result->players++;
        row_insert(check->names, table, row);
    }
    check_row(check, row);
    return true;
}

static bool postgres_check(WorldReader *reader, PayloadCheck *check_payload, const Observer *observer,
                           CheckResult *result, Error *error) {
    *result = (CheckResult){0};
    SqlLink *link = &reader->link;
    Check check = {.link = link,
                   .names = &reader->model,
                   .observer = observer,
                   .result = result,
                   .judge = row_judge_make(check_payload),
                   .name_count = sql_integer(link, "SELECT max(id) FROM blocks")};
    if (sql_integer(link, "SELECT NOT EXISTS (SELECT FROM world)"))
        report(&check, "the table world", "it has no row");
    /* The model is lent only to hold the names. */
    sql_begin(check.names, SQL_WRITE);
    if (world_reader_walk(reader, "checking", observer, visit, &check, error) && !result->faults)
        check_across_tables(&check);
    sql_fail(check.names, "it is undone");
    sql_end(check.names, error);
    row_judge_free(&check.judge);
    return !link->failed || FAIL(error, "%s", link->failure.text);
}

bool world_check(WorldReader *reader, PayloadCheck *check_payload, const Observer *observer,
                 CheckResult *result, Error *error) {
    return reader->link.is_postgres ? postgres_check(reader, check_payload, observer, result, error)
                                    : sqlite_check(&reader->link, check_payload, observer, result, error);
}

bool sqlite_open_world(SqlLink *link, const char *folder, int *format, Error *error) {
    Path path = world_database_path(folder);
    if (!file_exists(path.text)) return FAIL(error, "there is no world there");
    if (!sqlite_link_open(link, path.text, SQLITE_OPEN_READWRITE, error)) return false;
    sql_script(link, "PRAGMA query_only = ON");
    if (!schema_check(link, format, error)) return false;
    /* A world whose making was cut short has no tables, or nothing in them. */
    bool is_blank =
        !*format ||
        !sql_integer(link, "SELECT EXISTS (SELECT 1 FROM world) OR EXISTS (SELECT 1 FROM blocks)");
    if (!sql_end(link, error)) return true;
    return !is_blank || FAIL(error, "there is no world there yet");
}
