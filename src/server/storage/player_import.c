#include "server/storage/player_import.h"

#include "common/base/text.h"
#include "server/storage/bag_rows.h"
#include "server/storage/player_lease.h"
#include "server/storage/sql_access.h"

#include <string.h>

/* A name is lost if another key holds it in the database, or comes earlier with another spelling of it. */
static const char INCOMING_TABLES[] =
    "CREATE UNLOGGED TABLE incoming_accounts (key bytea PRIMARY KEY, name text, role integer, checksum bigint);"
    "CREATE UNLOGGED TABLE incoming_names (place bigint GENERATED ALWAYS AS IDENTITY, folded text COLLATE \"C\","
    "  key bytea, name text, checksum bigint, is_present boolean, is_lost boolean DEFAULT false);"
    "CREATE INDEX ON incoming_names (folded, place);"
    "CREATE UNLOGGED TABLE incoming_rulings (LIKE hewn.rulings);"
    "CREATE UNLOGGED TABLE incoming_bags (LIKE hewn.bags)";

/* What the database has just so already is no concern. */
static const char SIFT[] =
    "ANALYZE incoming_accounts, incoming_names, incoming_rulings, incoming_bags;"
    "SELECT hewn.revise();"
    "UPDATE incoming_names AS i SET is_lost = true WHERE key <> coalesce("
    "  (SELECT key FROM hewn.names WHERE folded = i.folded),"
    "  (SELECT key FROM incoming_names WHERE folded = i.folded ORDER BY place LIMIT 1));"
    "DELETE FROM incoming_bags AS i USING hewn.bags AS b"
    "  WHERE (b.key, b.creative, b.checksum, b.data) = (i.key, i.creative, i.checksum, i.data);"
    "DELETE FROM incoming_rulings AS i USING hewn.rulings AS r"
    "  WHERE (r.kind, r.subject_kind, r.subject, r.since_ms, r.until_ms, r.reason) ="
    "    (i.kind, i.subject_kind, i.subject, i.since_ms, i.until_ms, i.reason)";

#define ROLE_OF(table) "(ARRAY['a guest', 'a player', 'a moderator', 'an operator'])[" table ".role + 1]"
#define KEY_OF(table) "left(encode(" table ".key, 'hex'), 16)"
#define RULING_KEY "kind, subject_kind, subject"

static const char *const CLASHES[] = {
    "SELECT format('the name %s is held by another player (key %s in the source)', name, " KEY_OF(
        "i") ")"
             "  FROM incoming_names AS i WHERE is_lost ORDER BY folded",

    "SELECT format('%s is called %s in the database', i.name, a.name) FROM incoming_accounts AS i"
    "  JOIN hewn.accounts AS a USING (key) WHERE a.name <> i.name ORDER BY i.name",

    "SELECT format('%s is %s in the source, and %s in the database', i.name, " ROLE_OF("i") ", " ROLE_OF(
        "a") ")"
             "  FROM incoming_accounts AS i JOIN hewn.accounts AS a USING (key) WHERE a.role <> i.role ORDER BY i.name",

    "SELECT format('%s has another %s bag in the database', coalesce(name, 'the key ' || " KEY_OF(
        "i") "),"
             "  CASE creative WHEN 0 THEN 'survival' ELSE 'creative' END) FROM incoming_bags AS i"
             "  JOIN hewn.bags USING (key, creative) LEFT JOIN incoming_accounts USING (key) ORDER BY name, creative",

    "SELECT format('the %s of %s %s in the database', (ARRAY['ban', 'mute', 'allow-list entry'])[kind],"
    "  coalesce(a.name, subject), CASE WHEN r.since_ms IS NULL THEN 'was lifted' ELSE 'has other terms' END)"
    "  FROM incoming_rulings JOIN hewn.ruling_changes USING (" RULING_KEY ")"
    "  LEFT JOIN hewn.rulings AS r USING (" RULING_KEY ")"
    "  LEFT JOIN incoming_accounts AS a ON encode(a.key, 'hex') = subject ORDER BY " RULING_KEY,
};

static const char YIELD_TO_DATABASE[] =
    "DELETE FROM incoming_accounts AS i USING hewn.accounts AS a WHERE a.key = i.key;"
    "DELETE FROM incoming_bags AS i USING hewn.bags AS b WHERE (b.key, b.creative) = (i.key, i.creative);"
    "DELETE FROM incoming_rulings WHERE (" RULING_KEY ") IN (SELECT " RULING_KEY " FROM hewn.ruling_changes)";

static const char CLEAR_THE_WAY[] =
    "DELETE FROM hewn.bags AS b USING incoming_bags AS i WHERE (b.key, b.creative) = (i.key, i.creative);"
    "DELETE FROM hewn.rulings WHERE (" RULING_KEY ") IN (SELECT " RULING_KEY " FROM incoming_rulings)";

#define PRESENT_NAMES "FROM incoming_accounts AS i JOIN incoming_names AS n USING (key) WHERE is_present"

/* A known player whose name is lost keeps the one in the database. A new one signs in under a form that no
 * name has, and is then given a stand-in as if that name had been released. The last update of the accounts
 * has the servers read their former names again. */
