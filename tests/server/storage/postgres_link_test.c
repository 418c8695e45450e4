#include "server/storage/postgres_link.h"
#include "server/storage/postgres_store.h"
#include "server/storage/sql_land.h"
#include "server/storage/sql_store.h"
#include "support/box_world.h"
#include "support/database.h"

static SqlLink open_link(const Database *database, PostgresOptions options) {
    SqlLink link;
    options.url = database->url;
    REQUIRE_OK(postgres_link_open(&link, &options, &error));
    return link;
}

static void expect_values(SqlLink *link) {
    Span bytes = {(const uint8_t *)"\0\xff", 2};
    SqlRows *row = sql_query(link, "SELECT ?, ?, ?, ?, ?, ?, ?, ?1 < 0, -123456789.25, 100000000::numeric",
                             "ildtbbB", INT32_MIN, INT64_MIN, -0.1, "é\xff", bytes, (Span){0}, (Span){0});
    REQUIRE(sql_row(link, row));
    REQUIRE(sql_int(row, 0) == INT32_MIN && sql_int64(row, 1) == INT64_MIN && sql_double(row, 2) == -0.1);
    char text[16];
    sql_text(row, 3, text, sizeof text);
    ck_assert_str_eq(text, "é\xef\xbf\xbd");
    REQUIRE(sql_span(row, 4).size == 2 && !memcmp(sql_span(row, 4).data, bytes.data, 2));
    REQUIRE(sql_is_null(row, 5) && sql_type(row, 6) == SQL_BLOB && sql_int(row, 7) == 1);
    REQUIRE(sql_double(row, 8) == -123456789.25 && sql_int64(row, 9) == 100000000 && !sql_row(link, row));
    REQUIRE_OK(sql_end(link, &error));
}

TEST(a_postgres_link_carries_values_and_any_number_of_rows) {
    Database database = database_start();
    SqlLink link = open_link(&database, (PostgresOptions){.is_patient = true});
    /* A statement that was never prepared, because one before it failed, is prepared at its next use. */
    sql_begin(&link, SQL_WRITE);
    sql_run(&link, "SELECT 1 / 0", "");
    sql_query(&link, "SELECT 7", "");
    REQUIRE_ERROR(sql_end(&link, &error), "division by zero");
    REQUIRE(!strcmp(link.code, "22012") && !link.unreachable && sql_integer(&link, "SELECT 7") == 7);
    expect_values(&link);

    sql_script(&link, "CREATE TABLE public.t (n integer PRIMARY KEY, m integer)");
    for (int round = 0; round < 2; round++) {
        sql_begin(&link, SQL_WRITE);
        for (int n = 0; n < 5000; n++) sql_replace(&link, "public.t", "n", "m", "ii", n % 1024, n);
        if (!round) sql_fail(&link, "it was called off");
        Error error;
        REQUIRE(sql_end(&link, &error) == round);
        sql_begin(&link, SQL_READ);
        int count = 0;
        for (SqlRows *row = sql_scan(&link, "SELECT n, m FROM public.t ORDER BY n"); sql_row(&link, row);
             count++)
            REQUIRE(sql_int(row, 0) == count && sql_int(row, 1) >= 5000 - 1024);
        REQUIRE(sql_end(&link, &error) && count == round * 1024);
    }
    sql_close(&link);
    database_stop(&database);
}

TEST(a_postgres_link_is_set_up_again_on_each_connection) {
    Database database = database_start();
    database_sql(&database, "ALTER ROLE hewn SET synchronous_commit = off");
    SqlLink link = open_link(&database, (PostgresOptions){.greeting = "LISTEN news"});
    for (int round = 1; round <= 2; round++) {
        ck_assert_int_eq(sql_integer(&link, "SELECT current_setting('synchronous_commit') = 'on'"), 1);
        REQUIRE_OK(sql_end(&link, &error));
        ck_assert_int_eq(postgres_link_connections(&link), round);
        database_sql(&database, "NOTIFY news, 'hello'");
        PostgresNotification heard;
        REQUIRE(postgres_link_hear(&link, PATIENCE_SECONDS, &heard) && !strcmp(heard.payload, "hello"));
        REQUIRE_OK(sql_end(&link, &error));
        database_restart(&database);
    }
    sql_close(&link);
    database_stop(&database);
}

TEST(a_batch_or_a_read_takes_two_round_trips_at_most) {
    Database database = database_start();
    Store *store;
    REQUIRE_OK(store = postgres_store_open(database.url, "world", STORE_WRITE, &error));
    store->close(store);
    SqlLink link = open_link(&database, (PostgresOptions){.world_id = 1});
    Batch batch = {0};
    for (int round = 1; round <= 2; round++) {
        for (int i = 0; i < 50; i++) {
            JournalEntry entry = {.id = 100 * round + i, .change = change_of_block(AT(i, 0, 0), 1)};
            if (round == 1) ARRAY_PUSH(batch.journal, entry);
            else ARRAY_PUSH(batch.block_data, (BlockData){.block = AT(i, 0, 0), .kind = BLOCK_DATA_SIGN});
        }
        int64_t before = postgres_link_round_trips(&link);
        sql_begin(&link, SQL_WRITE);
        sql_store_write(&link, &batch);
        REQUIRE_OK(sql_end(&link, &error));
        ck_assert_int_eq(postgres_link_round_trips(&link) - before, round);
        batch_free(&batch);
    }
    int64_t before = postgres_link_round_trips(&link);
    StoredChunk chunk = {0};
    StoredColumn column = {0};
    sql_begin(&link, SQL_READ);
    sql_land_read_chunk(&link, JOURNAL_NEWER, &chunk);
    REQUIRE_OK(sql_end(&link, &error));
    sql_begin(&link, SQL_READ);
    sql_land_read_column(&link, &column);
    REQUIRE_OK(sql_end(&link, &error));
    REQUIRE(chunk.journal.count == 32 && column.journal.count == 32);
    ck_assert_int_eq(postgres_link_round_trips(&link) - before, 4);
    stored_chunk_free(&chunk);
    stored_column_free(&column);
    sql_close(&link);
    database_stop(&database);
}
