#include "server/storage/postgres_store.h"

#include "common/base/clock.h"
#include "common/base/thread.h"
#include "server/storage/postgres_pool.h"
#include "server/storage/postgres_schema.h"
#include "server/storage/shared_players.h"
#include "server/storage/sql_journal.h"
#include "server/storage/sql_store.h"

#include <stdatomic.h>
#include <string.h>

enum {
    READERS = 4,
    LISTING_SECONDS = 60,
    FORGET_EVERY_SECONDS = 5,
    OWN_LEASE_SECONDS = 15,
    RENEWALS_PER_LEASE = 5
};

#define CODE_HAS_LANDED "HW002"

#define OWN_TABLES "FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'"

typedef struct PostgresStore {
    SqlStore base;
    WorldLease lease; /* Its fence is 0 for a store that only reads. */
    atomic_bool is_fenced_out;
    SqlLink writer;
    int64_t landed_id; /* Of the newest batch that this store has confirmed. */
    double forget_at;
    PostgresPool *readers[2]; /* By ReadKind. */

    /* For a store that holds its lease itself. */
    SqlLink keeper_link;
    Thread *keeper;
    Monitor *monitor;
    bool is_closing;
} PostgresStore;

static SqlLink *borrow(SqlStore *store, ReadKind kind, Error *error) {
    return postgres_pool_borrow(((PostgresStore *)store)->readers[kind], error);
}

static void give_back(SqlStore *store, SqlLink *link, bool ok) {
    PostgresPool **readers = ((PostgresStore *)store)->readers;
    postgres_pool_give_back(
        readers[postgres_pool_owns(readers[READ_BY_KEY], link) ? READ_BY_KEY : READ_WHOLE_TABLES], link, ok);
}

static void begin_write(SqlStore *store, SqlLink *link) {
    sql_begin(link, SQL_WRITE);
    world_lease_check(link, &((PostgresStore *)store)->lease);
}

/* Looking costs a round trip, so it is done seldom unless much is due. */
static void forget_some(PostgresStore *store, int64_t before_ms) {
    double now = clock_seconds();
    if (!before_ms || now < store->forget_at) return;
    if (sql_journal_forget(&store->writer, before_ms, FORGOTTEN_MOST) < FORGOTTEN_MOST)
        store->forget_at = now + FORGET_EVERY_SECONDS;
}

/* The checks are statements that stop the transaction, so the whole batch is sent without waiting for them.
 * The lock on the row of `world` waits out an earlier try that the database is still working on. */
static bool commit(Store *interface, const Batch *batch, Error *error) {
    PostgresStore *store = (PostgresStore *)interface;
    SqlLink *link = &store->writer;
    if (!store->lease.fence) return FAIL(error, "the world is open for reading only");
    begin_write(&store->base, link);
    sql_run(link,
            "WITH held AS MATERIALIZED (SELECT last_batch FROM world FOR NO KEY UPDATE) SELECT "
            "hewn.require(last_batch < ?, '" CODE_HAS_LANDED "', 'this batch has landed already'), "
            "hewn.require(last_batch >= ?, '" CODE_FENCED_OUT
            "', 'the database has lost commits that it confirmed, "
            "as after a restore or a switch to a replica that lagged') FROM held",
            "ll", batch->id, store->landed_id);
    sql_store_write(link, batch);
    shared_players_write(link, &store->lease, batch);
    sql_run(link, "UPDATE world SET last_batch = ?", "l", batch->id);
    forget_some(store, batch->forget_before_ms);
    if (!sql_end(link, error) && strcmp(link->code, CODE_HAS_LANDED) != 0) {
        if (!strcmp(link->code, CODE_FENCED_OUT)) store->is_fenced_out = true;
        return false;
    }
    store->landed_id = MAX(store->landed_id, batch->id);
    for (size_t i = 0; i < COUNT_OF(store->readers); i++) postgres_pool_revive(store->readers[i]);
    return true;
}

static bool is_fenced_out(Store *store) { return ((PostgresStore *)store)->is_fenced_out; }

static bool compact(Store *interface, int64_t forget_before_ms, Error *error) {
    PostgresStore *store = (PostgresStore *)interface;
    SqlLink *link = &store->writer;
    if (!store->lease.fence) return FAIL(error, "the world is open for reading only");
    if (!sql_store_forget(&store->base, link, begin_write, forget_before_ms, error)) return false;
    Buffer script = {0};
    SqlRows *row = sql_query(
        link, "SELECT 'VACUUM (FULL, ANALYZE) ' || string_agg(oid::regclass::text, ', ') " OWN_TABLES, "");
    if (sql_row(link, row)) sql_copy(row, 0, &script);
    sql_script(link, buffer_text(&script));
    buffer_free(&script);
    return sql_end(link, error);
}