static const char WRITE[] =
    "UPDATE hewn.accounts AS a SET role = i.role, checksum = NULL " PRESENT_NAMES
    "  AND is_lost AND a.key = i.key AND a.role <> i.role;"
    "DELETE FROM incoming_accounts WHERE key IN (SELECT key FROM incoming_names JOIN hewn.accounts USING (key)"
    "  WHERE is_present AND is_lost);"
    "UPDATE incoming_names SET folded = chr(1) || place WHERE is_lost;"
    "SELECT count(hewn.sign_in(key, i.name, folded, n.checksum, role, i.checksum)) " PRESENT_NAMES ";"
    "SELECT count(hewn.free_name(key, folded)) " PRESENT_NAMES " AND is_lost;"
    "INSERT INTO hewn.names (folded, key, name, checksum) SELECT folded, key, name, checksum"
    "  FROM incoming_names WHERE NOT is_lost AND NOT starts_with(folded, '" STAND_IN_PREFIX "')"
    "  ON CONFLICT DO NOTHING;"
    "UPDATE hewn.accounts SET role = role WHERE key IN (SELECT key FROM incoming_names);"
    "INSERT INTO hewn.rulings SELECT * FROM incoming_rulings;"
    "INSERT INTO hewn.bags SELECT * FROM incoming_bags";

PlayerImport player_import_begin(SqlLink *link, int world_id, bool is_creative) {
    sql_script(link, INCOMING_TABLES);
    return (PlayerImport){.link = link, .world_id = world_id, .is_creative = is_creative};
}

static PlayerKey key_from(Span bytes) {
    PlayerKey key = {0};
    if (bytes.size == PLAYER_KEY_SIZE) memcpy(key.bytes, bytes.data, bytes.size);
    return key;
}

static void take_name(SqlLink *link, const Row *row, bool is_present) {
    Span spelling = row_bytes(row, "name");
    PlayerKey key = key_from(row_bytes(row, "key"));
    char name[PLAYER_NAME_SIZE];
    text_clean(name, sizeof name, (const char *)spelling.data, spelling.size);
    sql_run(
        link,
        "INSERT INTO incoming_names (folded, key, name, checksum, is_present) VALUES (?, ?, ?, ?, ? <> 0)",
        "tBtli", name_fold(name).text, row_bytes(row, "key"), name,
        is_present ? sql_name_checksum(&key, name) : row_integer(row, "checksum"), is_present);
}

static void take_shared_bag(PlayerImport *import, Row row) {
    Span marks = bag_row_swap_marks(&row, NO_GRAVE_MARKS, &import->bag);
    if (marks.size > NO_GRAVE_MARKS.size)
        sql_run(import->link, "INSERT INTO grave_marks VALUES (?, ?, ?)", "blb", row_bytes(&row, "key"),
                row_integer(&row, "creative"), marks);
    row_insert(import->link, "incoming_bags", &row);
}

bool player_import_take(PlayerImport *import, const Row *row) {
    SqlLink *link = import->link;
    const char *table = row->table->layout.name;
    if (!strcmp(table, "accounts")) {
        row_insert(link, "incoming_accounts", row);
        take_name(link, row, true);
    } else if (!strcmp(table, "former_names")) {
        take_name(link, row, false);
    } else if (!strcmp(table, "rulings")) {
        row_insert(link, "incoming_rulings", row);
    } else if (!strcmp(table, "bags")) {
        if (import->is_creative) row_insert(link, "own_bags", row);
        else take_shared_bag(import, *row);
    } else {
        return false;
    }
    return true;
}

static void find_clashes(PlayerImport *import, const Observer *observer) {
    for (size_t i = 0; i < COUNT_OF(CLASHES); i++)
        for (SqlRows *row = sql_scan(import->link, CLASHES[i]); sql_row(import->link, row);
             import->clashes++) {
            Error clash;
            sql_text(row, 0, clash.text, sizeof clash.text);
            if (observer->fault) observer->fault(observer->user, clash.text);
        }
}

static void hold_owners_of_bags(PlayerImport *import) {
    SqlLink *link = import->link;
    for (SqlRows *row = sql_scan(link, "SELECT DISTINCT key FROM incoming_bags"); sql_row(link, row);) {
        PlayerKey key = key_from(sql_span(row, 0));
        player_lease_require_free(link, &(WorldLease){.world_id = import->world_id}, &key);
    }
}

#define NEW_ACCOUNTS \
    "SELECT count(*) FROM incoming_accounts AS i WHERE NOT EXISTS (SELECT FROM hewn.accounts WHERE key = i.key)"

void player_import_merge(PlayerImport *import, ClashChoice choice, const Observer *observer) {
    SqlLink *link = import->link;
    sql_script(link, SIFT);
    find_clashes(import, observer);
    if (import->clashes && choice == CLASH_REFUSE) sql_fail(link, "its players clash with the database's");
    import->new_players = sql_integer(link, NEW_ACCOUNTS);
    import->new_staff = sql_first(link, sql_query(link, NEW_ACCOUNTS " AND role >= ?", "i", ROLE_MODERATOR));
    if (choice == CLASH_KEEP_DATABASE) sql_script(link, YIELD_TO_DATABASE);
    hold_owners_of_bags(import);
    if (choice == CLASH_TAKE_SOURCE) sql_script(link, CLEAR_THE_WAY);
    sql_script(link, WRITE);
}

void player_import_end(PlayerImport *import) {
    sql_script(import->link,
               "CLOSE ALL; DROP TABLE incoming_accounts, incoming_names, incoming_rulings, incoming_bags");
}

void player_import_free(PlayerImport *import) { buffer_free(&import->bag); }
