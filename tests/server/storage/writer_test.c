#include "server/storage/writer.h"
#include "support/test.h"

#include <stdatomic.h>

static atomic_bool disk_full;
static Buffer landed;

static bool commit(Store *store, const Batch *batch, Error *error) {
    (void)store;
    if (disk_full) return FAIL(error, "the disk is full");
    buffer_printf(&landed, "%d ", (int)batch->id);
    return true;
}

static int64_t submit(Writer *writer) {
    ARRAY_PUSH(writer_batch(writer)->players, (PlayerRecord){0});
    int64_t id = writer_newest_id(writer);
    writer_submit(writer);
    return id;
}

TEST(failed_batches_land_later_in_order_and_once) {
    Store store = {.commit = commit};
    Writer *writer = writer_create(&store, 10);
    writer_submit(writer);
    writer_wait(writer, submit(writer));
    disk_full = true;
    submit(writer);
    int64_t last = submit(writer);
    writer_wait(writer, last);
    REQUIRE(writer_status(writer)->failing && writer_status(writer)->committed_id == 11 &&
            writer_backlog(writer) == 2);
    disk_full = false;
    while (writer_status(writer)->committed_id < last) writer_wait(writer, last);
    REQUIRE(!writer_status(writer)->failing);
    REQUIRE_OK(writer_close(writer, &error));
    ck_assert_str_eq(buffer_text(&landed), "11 12 13 ");
}

TEST(closing_a_writer_reports_what_could_not_be_stored) {
    Store store = {.commit = commit};
    Writer *writer = writer_create(&store, 0);
    disk_full = true;
    submit(writer);
    REQUIRE_ERROR(writer_close(writer, &error), "the disk is full");
}

TEST(an_outage_makes_an_idle_writer_fail_until_it_ends) {
    Store store = {.commit = commit};
    Writer *writer = writer_create(&store, 0);
    writer_set_outage(writer, &(Error){"it is away"});
    writer_poll(writer);
    REQUIRE(writer_status(writer)->failing);
    ck_assert_str_eq(writer_status(writer)->failure.text, "it is away");
    writer_set_outage(writer, NULL);
    writer_poll(writer);
    REQUIRE(!writer_status(writer)->failing);
    REQUIRE_OK(writer_close(writer, &error));
}

static bool is_fenced_out(Store *store) { return store != NULL; }

TEST(a_writer_that_is_fenced_out_never_tries_again) {
    Store store = {.commit = commit, .is_fenced_out = is_fenced_out};
    Writer *writer = writer_create(&store, 0);
    disk_full = true;
    writer_wait(writer, submit(writer));
    REQUIRE(writer_status(writer)->is_fenced_out);
    disk_full = false;
    submit(writer);
    REQUIRE_ERROR(writer_close(writer, &error), "the disk is full");
    REQUIRE(!landed.size);
}
