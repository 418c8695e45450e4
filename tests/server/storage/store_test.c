#include "server/storage/postgres_store.h"
#include "support/box_world.h"
#include "support/database.h"

#include <stdio.h>

/* It runs only in the tests on PostgreSQL. */
static Database database;

#define TEST_ON_BOTH(name)             \
    static void name(void);            \
    TEST(name##_in_sqlite) { name(); } \
    TEST(name##_in_postgres) {         \
        database = database_start();   \
        name();                        \
        database_stop(&database);      \
    }                                  \
    static void name(void)

static Store *try_to_open(StoreMode mode, Error *error) {
    return database.port ? postgres_store_open(database.url, "world", mode, error)
                         : sqlite_store_open("world", mode, error);
}

static Store *open_store(StoreMode mode) {
    Store *store;
    REQUIRE_OK(store = try_to_open(mode, &error));
    return store;
}

static const char *tamper(const char *statements) {
    return database.port ? database_sql(&database, "SET search_path = hewn_world_1, hewn; %s", statements)
                         : world_sql("world", statements);
}

static Batch first_batch(void) {
    Batch batch = {.id = 1, .has_header = true, .header = {INT64_MIN, "flat", 1, {{-1, 2, 3}}}};
    ARRAY_PUSH(batch.block_names, (BlockName){1, "a:b"});
    ARRAY_PUSH(batch.players, (PlayerRecord){{{{7}}, "x';--%s", ROLE_OPERATOR},
                                             true,
                                             {POINT(1e9 + 0.25, -3, 4), {KEY_FLY, 40000, 60000}},
                                             {MODE_CREATIVE, true, {{-5, 6, 7}}},
                                             PLAYER_WHOLE});
    BagRecord bag = {.key = {{7}}, .creative = true};
    EntityRecord entities = {.pos = CHUNK(-1, 0, 0)};
    buffer_append(&bag.bytes, "bag", 3);
    buffer_append(&entities.bytes, "herd", 4);
    ARRAY_PUSH(batch.bags, bag);
    ARRAY_PUSH(batch.entities, entities);
    for (int id = 1; id <= 3; id++)
        ARRAY_PUSH(batch.journal,
                   (JournalEntry){.id = id, .actor = "Ада", .change = change_of_block(AT(-id, 0, 0), 1)});
    ChunkRecord chunk = {.pos = CHUNK(-1, 0, 0), .journal_id = 2};
    buffer_append(&chunk.encoded, "\x01\x01\x00", 3);
    ARRAY_PUSH(batch.chunks, chunk);
    return batch;
}

static void make_world(int commits) {
    Store *store = open_store(STORE_WRITE);
    Batch batch = first_batch();
    for (int i = 0; i < commits; i++) REQUIRE_OK(store->commit(store, &batch, &error));
    batch_free(&batch);
    store->close(store);
}

static void expect_chunk(JournalPart part, ChunkState state, size_t entries, int damaged_entries) {
    Store *store = open_store(STORE_READ);
    StoredChunk chunk;
    REQUIRE_OK(store->read_chunk(store, CHUNK(-1, 0, 0), part, &chunk, &error));
    ck_assert_int_eq(chunk.state, state);
    ck_assert_uint_eq(chunk.journal.count, entries);
    ck_assert_int_eq(chunk.damaged_entries, damaged_entries);
    REQUIRE(!entries || chunk.journal.items[entries - 1].change.box.min.x == 29);
    stored_chunk_free(&chunk);
    store->close(store);
}

TEST_ON_BOTH(a_store_returns_what_was_committed) {
    make_world(1);
    Store *store = open_store(STORE_READ);
    StoreSummary summary;
    REQUIRE_OK(store->read_summary(store, &summary, &error));
    REQUIRE(summary.header.seed == INT64_MIN && block_equal(summary.header.spawn, AT(-1, 2, 3)));
    REQUIRE(summary.last_batch_id == 1 && summary.last_journal_id == 3);
    ck_assert_str_eq(summary.block_names.items[0].name, "a:b");
    const PlayerRecord *player = &summary.players.items[0];
    ck_assert_str_eq(player->account.name, "x';--%s");
    REQUIRE(player->account.role == ROLE_OPERATOR && player->account.key.bytes[0] == 7);
    MoveInput stance = player->whereabouts.stance;
    REQUIRE(player->whereabouts.position.x == 1e9 + 0.25 && stance.keys == KEY_FLY && stance.yaw == 40000 &&
            stance.pitch == 60000);
    REQUIRE(player->residence.mode == MODE_CREATIVE && player->residence.has_bed &&
            block_equal(player->residence.bed, AT(-5, 6, 7)));
    REQUIRE(summary.bags.count == 1 && summary.bags.items[0].creative &&
            summary.bags.items[0].key.bytes[0] == 7);
    ck_assert_str_eq(buffer_text(&summary.bags.items[0].bytes), "bag");
    store_summary_free(&summary);
    store->close(store);
    expect_chunk(JOURNAL_NEWER, CHUNK_INTACT, 1, 0);
    expect_chunk(JOURNAL_WHOLE, CHUNK_INTACT, 3, 0);
}

TEST_ON_BOTH(a_batch_that_is_retried_lands_once) {
    make_world(3);
    expect_chunk(JOURNAL_WHOLE, CHUNK_INTACT, 3, 0);
}

TEST_ON_BOTH(a_batch_that_fails_leaves_nothing_behind) {
    Store *store = open_store(STORE_WRITE);
    Batch batch = first_batch();
    batch.journal.items[2].id = 1;
    REQUIRE_ERROR(store->commit(store, &batch, &error), "constraint");
    expect_chunk(JOURNAL_WHOLE, CHUNK_ABSENT, 0, 0);
    batch.journal.items[2].id = 3;
    REQUIRE_OK(store->commit(store, &batch, &error));
    expect_chunk(JOURNAL_WHOLE, CHUNK_INTACT, 3, 0);
    batch_free(&batch);
    store->close(store);
}

TEST_ON_BOTH(checksums_find_a_changed_chunk_or_entry) {
    make_world(1);
    tamper("UPDATE chunks SET data = 'bad'");
    expect_chunk(JOURNAL_NEWER, CHUNK_DAMAGED, 3, 0);
    tamper("UPDATE journal SET cell = 0 WHERE id = 1");
    expect_chunk(JOURNAL_NEWER, CHUNK_DAMAGED, 2, 1);
}

TEST_ON_BOTH(a_damaged_position_never_leads_far_outside_the_world) {
    make_world(1);
    tamper("UPDATE journal SET y = -2013265920 WHERE id = 1");
    tamper(database.port ? "UPDATE chunks SET x = 1 << 30" : "UPDATE chunks SET x = 1 << 40");
    Store *store = open_store(STORE_READ);
    ChunkList list = {0};
    StoredColumn column;
    REQUIRE_OK(store->list_chunks(store, &list, &error) &&
               store->read_column(store, CHUNK(-1, 0, 0), 0, &column, &error));
    ck_assert_uint_eq(list.count, 3);
    for (size_t i = 0; i < list.count; i++)
        REQUIRE(abs(list.items[i].x) <= 62500064 && abs(list.items[i].y) <= 62500064);
    ck_assert_int_eq(column.edited.items[0], -62500064);
    stored_column_free(&column);
    ARRAY_FREE(list);
    store->close(store);
}

TEST_ON_BOTH(checksums_find_a_changed_bag_or_changed_entities) {
    make_world(1);
    for (int damaged = 0; damaged < 2; damaged++) {
        Store *store = open_store(STORE_READ);
        StoreSummary summary;
        StoredChunk chunk;
        REQUIRE_OK(store->read_summary(store, &summary, &error));
        REQUIRE_OK(store->read_chunk(store, CHUNK(-1, 0, 0), JOURNAL_NEWER, &chunk, &error));
        REQUIRE(summary.damaged_bags == damaged && summary.bags.count == !damaged &&
                chunk.damaged_entities == damaged);
        ck_assert_str_eq(buffer_text(&chunk.entities), damaged ? "" : "herd");
        store_summary_free(&summary);
        stored_chunk_free(&chunk);
        store->close(store);
        tamper("UPDATE bags SET creative = 0; UPDATE entities SET data = 'bad'");
    }
}

TEST_ON_BOTH(a_damaged_row_is_kept_aside_in_the_batch_that_replaces_it) {
    Store *store = open_store(STORE_WRITE);
    Batch batch = first_batch();
    ARRAY_PUSH(batch.block_data, (BlockData){.block = AT(1, 1, 1), .kind = BLOCK_DATA_SIGN});
    ARRAY_PUSH(batch.mod_data, (ModRecord){.key = {.mod = "m", .name = "k"}});
    buffer_append(&batch.block_data.items[0].bytes, "sign", 4);
    buffer_append(&batch.mod_data.items[0].bytes, "value", 5);
    REQUIRE_OK(store->commit(store, &batch, &error));
    tamper(
        "UPDATE block_data SET data = 'a'; UPDATE entities SET data = 'bb'; UPDATE mod_data SET data = 'cccc'");
    for (int id = 2; id <= 3; id++) {
        Batch again = {
            .id = id, .block_data = batch.block_data, .entities = batch.entities, .mod_data = batch.mod_data};
        REQUIRE_OK(store->commit(store, &again, &error));
        ck_assert_str_eq(tamper("SELECT count(*) || ' ' || sum(length(data)) FROM damaged_records"), "3 7");
    }
    batch_free(&batch);
    store->close(store);
}

TEST_ON_BOTH(a_commit_forgets_old_history_and_keeps_its_changes) {
    make_world(1);
    Store *store = open_store(STORE_WRITE);
    REQUIRE_OK(store->commit(store, &(Batch){.id = 2, .forget_before_ms = 1}, &error));
    store->close(store);
    ck_assert_str_eq(tamper("SELECT min(id) || ' ' || (SELECT journal_id FROM old_changes) FROM journal"),
                     "3 2");
}

TEST_ON_BOTH(a_world_has_one_writer_and_any_number_of_readers) {
    make_world(1);
    Store *writer = open_store(STORE_WRITE), *reader = open_store(STORE_READ);
    REQUIRE_ERROR(try_to_open(STORE_WRITE, &error), "in use by another server or tool");
    REQUIRE_ERROR(reader->commit(reader, &(Batch){.id = 2}, &error), "for reading only");
    reader->close(reader);
    writer->close(writer);
}

TEST(a_world_of_format_1_is_brought_up_to_date_whole) {
    make_world(1);
    const char *edits = "SELECT count(*) || ' ' || sum(checksum % 1000) FROM journal";
    char before[64];
    text_copy(before, sizeof before, world_sql("world", edits));
    world_sql("world", "UPDATE journal SET actor = 'Ada' WHERE id = 2");
    ck_assert_int_eq(rename("world", "new"), 0);
    REQUIRE_OK(folder_create("world", &error) && file_write("world/world.sqlite", (Span){0}, &error));
    world_sql(
        "world",
        "ATTACH 'new/world.sqlite' AS new; CREATE TABLE world AS SELECT id, seed, generator, generator_version, spawn_x, spawn_y, spawn_z, last_batch FROM new.world;"
        "CREATE TABLE blocks AS SELECT * FROM new.blocks; CREATE TABLE chunks AS SELECT * FROM new.chunks;"
        "CREATE TABLE damaged_chunks AS SELECT * FROM new.damaged_chunks; CREATE TABLE positions AS SELECT * FROM new.positions;"
        "CREATE TABLE journal AS SELECT id, unix_ms, actor, x, y, z, box, cell, old_cell, old_chunk, checksum FROM new.journal;"
        "CREATE INDEX journal_by_chunk ON journal (x, z, y);"
        "CREATE TABLE accounts (key BLOB PRIMARY KEY, name TEXT NOT NULL, operator INTEGER NOT NULL, banned INTEGER NOT NULL) WITHOUT ROWID;"
        "INSERT INTO accounts VALUES (zeroblob(32), 'Ada', 1, 0);"
        "PRAGMA application_id = 0x4865776e; PRAGMA user_version = 1");
    REQUIRE_ERROR(sqlite_store_open("world", STORE_READ, &error), "older format 1");
    Store *store;
    StoreSummary summary;
    REQUIRE_OK(store = sqlite_store_open("world", STORE_WRITE, &error));
    REQUIRE_OK(store->read_summary(store, &summary, &error));
    store_summary_free(&summary);
    store->close(store);
    ck_assert_str_eq(world_sql("world", edits), before);
    ck_assert_str_eq(world_sql("world", "SELECT days FROM world"), "0.375");
    ck_assert_str_eq(
        world_sql("world", "SELECT group_concat(id) FROM journal WHERE actor_key = zeroblob(32)"), "2");
    expect_chunk(JOURNAL_WHOLE, CHUNK_INTACT, 3, 0);
}

TEST(a_newer_or_foreign_file_is_refused_untouched) {
    static const char *const CASES[][2] = {{"PRAGMA user_version = 99", "format 99, from a newer Hewn"},
                                           {"PRAGMA application_id = 5", "not a Hewn world"}};
    make_world(1);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        world_sql("world", CASES[i][0]);
        Buffer before = {0}, after = {0};
        REQUIRE_OK(file_read("world/world.sqlite", &before, &error));
        REQUIRE_ERROR(sqlite_store_open("world", STORE_WRITE, &error), CASES[i][1]);
        REQUIRE_OK(file_read("world/world.sqlite", &after, &error));
        REQUIRE(before.size == after.size && !memcmp(before.data, after.data, before.size));
        buffer_free(&before);
        buffer_free(&after);
    }
}
