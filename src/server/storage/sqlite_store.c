#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/thread.h"
#include "server/storage/sql_journal.h"
#include "server/storage/sql_players.h"
#include "server/storage/sql_store.h"
#include "server/storage/sqlite_schema.h"

typedef struct SqliteStore {
    SqlStore base;
    int lock;
    SqlLink writer;
    bool reported_damage;
    Monitor *read_monitor; /* Guards the reader, which never waits for a commit. */
    SqlLink reader;
} SqliteStore;

static SqlLink *borrow(SqlStore *base, ReadKind kind, Error *error) {
    (void)kind;
    (void)error;
    SqliteStore *store = (SqliteStore *)base;
    monitor_enter(store->read_monitor);
    return &store->reader;
}

static void give_back(SqlStore *base, SqlLink *link, bool ok) {
    (void)link;
    (void)ok;
    monitor_leave(((SqliteStore *)base)->read_monitor);
}

static bool transact(SqlLink *link, const Batch *batch, Error *error) {
    sql_begin(link, SQL_WRITE);
    if (sql_integer(link, "SELECT last_batch FROM world") >= batch->id) return sql_end(link, error);
    sql_store_write(link, batch);
    if (batch->forget_before_ms)
        sql_journal_forget(link, batch->forget_before_ms,
                           CLAMP(2 * batch->journal.count, FORGOTTEN_LEAST, FORGOTTEN_MOST));
    sql_players_write(link, batch);
    sql_run(link, "UPDATE world SET last_batch = ?", "l", batch->id);
    return sql_end(link, error);
}

static bool commit(Store *interface, const Batch *batch, Error *error) {
    SqliteStore *store = (SqliteStore *)interface;
    if (!store->writer.database) return FAIL(error, "the world is open for reading only");
    if (transact(&store->writer, batch, error)) return true;
    if (!store->writer.corrupt || (!batch->chunks.count && !batch->skies.count && !batch->forget_before_ms))
        return false;

    /* Chunks and sky heights can be made again from the generator and the journal, so a damaged page among
     * them must not hold up the edits. */
    if (!store->reported_damage)
        log_error(
            "a page of the world file is damaged, so some land is not stored; no edit is lost. Stop the server and run hewn-world repair");
    store->reported_damage = true;
    Batch essentials = *batch;
    essentials.chunks.count = essentials.skies.count = 0;
    essentials.forget_before_ms = 0;
    return transact(&store->writer, &essentials, error);
}

static void begin_write(SqlStore *store, SqlLink *link) {
    (void)store;
    sql_begin(link, SQL_WRITE);
}

static bool compact(Store *interface, int64_t forget_before_ms, Error *error) {
    SqlLink *link = &((SqliteStore *)interface)->writer;
    if (!link->database) return FAIL(error, "the world is open for reading only");
    if (!sql_store_forget((SqlStore *)interface, link, begin_write, forget_before_ms, error)) return false;
    /* The copy that VACUUM works on is as large as the world, so it belongs on the same disk. */
    char *script = sqlite3_mprintf(
        "PRAGMA temp_store_directory = %Q; VACUUM; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA temp_store_directory = ''",
        path_parent(sqlite3_db_filename(link->database, "main")).text);
    sql_script(link, script);
    sqlite3_free(script);
    return sql_end(link, error);
}

static void close_store(Store *interface) {
    SqliteStore *store = (SqliteStore *)interface;
    /* The last connection to close folds the log into the main file, which only a writer can do. */
    sql_close(&store->reader);
    sql_close(&store->writer);
    file_close(store->lock);
    monitor_destroy(store->read_monitor);
    free(store);
}

static bool open_for_reading(SqliteStore *store, const char *file, Error *error) {
    int format;
    if (!file_exists(file)) return FAIL(error, "there is no world there");
    if (!sqlite_link_open(&store->reader, file, SQLITE_OPEN_READWRITE, error)) return false;
    sql_script(&store->reader, "PRAGMA query_only = ON");
    if (!schema_check(&store->reader, &format, error)) return false;
    if (!format) return FAIL(error, "there is no world there yet");
    return format == WORLD_FORMAT_VERSION ||
           FAIL(error, "it has the older format %d; play or serve it once, which brings it up to date",
                format);
}

static bool open_for_writing(SqliteStore *store, const char *folder, const char *file, Error *error) {
    if (!folder_create(folder, error)) return false;
    LockResult lock = file_lock(path_join(folder, WORLD_LOCK_FILE).text, &store->lock, error);
    if (lock == LOCK_HELD_ELSEWHERE)
        return FAIL(error, "it is in use by another server or tool; stop that one first");
    int format;
    return lock == LOCK_TAKEN &&
           sqlite_link_open(&store->writer, file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error) &&
           schema_check(&store->writer, &format, error) &&
           schema_prepare_writer(&store->writer, format, error);
}

Store *sqlite_store_open(const char *folder, StoreMode mode, Error *error) {
    SqliteStore *store = mem_alloc(sizeof *store);
    store->base = (SqlStore){sql_store_reads(), borrow, give_back, sql_players_read,
                             "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"};
    store->base.interface.commit = commit;
    store->base.interface.compact = compact;
    store->base.interface.close = close_store;
    store->lock = -1;
    store->read_monitor = monitor_create();
    /* SQLite would take a relative path that starts with "file:" for a URI. */
    Path file = path_join(*folder == '/' ? folder : path_join(".", folder).text, "world.sqlite");
    if ((mode == STORE_READ || open_for_writing(store, folder, file.text, error)) &&
        open_for_reading(store, file.text, error))
        return &store->base.interface;
    close_store(&store->base.interface);
    return NULL;
}
