#include "server/storage/sqlite_repair.h"

#include "common/base/clock.h"
#include "common/base/text.h"
#include "server/storage/old_changes.h"
#include "server/storage/sql_journal.h"
#include "server/storage/sqlite_salvage.h"
#include "server/storage/sqlite_schema.h"

#include <string.h>

static void tell(const Observer *observer, const Error *loss) {
    if (observer->fault) observer->fault(observer->user, loss->text);
}

/* Ids must have no gaps, and each that the land uses must stay taken. */
static void name_nameless_blocks(SqlLink *link, Cell highest_cell, const Observer *observer) {
    int64_t last = MAX(sql_integer(link, "SELECT max(id) FROM blocks"), highest_cell);
    for (int id = 1; id <= last; id++) {
        char name[CELL_NAME_SIZE];
        text_format(name, sizeof name, "lost:block_%d", id);
        sql_run(link, "INSERT OR IGNORE INTO blocks VALUES (?, ?)", "it", id, name);
        if (link->failed || !sqlite3_changes(link->database)) continue;
        Error loss;
        error_set(&loss, "the name of the kind of block %d: such blocks stay, as %s", id, name);
        tell(observer, &loss);
    }
}

static bool is_anothers_name(SqlLink *link, const char *name, Span key) {
    char wanted[PLAYER_NAME_SIZE * 2], folded[PLAYER_NAME_SIZE * 2], other[PLAYER_NAME_SIZE];
    text_fold(wanted, sizeof wanted, name);
    bool found = false;
    for (SqlRows *row = sql_query(
             link, "SELECT name FROM accounts UNION ALL SELECT name FROM former_names WHERE key <> ?", "b",
             key);
         sql_row(link, row);) {
        sql_text(row, 0, other, sizeof other);
        text_fold(folded, sizeof folded, other);
        found |= !strcmp(folded, wanted);
    }
    return found;
}

/* With no account, a bag would be written over when its owner next joins. Who has built was no guest. */
static void give_owners_accounts(SqlLink *link, const Observer *observer) {
    sql_script(link,
               "CREATE TEMP TABLE owners AS SELECT key FROM bags UNION SELECT key FROM positions UNION "
               "SELECT key FROM residents UNION SELECT key FROM former_names UNION SELECT owner FROM claims "
               "EXCEPT SELECT key FROM accounts");
    SqlRows *owner = sql_query(
        link,
        "SELECT key, 'lost_' || lower(hex(substr(key, 1, 5))), (SELECT actor FROM journal WHERE actor_key = key AND actor NOT LIKE '% %' "
        "ORDER BY unix_ms DESC LIMIT 1) FROM owners",
        "");
    while (sql_row(link, owner)) {
        char name[PLAYER_NAME_SIZE];
        sql_text(owner, 2, name, sizeof name);
        bool has_built = *name;
        if (!has_built || is_anothers_name(link, name, sql_span(owner, 0)))
            sql_text(owner, 1, name, sizeof name);
        sql_run(link, "INSERT INTO accounts (key, name, role) VALUES (?, ?, ?)", "bti", sql_span(owner, 0),
                name, (int)(has_built ? ROLE_PLAYER : ROLE_GUEST));
        Error loss;
        error_set(
            &loss,
            "the role of %s, who is now a %s; the account is made anew for the same key, and keeps its items and land",
            name, has_built ? "player" : "guest");
        tell(observer, &loss);
    }
}

/* Finds a change that a record of `chunks` or of `old_changes` already includes. */
static Change change_of_nothing(const ChunkRecord *record, bool is_folded) {
    Change change = {.chunk = record->pos};
    if (is_folded) {
        Journal journal = {0};
        if (old_changes_expand(record, &journal) && journal.count) change = journal.items[0].change;
        change.box.max = change.box.min;
        journal_free(&journal);
        return change;
    }
    ChunkCodec codec = {0};
    Chunk *chunk = chunk_decode(&codec, buffer_span(&record->encoded), &(Error){""});
    if (chunk) change.cell = chunk_get(chunk, change.box.min);
    chunk_destroy(chunk);
    chunk_codec_free(&codec);
    return change;
}

/* New changes are numbered on from the journal's newest. If that was lost, chunks would take them for old
 * ones, so a row that changes nothing holds its number. */
static void keep_the_numbering(SqlLink *link) {
    SqlRows *row = sql_query(
        link,
        "SELECT * FROM (SELECT x, y, z, journal_id, data, 0 FROM chunks UNION ALL SELECT x, y, z, journal_id, data, 1 "
        "FROM old_changes) WHERE journal_id > (SELECT ifnull(max(id), 0) FROM journal) ORDER BY journal_id DESC LIMIT 1",
        "");
    if (sql_row(link, row)) {
        ChunkRecord record = {.pos = schema_chunk_pos(row, 0), .journal_id = sql_int64(row, 3)};
        sql_copy(row, 4, &record.encoded);
        JournalEntry entry = {.id = record.journal_id,
                              .unix_ms = clock_unix_ms(),
                              .actor = ACTOR_WORLD,
                              .change = change_of_nothing(&record, sql_int(row, 5))};
        entry.old_cell = entry.change.cell;
        sql_journal_write(link, &(Journal){&entry, 1, 1});
        buffer_free(&record.encoded);
    }
    sql_script(link, "DELETE FROM sky WHERE journal_id > (SELECT ifnull(max(id), 0) FROM journal)");
}

static bool check_format(const Pages *pages, Error *error) {
    /* A number far beyond any format is damage. */
    enum { FORMAT_MAX = 100 };
    if (!pages->format || pages->format == WORLD_FORMAT_VERSION || pages->format > FORMAT_MAX) return true;
    return FAIL(error, "it has format %u, and this Hewn repairs format %d; %s", pages->format,
                WORLD_FORMAT_VERSION,
                pages->format > WORLD_FORMAT_VERSION ? "upgrade Hewn"
                                                     : "play or serve it once, which brings it up to date");
}

static bool fill(const Pages *pages, SqlLink *link, PayloadCheck *check_payload, const Observer *observer,
                 RepairResult *result, Error *error) {
    /* Nothing here needs to survive a kill, and a log would take as much room again. */
    sql_script(link, "PRAGMA journal_mode = MEMORY; PRAGMA temp_store = MEMORY; BEGIN");
    Salvage salvage;
    if (!sqlite_salvage(pages, link, check_payload, observer, &salvage)) sql_fail(link, "it was cancelled");
    if (!salvage.saved) sql_fail(link, "nothing in its database can be read; restore a backup");
    name_nameless_blocks(link, salvage.highest_cell, observer);
    give_owners_accounts(link, observer);
    keep_the_numbering(link);
    sql_run(link, "UPDATE world SET days = ? WHERE days = 0", "d", DAYS_AT_START);
    *result =
        (RepairResult){salvage.saved, salvage.found_damage, sql_integer(link, "SELECT count(*) FROM world")};
    return sql_end(link, error);
}

bool sqlite_repair(const char *from, const char *to, PayloadCheck *check_payload, const Observer *observer,
                   RepairResult *result, Error *error) {
    Pages pages;
    SqlLink link = {0};
    bool ok =
        pages_open(&pages, world_database_path(from).text, false, error) && check_format(&pages, error) &&
        sqlite_link_open(&link, world_database_path(to).text, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                         error) &&
        schema_prepare_writer(&link, 0, error) && fill(&pages, &link, check_payload, observer, result, error);
    sql_close(&link);
    pages_close(&pages);
    return ok;
}
