#include "server/game/payload_check.h"
#include "server/storage/store.h"
#include "server/storage/world_check.h"
#include "support/faulty_disk.h"
#include "support/test.h"

#include <inttypes.h>

/* Between two starts the log outgrows the size at which SQLite folds it into the database. */
enum { BATCHES = 150, RESTART_AT = 10, CHUNKS = 7, VALUE_SIZE = 12000 };

static FaultyDisk disk;
static int64_t confirmed, attempted;
static int steps, cuts, losses, failures;

/* Each batch changes several tables in a way that tells its number. */
static Batch make_batch(int64_t id) {
    Batch batch = {.id = id,
                   .has_header = id == 1,
                   .header = {1, "flat", 1, {{0}}},
                   .has_days = true,
                   .days = (double)id};
    if (id == 1) ARRAY_PUSH(batch.block_names, (BlockName){1, "base:stone"});
    BlockPos block = {{(int)(id % CHUNKS) * CHUNK_EDGE, (int)id % CHUNK_EDGE, (int)id / CHUNK_EDGE}};
    ARRAY_PUSH(batch.journal, (JournalEntry){.id = id, .change = change_of_block(block, 1)});
    BlockData sign = {.block = block, .kind = BLOCK_DATA_SIGN};
    buffer_printf(&sign.bytes, "%" PRId64, id);
    ARRAY_PUSH(batch.block_data, sign);
    ChunkRecord chunk = {.pos = block_chunk(block), .journal_id = id};
    buffer_append(&chunk.encoded, "\x01\x01\x01", 3);
    ARRAY_PUSH(batch.chunks, chunk);
    ModRecord value = {.key = {.mod = "a", .name = "b"}};
    buffer_put(&value.bytes, 5, 1);
    buffer_put_varint(&value.bytes, VALUE_SIZE);
    memset(buffer_extend(&value.bytes, VALUE_SIZE), (int)id, VALUE_SIZE);
    ARRAY_PUSH(batch.mod_data, value);
    return batch;
}

/* Opens a world as a server would. It must hold whole batches, and all that were confirmed. */
static bool is_whole(const char *folder, Error *error) {
    Store *store = sqlite_store_open(folder, STORE_WRITE, error);
    if (!store) return false;
    StoreSummary summary;
    StoreCounts counts;
    bool ok = store->read_summary(store, &summary, error) && store->count(store, &counts, error);
    store->close(store);
    int64_t last = summary.last_batch_id;
    if (ok && (last < confirmed || last > attempted))
        ok = FAIL(error, "it has %" PRId64 " batches, and %" PRId64 " were confirmed", last, confirmed);
    if (ok && (counts.journal_entries != last || counts.block_data != last ||
               (last && (summary.days != (double)last || summary.mod_data.count != 1 ||
                         summary.mod_data.items[0].bytes.data[VALUE_SIZE] != last))))
        ok = FAIL(error, "it has a part of a batch");
    store_summary_free(&summary);
    if (!ok || !last) return ok;
    SqlLink link = {0};
    CheckResult result;
    ok = sqlite_open_world(&link, folder, &(int){0}, error) &&
         sqlite_check(&link, payload_check, &(Observer){0}, &result, error) &&
         (!result.faults || FAIL(error, "%s", result.first_fault.text));
    sql_close(&link);
    return ok;
}

static void cut_power(void) {
    folder_remove("after");
    faulty_disk_cut_power("after");
    Error error;
    bool whole = is_whole("after", &error);
    ck_assert_msg(whole || disk.ignores_syncs, "after a cut at step %d: %s", steps, error.text);
    losses += !whole;
    cuts++;
}

static bool one_in(int count) { return !random_between(&disk.random, 0, count - 1); }

/* The making of the world takes few steps, and gets more than its share. */
static void cut_now_and_then(void) {
    steps++;
    if (one_in(confirmed ? 40 : 5)) cut_power();
}

static void fill_now_and_then(void) {
    steps++;
    if (!disk.failures_left && one_in(confirmed ? 90 : 250))
        disk.failures_left = random_between(&disk.random, 1, 4);
    if (disk.failures_left && one_in(3)) cut_power();
}

static Store *open_store(void) {
    for (Error error;; failures++) {
        Store *store = sqlite_store_open("live", STORE_WRITE, &error);
        if (store) return store;
        ck_assert_msg(disk.on_step == fill_now_and_then && failures < 10 * BATCHES, "%s", error.text);
    }
}

static void run(uint64_t seed, void (*on_step)(void), int batches) {
    disk.folder = "live";
    disk.random = (Random){seed};
    disk.on_step = on_step;
    confirmed = attempted = 0;
    folder_remove("live");
    faulty_disk_install(&disk);
    Store *store = open_store();
    while (confirmed < batches) {
        Batch batch = make_batch(attempted = confirmed + 1);
        Error error;
        bool landed = store->commit(store, &batch, &error);
        batch_free(&batch);
        confirmed += landed;
        failures += !landed;
        ck_assert_msg(landed || (on_step == fill_now_and_then && failures < 10 * BATCHES), "%s", error.text);
        if (landed && one_in(4)) cut_power();
        if (landed ? confirmed != RESTART_AT : !one_in(20)) continue;
        store->close(store);
        store = open_store();
    }
    store->close(store);
    cut_power();
    faulty_disk_remove();
    REQUIRE_OK(is_whole("live", &error));
}

TEST(a_power_cut_at_any_write_loses_nothing_confirmed) {
    run(1, cut_now_and_then, BATCHES);
    REQUIRE(cuts > 100);
}

TEST(a_full_disk_that_tears_writes_loses_nothing_confirmed) {
    run(2, fill_now_and_then, BATCHES);
    for (uint64_t seed = 3; seed < 8; seed++) run(seed, fill_now_and_then, RESTART_AT + 2);
    REQUIRE(failures > 50 && cuts > 50);
}

TEST(the_power_cuts_would_show_up_a_missing_sync) {
    disk.ignores_syncs = true;
    run(8, cut_now_and_then, RESTART_AT + 2);
    REQUIRE(losses > 0);
}
