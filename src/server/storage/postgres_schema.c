#include "server/storage/postgres_schema.h"

#include "common/base/text.h"
#include "server/storage/records.h"
#include "server/storage/shared_players.h"
#include "server/storage/world_lease.h"

#include <string.h>

enum { NAME_SIZE = 1024, NAMES_LISTED = 20 };

/* The number is "Hewn" in ASCII. A process that stalls while it holds the lock is cut off. */
#define TAKE_MIGRATION_LOCK \
    "SET LOCAL idle_in_transaction_session_timeout = 10000; SELECT pg_advisory_xact_lock(1214609262, 0)"

/* `hewn.require` lets a statement stop its transaction without a round trip. */
static const char SHARED_TABLES[] =
    "CREATE TABLE hewn.format (version integer NOT NULL);"
    "INSERT INTO hewn.format VALUES (0);"
    "CREATE TABLE hewn.worlds (id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY, name text NOT NULL,"
    "  folded_name text COLLATE \"C\" NOT NULL UNIQUE, format integer NOT NULL,"
    "  is_creative boolean NOT NULL DEFAULT false);"
    "CREATE FUNCTION hewn.require(holds boolean, code text, cause text) RETURNS void LANGUAGE plpgsql AS $$"
    "  BEGIN IF holds IS NOT TRUE THEN RAISE USING ERRCODE = code, MESSAGE = cause; END IF; END $$;";

#define PLACE "x integer NOT NULL, y integer NOT NULL, z integer NOT NULL, "
#define PAYLOAD "checksum bigint NOT NULL, data bytea NOT NULL, "

/* The columns are those of SQLite's tables, in the same order. What is compressed already is stored as it is.
 */
static const char WORLD_TABLES[] =
    "CREATE TABLE world (id integer PRIMARY KEY CHECK (id = 1), seed bigint NOT NULL, generator text NOT NULL,"
    "  generator_version integer NOT NULL, spawn_x integer NOT NULL, spawn_y integer NOT NULL,"
    "  spawn_z integer NOT NULL, last_batch bigint NOT NULL, days float8 NOT NULL);"
    "CREATE TABLE blocks (id integer PRIMARY KEY, name text NOT NULL UNIQUE);"
    "CREATE TABLE chunks (" PLACE "journal_id bigint NOT NULL, " PAYLOAD "PRIMARY KEY (x, z, y));"
    "ALTER TABLE chunks ALTER data SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);"
    "CREATE TABLE journal (id bigint PRIMARY KEY, unix_ms bigint NOT NULL, actor text NOT NULL, " PLACE
    "  box bigint NOT NULL, cell integer NOT NULL, old_cell integer NOT NULL, old_chunk bytea,"
    "  checksum bigint NOT NULL, actor_key bytea);"
    "CREATE INDEX journal_by_chunk ON journal (x, z, y, id);"
    "CREATE INDEX journal_by_actor ON journal (actor_key, unix_ms) WHERE actor_key IS NOT NULL;"
    "CREATE TABLE old_changes (" PLACE "journal_id bigint NOT NULL, " PAYLOAD "PRIMARY KEY (x, z, y));"
    "CREATE TABLE block_data (" PLACE "place integer NOT NULL, kind integer NOT NULL, " PAYLOAD
    "  PRIMARY KEY (x, z, y, place));"
    "CREATE TABLE mod_block_data (LIKE block_data INCLUDING ALL);"
    "CREATE TABLE sky (x integer NOT NULL, z integer NOT NULL, journal_id bigint NOT NULL,"
    "  rules bigint NOT NULL, " PAYLOAD "PRIMARY KEY (x, z));"
    "CREATE TABLE entities (" PLACE PAYLOAD "PRIMARY KEY (x, z, y));"
    "CREATE TABLE restless_chunks (" PLACE "PRIMARY KEY (x, z, y));"
    "CREATE TABLE mod_data (mod text COLLATE \"C\" NOT NULL, owner bytea NOT NULL,"
    "  key text COLLATE \"C\" NOT NULL, " PAYLOAD "PRIMARY KEY (mod, owner, key));"
    "CREATE TABLE damaged_chunks (" PLACE "journal_id bigint NOT NULL, unix_ms bigint NOT NULL, data bytea);"
    "CREATE TABLE damaged_records (what text NOT NULL, " PLACE "unix_ms bigint NOT NULL, data bytea);"
    "CREATE TABLE claims (min_x integer NOT NULL, min_z integer NOT NULL, max_x integer NOT NULL,"
    "  max_z integer NOT NULL, owner bytea NOT NULL, number integer NOT NULL, members bytea,"
    "  checksum bigint NOT NULL, PRIMARY KEY (min_x, min_z));"
    "CREATE TABLE spawn_point (id integer PRIMARY KEY CHECK (id = 1), " PLACE
    "  setting text NOT NULL, checksum bigint NOT NULL);";