static void keep_lease(void *argument) {
    PostgresStore *store = argument;
    Error ignored;
    monitor_enter(store->monitor);
    while (!store->is_closing) {
        monitor_wait_for(store->monitor, store->lease.seconds / RENEWALS_PER_LEASE);
        if (!store->is_closing) world_lease_renew(&store->keeper_link, &store->lease, &ignored);
    }
    monitor_leave(store->monitor);
    world_lease_release(&store->keeper_link, &store->lease, &ignored);
}

static void close_store(Store *interface) {
    PostgresStore *store = (PostgresStore *)interface;
    sql_close(&store->writer);
    if (store->keeper) {
        monitor_enter(store->monitor);
        store->is_closing = true;
        monitor_wake_all(store->monitor);
        monitor_leave(store->monitor);
        thread_join(store->keeper);
        monitor_destroy(store->monitor);
        sql_close(&store->keeper_link);
    }
    for (size_t i = 0; i < COUNT_OF(store->readers); i++) postgres_pool_destroy(store->readers[i]);
    free(store);
}

static PostgresStore *create(const char *url, const WorldLease *lease, bool is_tool) {
    PostgresStore *store = mem_alloc(sizeof *store);
    store->base = (SqlStore){sql_store_reads(), borrow, give_back,
                             is_tool ? shared_players_read_with_bags : shared_players_read,
                             "SELECT sum(pg_total_relation_size(oid)) " OWN_TABLES};
    store->base.interface.commit = commit;
    store->base.interface.compact = compact;
    store->base.interface.close = close_store;
    store->base.interface.is_fenced_out = is_fenced_out;
    store->lease = *lease;
    int id = lease->world_id;
    postgres_link_init(
        &store->writer,
        &(PostgresOptions){.url = url, .purpose = "writer", .world_id = id, .is_patient = is_tool});
    store->readers[READ_BY_KEY] =
        postgres_pool_create(&(PostgresOptions){.url = url, .purpose = "reader", .world_id = id}, READERS);
    /* A server must not hang on a frozen database even here. */
    store->readers[READ_WHOLE_TABLES] =
        postgres_pool_create(&(PostgresOptions){.url = url,
                                                .purpose = "lister",
                                                .patience_seconds = LISTING_SECONDS,
                                                .world_id = id,
                                                .is_patient = is_tool},
                             1);
    return store;
}

Store *postgres_store_open_leased(const char *url, const WorldLease *lease, Error *error) {
    PostgresStore *store = create(url, lease, false);
    world_lease_check(&store->writer, lease);
    if (sql_end(&store->writer, error)) return &store->base.interface;
    close_store(&store->base.interface);
    return NULL;
}

static bool find_to_read(SqlLink *link, const char *name, int *world_id, Error *error) {
    if (!postgres_world_find(link, name, world_id, error)) return false;
    int format = postgres_world_format(link, *world_id);
    return sql_end(link, error) &&
           (format == WORLD_FORMAT_VERSION ||
            FAIL(error, "it has the older format %d; serve it once, which brings it up to date", format));
}

static bool find_or_take(SqlLink *link, const char *name, StoreMode mode, WorldLease *lease, Error *error) {
    if (mode == STORE_READ) return find_to_read(link, name, &lease->world_id, error);
    if (!postgres_world_prepare(link, name, &lease->world_id, error)) return false;
    *lease = world_lease_make(lease->world_id, OWN_LEASE_SECONDS);
    LeaseResult result = world_lease_take(link, lease, error);
    if (result == LEASE_ELSEWHERE)
        return FAIL(error, "it is in use by another server or tool; stop that one first");
    return result == LEASE_HELD;
}

Store *postgres_store_open(const char *url, const char *name, StoreMode mode, Error *error) {
    SqlLink link;
    WorldLease lease = {0};
    bool ok = postgres_link_open(
                  &link, &(PostgresOptions){.url = url, .purpose = "opener", .is_patient = true}, error) &&
              find_or_take(&link, name, mode, &lease, error);
    sql_close(&link);
    if (!ok) return NULL;
    PostgresStore *store = create(url, &lease, true);
    if (mode == STORE_WRITE) {
        postgres_link_init(&store->keeper_link, &(PostgresOptions){.url = url, .purpose = "lease"});
        store->monitor = monitor_create();
        store->keeper = thread_start(keep_lease, store);
    }
    return &store->base.interface;
}
