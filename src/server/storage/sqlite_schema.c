#include "server/storage/sqlite_schema.h"

#include <inttypes.h>

/* "Hewn" in ASCII. */
enum { APPLICATION_ID = 0x4865776e };

/* Each step leads from the format of its index to the next. A new world takes them all. */
static const char *const FORMAT_STEPS[WORLD_FORMAT_VERSION] = {
    "CREATE TABLE world (id INTEGER PRIMARY KEY CHECK (id = 1), seed INTEGER NOT NULL,"
    "  generator TEXT NOT NULL, generator_version INTEGER NOT NULL, spawn_x INTEGER NOT NULL,"
    "  spawn_y INTEGER NOT NULL, spawn_z INTEGER NOT NULL, last_batch INTEGER NOT NULL);"
    "CREATE TABLE blocks (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);"
    "CREATE TABLE chunks (x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,"
    "  journal_id INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (x, z, y));"
    "CREATE TABLE journal (id INTEGER PRIMARY KEY, unix_ms INTEGER NOT NULL, actor TEXT NOT NULL,"
    "  x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL, box INTEGER NOT NULL,"
    "  cell INTEGER NOT NULL, old_cell INTEGER NOT NULL, old_chunk BLOB, checksum INTEGER NOT NULL);"
    "CREATE INDEX journal_by_chunk ON journal (x, z, y);"
    "CREATE TABLE damaged_chunks (x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,"
    "  journal_id INTEGER NOT NULL, unix_ms INTEGER NOT NULL, data BLOB);"
    "CREATE TABLE accounts (key BLOB PRIMARY KEY, name TEXT NOT NULL, operator INTEGER NOT NULL,"
    "  banned INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE positions (key BLOB PRIMARY KEY, x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,"
    "  yaw REAL NOT NULL, pitch REAL NOT NULL, flying INTEGER NOT NULL) WITHOUT ROWID;",

    "ALTER TABLE world ADD days REAL NOT NULL DEFAULT 0.375;"
    "CREATE TABLE block_data (x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,"
    "  place INTEGER NOT NULL, kind INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL,"
    "  UNIQUE (x, z, y, place));"
    "CREATE TABLE sky (x INTEGER NOT NULL, z INTEGER NOT NULL, journal_id INTEGER NOT NULL,"
    "  rules INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (x, z));",

    "CREATE TABLE bags (key BLOB NOT NULL, creative INTEGER NOT NULL, checksum INTEGER NOT NULL,"
    "  data BLOB NOT NULL, UNIQUE (key, creative));"
    "CREATE TABLE residents (key BLOB PRIMARY KEY, mode INTEGER NOT NULL, bed_x INTEGER, bed_y INTEGER,"
    "  bed_z INTEGER) WITHOUT ROWID;"
    "CREATE TABLE entities (x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,"
    "  checksum INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (x, z, y));"
    "CREATE TABLE restless_chunks (x INTEGER, y INTEGER, z INTEGER, PRIMARY KEY (x, z, y)) WITHOUT ROWID;"
    "CREATE TABLE mod_data (mod TEXT NOT NULL, owner BLOB NOT NULL, key TEXT NOT NULL,"
    "  checksum INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (mod, owner, key));"
    "CREATE TABLE mod_block_data (x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,"
    "  place INTEGER NOT NULL, kind INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL,"
    "  UNIQUE (x, z, y, place));",

    "ALTER TABLE journal ADD actor_key BLOB;"
    "UPDATE journal SET actor_key = accounts.key FROM accounts WHERE accounts.name = journal.actor;"
    "CREATE INDEX journal_by_actor ON journal (actor_key, unix_ms) WHERE actor_key IS NOT NULL;"
    "CREATE INDEX world_spare ON world (seed, generator, generator_version, spawn_x, spawn_y, spawn_z);"
    "CREATE TABLE old_changes (x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,"
    "  journal_id INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (x, z, y));"
    "CREATE TABLE damaged_records (what TEXT NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL,"
    "  z INTEGER NOT NULL, unix_ms INTEGER NOT NULL, data BLOB);"
    "CREATE TABLE former_names (key BLOB NOT NULL, name TEXT NOT NULL, checksum INTEGER NOT NULL,"
    "  UNIQUE (key, name));"
    "CREATE TABLE rulings (kind INTEGER NOT NULL, subject_kind INTEGER NOT NULL, subject TEXT NOT NULL,"
    "  player TEXT NOT NULL, author TEXT NOT NULL, reason TEXT NOT NULL, since_ms INTEGER NOT NULL,"
    "  until_ms INTEGER NOT NULL, checksum INTEGER, UNIQUE (kind, subject_kind, subject));"
    "CREATE TABLE claims (min_x INTEGER NOT NULL, min_z INTEGER NOT NULL, max_x INTEGER NOT NULL,"
    "  max_z INTEGER NOT NULL, owner BLOB NOT NULL, number INTEGER NOT NULL, members BLOB,"
    "  checksum INTEGER NOT NULL, UNIQUE (min_x, min_z));"
    "CREATE TABLE spawn_point (id INTEGER PRIMARY KEY CHECK (id = 1), x INTEGER NOT NULL,"
    "  y INTEGER NOT NULL, z INTEGER NOT NULL, setting TEXT NOT NULL, checksum INTEGER NOT NULL);"
    /* Rows that are carried over have no checksum until they are next written. */
    "INSERT INTO rulings SELECT 1, 1, lower(hex(key)), '', '', '', 0, 0, NULL FROM accounts WHERE banned;"
    "ALTER TABLE accounts DROP banned;"
    "ALTER TABLE accounts RENAME operator TO role;"
    "UPDATE accounts SET role = CASE role WHEN 0 THEN 1 ELSE 3 END;"
    "ALTER TABLE accounts ADD checksum INTEGER;",

    /* Only the encoding of chunks is new. */
    "",

    "CREATE TABLE land_shapes (id INTEGER PRIMARY KEY CHECK (id = 1), checksum INTEGER NOT NULL, data BLOB NOT NULL);"};

bool schema_check(SqlLink *link, int *format, Error *error) {
    sql_script(link, "BEGIN");
    int64_t application = sql_integer(link, "PRAGMA application_id");
    int64_t version = sql_integer(link, "PRAGMA user_version");
    bool is_blank = !application && !sql_integer(link, "SELECT count(*) FROM sqlite_schema");
    if (!sql_end(link, error)) return false;
    *format = is_blank ? 0 : (int)version;
    if (is_blank) return true;
    if (application != APPLICATION_ID || version < 1) return FAIL(error, "it is not a Hewn world");
    if (version <= WORLD_FORMAT_VERSION) return true;
    return FAIL(error,
                "it has format %" PRId64 ", from a newer Hewn, and this one reads up to %d; upgrade Hewn",
                version, WORLD_FORMAT_VERSION);
}

bool schema_prepare_writer(SqlLink *link, int format, Error *error) {
    /* Deleted rows are wiped, or a repair could find a chest again on a free page. */
    sql_script(link,
               "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8388608;"
               "PRAGMA secure_delete = ON");
    if (format < WORLD_FORMAT_VERSION) {
        Buffer script = {0};
        buffer_printf(&script, "BEGIN;");
        for (int step = format; step < WORLD_FORMAT_VERSION; step++)
            buffer_printf(&script, "%s", FORMAT_STEPS[step]);
        buffer_printf(&script, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                      WORLD_FORMAT_VERSION);
        sql_script(link, buffer_text(&script));
        buffer_free(&script);
    }
    return sql_end(link, error);
}