/* The tables above are those of format 5, the first that a database has held. */
static const struct {
    int format;
    const char *name, *columns;
} LATER_TABLES[] = {
    {6, "land_shapes",
     "id integer PRIMARY KEY CHECK (id = 1), checksum bigint NOT NULL, data bytea NOT NULL"},
};

/* The catalog is read as tables, since the caches behind to_regclass() may be older than the lock. */
#define RELATIONS_IN_HEWN \
    "FROM pg_class JOIN pg_namespace AS s ON s.oid = relnamespace WHERE nspname = 'hewn'"

static int read_version(SqlLink *link) {
    if (!sql_integer(link, "SELECT count(*) " RELATIONS_IN_HEWN)) return 0;
    int version = sql_integer(link, "SELECT count(*) " RELATIONS_IN_HEWN " AND relname = 'format'")
                      ? (int)sql_integer(link, "SELECT version FROM hewn.format")
                      : 0;
    if (version < 1)
        sql_fail(link, "the database has a schema named hewn that Hewn did not make; use another database");
    if (version > SHARED_FORMAT_VERSION) {
        Error error;
        error_set(&error,
                  "the database has format %d, from a newer Hewn, and this one reads up to %d; upgrade Hewn",
                  version, SHARED_FORMAT_VERSION);
        sql_fail(link, error.text);
    }
    return version;
}

bool postgres_schema_check(SqlLink *link, int *version, Error *error) {
    sql_begin(link, SQL_READ);
    *version = read_version(link);
    return sql_end(link, error);
}

void postgres_schema_lock(SqlLink *link) { sql_script(link, TAKE_MIGRATION_LOCK); }

static void begin_migration(SqlLink *link) {
    sql_begin(link, SQL_WRITE);
    postgres_schema_lock(link);
    if (read_version(link) == SHARED_FORMAT_VERSION) return;
    /* An empty one that the host has made is welcome. */
    if (!sql_integer(link, "SELECT count(*) FROM pg_namespace WHERE nspname = 'hewn'"))
        sql_script(link, "CREATE SCHEMA hewn");
    sql_script(link, SHARED_TABLES);
    sql_script(link, WORLD_LEASE_TABLES);
    sql_script(link, SHARED_PLAYER_TABLES);
    sql_run(link, "UPDATE hewn.format SET version = ?", "i", SHARED_FORMAT_VERSION);
}

bool postgres_schema_prepare(SqlLink *link, Error *error) {
    begin_migration(link);
    return sql_end(link, error);
}

/* Returns 0 if there is none. */
static int look_up(SqlLink *link, const char *folded) {
    SqlRows *row = sql_query(link, "SELECT id, format FROM hewn.worlds WHERE folded_name = ?", "t", folded);
    if (!sql_row(link, row)) return 0;
    if (sql_int(row, 1) > WORLD_FORMAT_VERSION) {
        Error error;
        error_set(&error, "it has format %d, from a newer Hewn, and this one reads up to %d; upgrade Hewn",
                  sql_int(row, 1), WORLD_FORMAT_VERSION);
        sql_fail(link, error.text);
    }
    return sql_int(row, 0);
}

static void fail_with_names(SqlLink *link, const char *wanted) {
    Buffer text = {0};
    buffer_printf(&text, "the database has no world named %s", wanted);
    SqlRows *row =
        sql_query(link, "SELECT name FROM hewn.worlds ORDER BY folded_name LIMIT ?", "i", NAMES_LISTED);
    for (int count = 0; sql_row(link, row); count++) {
        char name[NAME_SIZE];
        sql_text(row, 0, name, sizeof name);
        buffer_printf(&text, "%s%s", count ? ", " : "; it has ", name);
    }
    sql_fail(link, buffer_text(&text));
    buffer_free(&text);
}

