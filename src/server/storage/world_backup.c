#include "server/storage/world_backup.h"

#include "common/base/clock.h"
#include "common/base/text.h"
#include "server/storage/sqlite_disk_file.h"
#include "server/storage/sqlite_schema.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

enum {
    /* Syncing as it goes keeps a pile of unwritten pages from holding up the server's own commits. */
    PAGES_PER_SYNC = 1024,
    /* A backup must not take the last room from the world. */
    SPARE_BYTES = 64 << 20,
    JOURNAL_MODE_OFFSET = 18,
};

static bool lies_among_own_files(const char *folder, const char *file) {
    const char *name = path_name(file);
    Path world = path_resolve(folder), parent = path_resolve(path_parent(file).text);
    Path mods = path_join(path_resolve(path_join(world.text, WORLD_MODS_FOLDER).text).text, "");
    bool is_own_name = text_starts_with(name, "world.") || text_starts_with(name, "server.") ||
                       !strcmp(name, WORLD_MODS_FOLDER);
    return (is_own_name && !strcmp(parent.text, world.text)) ||
           text_starts_with(path_join(parent.text, "").text, mods.text);
}

/* A stray file under one of the world's own names could be taken for a part of it. */
static bool check_destination(const BackupOrder *order, Error *error) {
    const char *name = path_name(order->file);
    if (!*name || durable_name_is_taken(order->file))
        return FAIL(error, "%s is there already; give the name of a new file", order->file);
    if (text_starts_with(name, WORLD_DATABASE_FILE "-") ||
        (order->folder && lies_among_own_files(order->folder, order->file)))
        return FAIL(error, "%s would be taken for a part of a world; give another name or folder",
                    order->file);
    return true;
}

static bool is_in_previous(const BackupOrder *order, uint64_t state) {
    if (!order->previous) return false;
    DiskFile file;
    BackupInfo info;
    Error ignored;
    bool same = disk_file_open(&file, order->previous, false, &ignored) &&
                backup_file_verify(&file, &info, &order->observer, &ignored) && info.state == state;
    disk_file_close(&file);
    return same;
}

static bool check_room(WorldReader *source, const DiskFile *draft, size_t other_bytes, Error *error) {
    int64_t needed = world_reader_size(source) + (int64_t)other_bytes + SPARE_BYTES;
    int64_t room = disk_file_free_bytes(draft);
    return needed <= room ||
           FAIL(error, "the disk of %s has %" PRId64 " MiB free, and this needs %" PRId64 " MiB",
                draft->path.text, room >> 20, (needed >> 20) + 1);
}

static bool copy_pages(SqlLink *source, DiskDatabase *copy, const Observer *observer, Error *error) {
    SqlLink *link = &copy->link;
    sql_script(link, "PRAGMA journal_mode = OFF; PRAGMA locking_mode = EXCLUSIVE");
    sqlite3_backup *backup = sqlite3_backup_init(link->database, "main", source->database, "main");
    if (!backup) return FAIL(error, "%s", sqlite3_errmsg(link->database));
    bool ok = true;
    int result = SQLITE_OK;
    while (ok && (result = sqlite3_backup_step(backup, PAGES_PER_SYNC)) == SQLITE_OK) {
        int total = sqlite3_backup_pagecount(backup);
        ok = disk_file_sync(copy->file, error) &&
             (observer_advance(observer, "copying", "pages", total - sqlite3_backup_remaining(backup),
                               total) ||
              FAIL(error, "it was cancelled"));
    }
    sqlite3_backup_finish(backup);
    if (!ok || result == SQLITE_DONE) return ok;
    if (*copy->write_failure.text) return FAIL(error, "%s", copy->write_failure.text);
    return FAIL(error, "cannot read the world: %s%s", sqlite3_errstr(result),
                result == SQLITE_CORRUPT ? REPAIR_ADVICE : "");
}

static bool copy_rows(WorldReader *source, DiskDatabase *copy, const Observer *observer, Error *error) {
    if (world_reader_export(source, &copy->link, observer, error)) return true;
    return *copy->write_failure.text ? FAIL(error, "%s", copy->write_failure.text) : false;
}

static bool copy_database(WorldReader *source, const DiskFile *draft, const Observer *observer,
                          Error *error) {
    DiskDatabase copy;
    bool ok = disk_database_open(&copy, draft, error) &&
              (source->link.is_postgres ? copy_rows(source, &copy, observer, error)
                                        : copy_pages(&source->link, &copy, observer, error));
    disk_database_close(&copy);
    /* Out of WAL mode, the copy can be read with no other file beside it. */
    return ok && disk_file_write(draft, JOURNAL_MODE_OFFSET, (Span){(const uint8_t[]){1, 1}, 2}, error);
}

static bool check_copy(const BackupOrder *order, const DiskFile *draft, CheckResult *result, Error *error) {
    DiskDatabase copy;
    bool ok = disk_database_open(&copy, draft, error) &&
              sqlite_check(&copy.link, order->check_payload, &order->observer, result, error);
    disk_database_close(&copy);
    return ok;
}

/* The first read fixes the moment that the copy shows, whatever is committed while it is made. */
static uint64_t begin_snapshot(WorldReader *reader, const Buffer *files) {
    SqlLink *source = &reader->link;
    if (source->is_postgres)
        return (uint64_t)schema_checksum(&(int64_t){world_reader_state(reader)}, 1, files);
    sql_script(source, "BEGIN");
    int64_t numbers[] = {sql_integer(source, "PRAGMA page_count"),
                         sql_integer(source, "SELECT last_batch FROM world")};
    source->failed = false;
    return (uint64_t)schema_checksum(numbers, COUNT_OF(numbers), files);
}

/* SQLite's pages are copied as they are, whatever their format and however damaged. */
static bool open_source(WorldReader *source, const BackupOrder *order, Error *error) {
    int format;
    bool ok = order->database
                  ? world_reader_open_database(source, order->database, order->name, order->is_patient, error)
                  : sqlite_open_world(&source->link, order->folder, &format, error);
    return ok || FAIL(error, "cannot open the world %s: %s", order->database ? order->name : order->folder,
                      error->text);
}

bool world_backup(const BackupOrder *order, BackupResult *result, Error *error) {
    *result = (BackupResult){.info.made_unix_ms = clock_unix_ms()};
    WorldReader source = {0};
    DiskFile draft = {.descriptor = -1};
    Buffer files = {0};
    bool ok = (sodium_init() >= 0 || FAIL(error, "libsodium did not start")) &&
              open_source(&source, order, error) && check_destination(order, error) &&
              backup_file_gather(&source, order->folder, &files, error);
    if (ok) {
        result->info.state = begin_snapshot(&source, &files);
        result->was_needless = is_in_previous(order, result->info.state);
    }
    bool wanted = ok && !result->was_needless;
    if (wanted)
        ok = disk_file_draft(&draft, order->file, error) && check_room(&source, &draft, files.size, error) &&
             copy_database(&source, &draft, &order->observer, error);
    /* The server's log cannot be folded away while the snapshot is held. */
    world_reader_close(&source);
    if (wanted)
        ok = ok && check_copy(order, &draft, &result->check, error) &&
             backup_file_seal(&draft, buffer_span(&files), &result->info, &order->observer, error) &&
             disk_file_publish(&draft,
                               result->check.faults && order->file_if_damaged ? order->file_if_damaged
                                                                              : order->file,
                               error);
    disk_file_close(&draft);
    buffer_free(&files);
    return ok;
}
