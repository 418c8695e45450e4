#include "common/base/clock.h"
#include "common/base/thread.h"
#include "server/storage/postgres_schema.h"
#include "server/storage/postgres_store.h"
#include "support/box_world.h"
#include "support/cutting_proxy.h"
#include "support/database.h"

/* Opens the world as a server does, through `url`. */
static Store *serve(const Database *database, const char *url) {
    SqlLink link;
    int id;
    REQUIRE_OK(
        postgres_link_open(&link, &(PostgresOptions){.url = database->url, .is_patient = true}, &error) &&
        postgres_world_prepare(&link, "world", &id, &error));
    WorldLease lease = world_lease_make(id, 600);
    REQUIRE_OK(world_lease_take(&link, &lease, &error) == LEASE_HELD);
    sql_close(&link);
    Store *store;
    REQUIRE_OK(store = postgres_store_open_leased(url, &lease, &error));
    return store;
}

/* Each time that it is applied, it adds a row to a table that has no key. */
static bool commit(Store *store, int64_t id, Error *error) {
    Batch batch = {.id = id, .has_header = id == 1, .header.generator = "flat"};
    ARRAY_PUSH(batch.damaged, (ChunkRecord){.journal_id = id});
    ARRAY_PUSH(batch.entities, (EntityRecord){.pos = CHUNK(0, 0, 0)});
    bool ok = store->commit(store, &batch, error);
    batch_free(&batch);
    return ok;
}

static void expect_batches(const Database *database, int count) {
    char wanted[32];
    text_format(wanted, sizeof wanted, "%d %d", count, count);
    ck_assert_str_eq(
        database_sql(database,
                     "SELECT count(*) || ' ' || count(DISTINCT journal_id) FROM hewn_world_1.damaged_chunks"),
        wanted);
}

static bool read_chunk(Store *store, Error *error) {
    StoredChunk chunk;
    bool ok = store->read_chunk(store, CHUNK(0, 0, 0), JOURNAL_NEWER, &chunk, error);
    stored_chunk_free(&chunk);
    return ok;
}

TEST(a_commit_that_is_cut_off_anywhere_lands_once) {
    Database database = database_start();
    CuttingProxy *proxy = cutting_proxy_start(database.port);
    char url[128];
    text_format(url, sizeof url, "postgres://127.0.0.1:%d/hewn?user=hewn&password=" DATABASE_PASSWORD,
                cutting_proxy_port(proxy));
    Store *store = serve(&database, url);
    int id = 0;
    while (id < 2) {
        cutting_proxy_cut_answer(proxy, "COMMIT");
        id++;
        REQUIRE_ERROR(commit(store, id, &error), "connection to the database was lost");
        REQUIRE(cutting_proxy_has_cut(proxy));
        expect_batches(&database, id);
        REQUIRE_OK(commit(store, id, &error));
        expect_batches(&database, id);
    }
    for (size_t bytes = 1;; bytes += 61) {
        cutting_proxy_cut_request(proxy, bytes);
        Error failure;
        bool landed = commit(store, ++id, &failure);
        REQUIRE(landed != cutting_proxy_has_cut(proxy));
        if (landed) break;
        REQUIRE_OK(commit(store, id, &error));
    }
    REQUIRE(id > 6 && !store->is_fenced_out(store));
    expect_batches(&database, id);
    store->close(store);
    cutting_proxy_stop(proxy);
    database_stop(&database);
}

TEST(a_store_outlasts_a_database_that_is_restarted_killed_or_frozen) {
    Database database = database_start();
    Store *store = serve(&database, database.url);
    REQUIRE_OK(commit(store, 1, &error) && read_chunk(store, &error));
    database_restart(&database);
    REQUIRE_OK(read_chunk(store, &error) && commit(store, 2, &error));

    database_kill(&database);
    REQUIRE_ERROR(commit(store, 3, &error), "cannot reach the database postgresql://hewn@127.0.0.1");
    REQUIRE_ERROR(read_chunk(store, &error), "cannot reach");
    StoredColumn column;
    REQUIRE_ERROR(store->read_column(store, CHUNK(0, 0, 0), 0, &column, &error), "cannot reach");
    REQUIRE(column.is_out_of_reach);
    database_restart(&database);
    Error failure;
    for (double end = clock_seconds() + PATIENCE_SECONDS; !read_chunk(store, &failure); clock_sleep(0.05))
        REQUIRE(clock_seconds() < end);
    REQUIRE_OK(commit(store, 3, &error));

    database_freeze(&database, true);
    REQUIRE_ERROR(read_chunk(store, &error), "no answer for 5 s");
    /* A second try to connect would have another cause. */
    REQUIRE_ERROR(read_chunk(store, &error), "no answer for 5 s");
    REQUIRE_ERROR(commit(store, 4, &error), "no answer for 5 s");
    database_freeze(&database, false);
    REQUIRE_OK(commit(store, 4, &error));
    REQUIRE(!store->is_fenced_out(store));
    expect_batches(&database, 4);
    store->close(store);
    database_stop(&database);
}

