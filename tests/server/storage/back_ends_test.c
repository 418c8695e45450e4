/* The same seeded batches go to SQLite and to PostgreSQL, and every read must give the same from both. */
#include "common/base/random.h"
#include "server/storage/postgres_store.h"
#include "support/box_world.h"
#include "support/database.h"

#include <inttypes.h>

enum { BATCHES = 40, RULES = 77 };

static const ChunkBox LAND = {{{-1, -1, -1}}, {{0, 0, 0}}};

static int below(Random *random, int count) { return (int)(random_next(random) % (uint64_t)count); }

/* A quarter have no bytes, which deletes a record. */
static Buffer some_bytes(Random *random, bool may_be_none) {
    Buffer bytes = {0};
    for (int count = may_be_none && !below(random, 4) ? 0 : 1 + below(random, 400); count; count--)
        buffer_put(&bytes, random_next(random), 8);
    return bytes;
}

static void add_record(Batch *batch, Random *random, int64_t *journal_id) {
    BlockPos block;
    for (int a = 0; a < 3; a++) block.axis[a] = below(random, 2) - 1;
    ChunkPos pos = block_chunk(block);
    int choice = below(random, 2);
    switch (below(random, 12)) {
    case 0: ARRAY_PUSH(batch->chunks, (ChunkRecord){pos, *journal_id, some_bytes(random, false)}); break;
    case 1: ARRAY_PUSH(batch->dropped, pos); break;
    case 2:
        ARRAY_PUSH(batch->skies,
                   (SkyRecord){chunk_column(pos), *journal_id, RULES + choice, some_bytes(random, false)});
        break;
    case 3: ARRAY_PUSH(batch->entities, (EntityRecord){pos, some_bytes(random, true)}); break;
    case 4: ARRAY_PUSH(batch->restless, (RestlessRecord){pos, choice}); break;
    case 5:
    case 6:
        ARRAY_PUSH(batch->block_data,
                   (BlockData){block, choice ? BLOCK_DATA_MODS : BLOCK_DATA_SIGN, some_bytes(random, true)});
        break;
    case 7: {
        ModKey key = {.mod = "m", .has_owner = choice, .owner = {{(uint8_t)choice}}};
        text_copy(key.name, sizeof key.name, (const char *[]){"a", "B", "é", "_"}[below(random, 4)]);
        ARRAY_PUSH(batch->mod_data, (ModRecord){key, some_bytes(random, true)});
        break;
    }
    default:
        ++*journal_id;
        ARRAY_PUSH(batch->journal,
                   (JournalEntry){.id = *journal_id,
                                  .unix_ms = *journal_id,
                                  .actor = "Ада",
                                  .has_key = choice,
                                  .actor_key = {{(uint8_t)choice}},
                                  .change = change_of_block(block, (Cell)below(random, 60000))});
    }
}

static void put_bytes(Buffer *out, const Buffer *bytes) {
    buffer_put(out, bytes->size, 4);
    buffer_append(out, bytes->data, bytes->size);
}

static void put_journal(Buffer *out, const Journal *journal) {
    for (size_t i = 0; i < journal->count; i++) {
        const JournalEntry *entry = &journal->items[i];
        buffer_printf(out, "(%" PRId64 " %" PRId64 " %s %d %d)", entry->id, entry->unix_ms, entry->actor,
                      entry->has_key, entry->change.cell);
    }
}

static void put_chunk(Buffer *out, Store *store, ChunkPos pos, JournalPart part) {
    StoredChunk chunk;
    REQUIRE_OK(store->read_chunk(store, pos, part, &chunk, &error));
    REQUIRE(chunk.state != CHUNK_DAMAGED && !chunk.damaged_entries && !chunk.damaged_data &&
            !chunk.damaged_entities);
    put_bytes(out, &chunk.record.encoded);
    put_journal(out, &chunk.journal);
    for (size_t i = 0; i < chunk.block_data.count; i++) put_bytes(out, &chunk.block_data.items[i].bytes);
    put_bytes(out, &chunk.entities);
    stored_chunk_free(&chunk);
}

