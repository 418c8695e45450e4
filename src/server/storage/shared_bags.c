#include "server/storage/shared_bags.h"

#include "common/base/log.h"
#include "server/storage/player_lease.h"
#include "server/storage/schema.h"
#include "server/storage/sql_access.h"
#include "server/storage/sql_players.h"

#include <string.h>

#define SELECT_OWN                                                                     \
    "SELECT key, creative, b.checksum, data, name, NULL::bytea, 1 FROM own_bags AS b " \
    "LEFT JOIN hewn.accounts USING (key)"
#define SELECT_SHARED                                                             \
    "SELECT key, creative, b.checksum, data, name, marks, 0 FROM hewn.bags AS b " \
    "LEFT JOIN hewn.accounts USING (key) LEFT JOIN grave_marks USING (key, creative)"

enum { COLUMN_MARKS = 5, COLUMN_IS_APART };

static bool are_marks(Span bytes) {
    Wire wire = {.in = {.rest = bytes}};
    wire_grave_marks(&wire, &(GraveMarks){0});
    return !wire.in.failed && !wire.in.rest.size;
}

static void skip_text(Reader *in) { reader_take(in, reader_varint(in, in->rest.size)); }

Span shared_bags_find_marks(Span character) {
    enum { FIELDS_BEFORE_SLOTS = 4, STACK_SIZE = 2 * (2 + STAT_COUNT), TIMER_SIZE = 8 };
    Reader in = {.rest = character};
    for (int i = 0; i < FIELDS_BEFORE_SLOTS; i++) reader_varint(&in, UINT32_MAX);
    for (uint64_t slots = reader_varint(&in, CARRIED_SLOTS); slots && !in.failed; slots--) {
        reader_varint(&in, CARRIED_SLOTS);
        skip_text(&in);
        reader_take(&in, STACK_SIZE);
    }
    for (uint64_t timers = reader_varint(&in, COOLDOWNS_MAX); timers && !in.failed; timers--) {
        skip_text(&in);
        reader_take(&in, TIMER_SIZE);
    }
    skip_text(&in);
    return !in.failed && are_marks(in.rest) ? in.rest : (Span){0};
}

static void replace_marks(Buffer *character, Span marks) {
    size_t old_size = shared_bags_find_marks(buffer_span(character)).size;
    if (!old_size) return;
    buffer_truncate(character, character->size - old_size);
    buffer_append(character, marks.data, marks.size);
}

static bool read_bag(SqlRows *row, BagRecord *bag) {
    if (!sql_players_read_bag(row, bag)) return false;
    bag->is_apart = sql_int(row, COLUMN_IS_APART);
    Span marks = sql_span(row, COLUMN_MARKS);
    if (are_marks(marks)) replace_marks(&bag->bytes, marks);
    return true;
}

void shared_bags_read_all(SqlLink *link, StoreSummary *summary) {
    SqlRows *row = sql_scan(link, SELECT_OWN " UNION ALL " SELECT_SHARED
                                             " WHERE NOT EXISTS (SELECT FROM own_bags AS own "
                                             "WHERE own.key = b.key AND own.creative = b.creative)");
    for (BagRecord bag; sql_row(link, row);) {
        if (read_bag(row, &bag)) {
            ARRAY_PUSH(summary->bags, bag);
            continue;
        }
        summary->damaged_bags++;
        buffer_free(&bag.bytes);
    }
}

SqlRows *shared_bags_ask(SqlLink *link, const PlayerKey *key, bool is_apart) {
    return sql_query(link, is_apart ? SELECT_OWN " WHERE key = ?" : SELECT_SHARED " WHERE key = ?", "b",
                     key_span(key));
}

void shared_bags_take(SqlLink *link, const WorldLease *lease, SqlRows *rows, Buffer bags[2]) {
    BagRecords damaged = {0};
    for (BagRecord bag; sql_row(link, rows);) {
        if (!read_bag(rows, &bag)) {
            ARRAY_PUSH(damaged, bag);
            continue;
        }
        buffer_free(&bags[bag.creative]);
        bags[bag.creative] = bag.bytes;
    }
    if (!damaged.count) return;
    sql_begin(link, SQL_WRITE);
    world_lease_check(link, lease);
    for (size_t i = 0; i < damaged.count; i++) sql_players_keep_bag_aside(link, &damaged.items[i]);
    bag_records_free(&damaged);
}

static void write_shared(SqlLink *link, const BagRecord *bag) {
    Span key = key_span(&bag->key), marks = shared_bags_find_marks(buffer_span(&bag->bytes));
    BagRecord shared = {.key = bag->key, .creative = bag->creative};
    buffer_append(&shared.bytes, bag->bytes.data, bag->bytes.size - marks.size);
    if (marks.size) buffer_put_varint(&shared.bytes, 0);
    sql_run(link,
            "WITH unmarked AS (DELETE FROM grave_marks WHERE key = ?1 AND creative = ?2) "
            "INSERT INTO hewn.bags VALUES (?1, ?2, ?3, ?4) ON CONFLICT (key, creative) "
            "DO UPDATE SET checksum = ?3, data = ?4",
            "bilb", key, bag->creative, schema_bag_checksum(&shared), buffer_span(&shared.bytes));
    if (marks.size > 1)
        sql_run(link, "INSERT INTO grave_marks VALUES (?, ?, ?)", "bib", key, bag->creative, marks);
    buffer_free(&shared.bytes);
}

/* A server has looked for damage when it took the player. */
static void prepare_for_tool(SqlLink *link, const WorldLease *lease, const BagRecord *bag) {
    if (!bag->is_apart) player_lease_require_free(link, lease, &bag->key);
    const char *query = bag->is_apart ? "SELECT checksum, data FROM own_bags WHERE key = ? AND creative = ?"
                                      : "SELECT checksum, data FROM hewn.bags WHERE key = ? AND creative = ?";
    sql_then(link, sql_query(link, query, "bi", key_span(&bag->key), bag->creative),
             sql_players_keep_bag_if_damaged, bag);
}

void shared_bags_write(SqlLink *link, const WorldLease *lease, const BagRecord *bag) {
    Span key = key_span(&bag->key);
    if (bag->fence) player_lease_check(link, lease, &bag->key, bag->fence);
    else prepare_for_tool(link, lease, bag);

    if (!bag->bytes.size)
        sql_run(link,
                bag->is_apart ? "DELETE FROM own_bags WHERE key = ? AND creative = ?"
                              : "WITH unmarked AS (DELETE FROM grave_marks WHERE key = ?1 AND creative = ?2) "
                                "DELETE FROM hewn.bags WHERE key = ?1 AND creative = ?2",
                "bi", key, bag->creative);
    else if (bag->is_apart)
        sql_replace(link, "own_bags", "key, creative", "checksum, data", "bilb", key, bag->creative,
                    schema_bag_checksum(bag), buffer_span(&bag->bytes));
    else write_shared(link, bag);
}