TEST(a_store_writes_nothing_past_a_raised_fence_or_into_an_older_copy) {
    static const char *const CASES[][2] = {
        {"UPDATE hewn.worlds SET fence = fence + 1", "lost its lease"},
        {"UPDATE hewn_world_1.world SET last_batch = 0", "has lost commits"}};
    Database database = database_start();
    for (int i = 0; i < 2; i++) {
        Store *store = serve(&database, database.url);
        REQUIRE_OK(commit(store, i + 1, &error));
        database_sql(&database, "%s", CASES[i][0]);
        REQUIRE_ERROR(commit(store, i + 2, &error), CASES[i][1]);
        REQUIRE(store->is_fenced_out(store));
        expect_batches(&database, i + 1);
        store->close(store);
        database_sql(&database, "UPDATE hewn.worlds SET holder = NULL");
    }
    database_stop(&database);
}

typedef struct Opener {
    const char *url, *name;
    Store *store;
    Error error;
} Opener;

static void open_world(void *argument) {
    Opener *opener = argument;
    opener->store = postgres_store_open(opener->url, opener->name, STORE_WRITE, &opener->error);
}

TEST(worlds_of_any_name_are_made_at_once_and_each_has_one_writer) {
    Database database = database_start();
    Opener openers[] = {{.name = "Мой мир (1)"},
                        {.name = "МОЙ МИР (1)"},
                        {.name = "\"; DROP ? $1 %s' \\\xff"},
                        {.name = "hewn"}};
    Thread *threads[COUNT_OF(openers)];
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        openers[i].url = database.url;
        threads[i] = thread_start(open_world, &openers[i]);
    }
    for (size_t i = 0; i < COUNT_OF(openers); i++) thread_join(threads[i]);
    REQUIRE(!openers[0].store != !openers[1].store);
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        Store *store = openers[i].store;
        ck_assert_msg(store || (i < 2 && strstr(openers[i].error.text, "in use")), "%s",
                      openers[i].error.text);
        if (!store) continue;
        REQUIRE_OK(commit(store, 1, &error));
        store->close(store);
    }
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn.worlds"), "3");
    for (int id = 1; id <= 3; id++)
        ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn_world_%d.damaged_chunks", id),
                         "1");
    REQUIRE_ERROR(postgres_store_open(database.url, "other", STORE_READ, &error),
                  "no world named other; it has \"; DROP");
    database_stop(&database);
}

static void expect_refusal(const Database *database, const char *user, const char *name, const char *part) {
    char url[256];
    text_format(url, sizeof url, "postgresql://%s@127.0.0.1:%d/%s", user, database->port, name);
    Error error;
    REQUIRE(!postgres_store_open(url, "world", STORE_WRITE, &error));
    REQUIRE_CONTAINS(error.text, part);
    REQUIRE(!strstr(error.text, DATABASE_PASSWORD) && !strchr(error.text, '\n'));
}

TEST(a_database_that_cannot_be_used_is_refused_with_the_remedy) {
    static const char USER[] = "hewn:" DATABASE_PASSWORD;
    Database database = database_start();
    database_sql(&database, "CREATE DATABASE latin OWNER hewn ENCODING LATIN1 TEMPLATE template0");
    expect_refusal(&database, "hewn:x" DATABASE_PASSWORD, "hewn", "check the user and the password");
    expect_refusal(&database, "hewn", "hewn?password=x" DATABASE_PASSWORD, "check the user and the password");
    expect_refusal(&database, "hewn", "hewn?passfile=none", "put the password into");
    expect_refusal(&database, USER, "none", "does not exist; make it with createdb");
    expect_refusal(&database, USER, "template1", "needs CREATE on the database");
    expect_refusal(&database, USER, "latin", "its encoding is LATIN1");

    REQUIRE_ERROR(postgres_store_open(database.url, "world", STORE_READ, &error), "no world yet");
    database_sql(&database, "CREATE SCHEMA hewn; CREATE TABLE hewn.orders ()");
    expect_refusal(&database, USER, "hewn", "that Hewn did not make");
    database_sql(&database, "DROP TABLE hewn.orders; ALTER SCHEMA hewn OWNER TO hewn");
    Store *store;
    REQUIRE_OK(store = postgres_store_open(database.url, "world", STORE_WRITE, &error));
    store->close(store);

    const char *before = database_sql(&database, "SELECT fence FROM hewn.worlds");
    database_sql(&database, "UPDATE hewn.worlds SET format = 98");
    expect_refusal(&database, USER, "hewn", "format 98, from a newer Hewn");
    database_sql(&database, "UPDATE hewn.format SET version = 99");
    expect_refusal(&database, USER, "hewn", "format 99, from a newer Hewn");
    REQUIRE_ERROR(postgres_store_open(database.url, "another", STORE_WRITE, &error), "format 99");
    ck_assert_str_eq(
        database_sql(&database, "SELECT sum(fence) FROM hewn.worlds, hewn.format WHERE version = 99"),
        before);
    database_stop(&database);
}