static void put_column(Buffer *out, Store *store, ChunkPos pos) {
    StoredColumn column;
    REQUIRE_OK(store->read_column(store, chunk_column(pos), RULES, &column, &error));
    put_bytes(out, &column.sky.encoded);
    put_journal(out, &column.journal);
    for (size_t i = 0; i < column.edited.count; i++) buffer_printf(out, "e%d", column.edited.items[i]);
    for (size_t i = 0; i < column.recorded.count; i++) buffer_printf(out, "r%d", column.recorded.items[i]);
    stored_column_free(&column);
}

/* Lists come in no order. It empties the list. */
static void put_set(Buffer *out, ChunkList *list) {
    int sum = 0;
    for (size_t i = 0; i < list->count; i++)
        sum += 1 << -(list->items[i].x + 2 * list->items[i].y + 4 * list->items[i].z);
    buffer_printf(out, "{%d}", sum);
    ARRAY_FREE(*list);
}

static Buffer read_all(Store *store) {
    Buffer out = {0};
    StoreSummary summary;
    StoreCounts counts;
    ChunkList lists[3] = {0};
    REQUIRE_OK(
        store->read_summary(store, &summary, &error) && store->count(store, &counts, &error) &&
        store->list_chunks(store, &lists[0], &error) && store->list_edited(store, &lists[1], &error) &&
        store->list_edited_by(store, &(PlayerKey){{1}}, summary.last_journal_id - 9, &lists[2], &error));
    REQUIRE(counts.disk_bytes > counts.chunk_bytes && !summary.damaged_mod_data);
    counts.disk_bytes = 0;
    buffer_append(&out, &counts, sizeof counts);
    buffer_printf(&out, "%a %" PRId64 " %" PRId64, summary.days, summary.last_batch_id,
                  summary.last_journal_id);
    for (size_t i = 0; i < summary.mod_data.count; i++) put_bytes(&out, &summary.mod_data.items[i].bytes);
    put_set(&out, &summary.restless);
    for (size_t i = 0; i < COUNT_OF(lists); i++) put_set(&out, &lists[i]);
    store_summary_free(&summary);
    FOR_BOX (ChunkPos, pos, LAND) {
        put_chunk(&out, store, pos, JOURNAL_NEWER);
        put_chunk(&out, store, pos, JOURNAL_WHOLE);
        put_column(&out, store, pos);
    }
    return out;
}

TEST(both_back_ends_give_the_same_after_the_same_batches) {
    Database database = database_start();
    Store *stores[2];
    REQUIRE_OK((stores[0] = sqlite_store_open("world", STORE_WRITE, &error)) &&
               (stores[1] = postgres_store_open(database.url, "world", STORE_WRITE, &error)));
    Random random = {8};
    int64_t journal_id = 0;
    for (int id = 1; id <= BATCHES; id++) {
        Batch batch = {
            .id = id, .has_header = id == 1, .header.generator = "flat", .has_days = true, .days = id / 7.0};
        for (int count = below(&random, 30); count; count--) add_record(&batch, &random, &journal_id);
        Buffer seen[2] = {0};
        for (int i = 0; i < 2; i++) {
            REQUIRE_OK(stores[i]->commit(stores[i], &batch, &error));
            if (id % (BATCHES / 2) == 0) REQUIRE_OK(stores[i]->compact(stores[i], journal_id - 20, &error));
            if (id % 4 == 0) seen[i] = read_all(stores[i]);
        }
        ck_assert_msg(seen[0].size == seen[1].size &&
                          !memcmp(buffer_text(&seen[0]), buffer_text(&seen[1]), seen[0].size),
                      "they differ after batch %d", id);
        for (int i = 0; i < 2; i++) buffer_free(&seen[i]);
        batch_free(&batch);
    }
    ck_assert_str_eq(database_sql(&database, "SELECT count(*) FROM hewn_world_1.journal"), "21");
    for (int i = 0; i < 2; i++) stores[i]->close(stores[i]);
    database_stop(&database);
}