static void fold_name(const char *name, char *clean, char *folded) {
    text_clean(clean, NAME_SIZE, name, strlen(name));
    text_fold(folded, NAME_SIZE, clean);
}

bool postgres_world_find(SqlLink *link, const char *name, int *world_id, Error *error) {
    char clean[NAME_SIZE], folded[NAME_SIZE];
    fold_name(name, clean, folded);
    sql_begin(link, SQL_READ);
    if (!read_version(link)) sql_fail(link, "the database holds no world yet");
    *world_id = look_up(link, folded);
    if (!*world_id) fail_with_names(link, clean);
    return sql_end(link, error);
}

int postgres_world_format(SqlLink *link, int world_id) {
    return (int)sql_first(link,
                          sql_query(link, "SELECT format FROM hewn.worlds WHERE id = ?", "i", world_id));
}

bool postgres_format_has_table(int format, const char *table) {
    for (size_t i = 0; i < COUNT_OF(LATER_TABLES); i++)
        if (!strcmp(LATER_TABLES[i].name, table)) return format >= LATER_TABLES[i].format;
    return true;
}

static void add_tables_since(SqlLink *link, int world_id, int format) {
    for (size_t i = 0; i < COUNT_OF(LATER_TABLES); i++) {
        if (LATER_TABLES[i].format <= format) continue;
        Buffer script = {0};
        buffer_printf(&script, "CREATE TABLE hewn_world_%d.%s (%s)", world_id, LATER_TABLES[i].name,
                      LATER_TABLES[i].columns);
        sql_script(link, buffer_text(&script));
        buffer_free(&script);
    }
}

static void bring_up_to_date(SqlLink *link, int world_id) {
    int format = postgres_world_format(link, world_id);
    if (format >= WORLD_FORMAT_VERSION) return;
    add_tables_since(link, world_id, format);
    sql_run(link, "UPDATE hewn.worlds SET format = ? WHERE id = ?", "ii", WORLD_FORMAT_VERSION, world_id);
}

static int make_world(SqlLink *link, const char *name, const char *folded) {
    int id = (int)sql_first(
        link,
        sql_query(link, "INSERT INTO hewn.worlds (name, folded_name, format) VALUES (?, ?, ?) RETURNING id",
                  "tti", name, folded, WORLD_FORMAT_VERSION));
    Buffer script = {0};
    buffer_printf(&script, "CREATE SCHEMA hewn_world_%d; SET LOCAL search_path = hewn_world_%d; %s%s", id, id,
                  WORLD_TABLES, WORLD_PLAYER_TABLES);
    sql_script(link, buffer_text(&script));
    buffer_free(&script);
    add_tables_since(link, id, 0);
    return id;
}

bool postgres_world_prepare(SqlLink *link, const char *name, int *world_id, Error *error) {
    char clean[NAME_SIZE], folded[NAME_SIZE];
    fold_name(name, clean, folded);
    if (!*folded) return FAIL(error, "a world in a database needs a name");
    begin_migration(link);
    *world_id = look_up(link, folded);
    if (*world_id) bring_up_to_date(link, *world_id);
    else *world_id = make_world(link, clean, folded);
    return sql_end(link, error);
}

int postgres_world_look_up(SqlLink *link, const char *name) {
    char clean[NAME_SIZE], folded[NAME_SIZE];
    fold_name(name, clean, folded);
    return look_up(link, folded);
}

int postgres_world_make(SqlLink *link, const char *name) {
    char clean[NAME_SIZE], folded[NAME_SIZE];
    fold_name(name, clean, folded);
    return make_world(link, clean, folded);
}

void postgres_world_rename(SqlLink *link, int world_id, const char *name) {
    char clean[NAME_SIZE], folded[NAME_SIZE];
    fold_name(name, clean, folded);
    if (!*folded) sql_fail(link, "a world in a database needs a name");
    sql_run(link, "UPDATE hewn.worlds SET name = ?, folded_name = ? WHERE id = ?", "tti", clean, folded,
            world_id);
}
