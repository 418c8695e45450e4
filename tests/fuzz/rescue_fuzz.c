/* Damaged database files and logs, which are checked and repaired; and backup files, which are unpacked. */
#include "fuzz/rig/fuzz.h"
#include "fuzz/rig/stage.h"
#include "server/game/payload_check.h"
#include "server/storage/backup_file.h"
#include "server/storage/sqlite_repair.h"

typedef enum Kind {
    IN_DATABASE,  /* A byte for the page and two for the place in it; then what to write there. */
    IN_LOG,       /* The same, for a write-ahead log, which is there only if some step is of this kind. */
    CUT,          /* The database ends at such a place. */
    BACKUP_FILES, /* The list of files in a backup whose hash is right. */
    BACKUP,       /* A whole file. */
    KIND_COUNT
} Kind;

enum { PAGE_SIZE = 4096, FILE_HEADER_SIZE = 100, SAMPLE_SIZE = 40, PAGES_A_SEED = 3 };

static const Observer NOBODY = {0};
static Buffer whole_database, whole_log;
static Error ignored;

static void seed_sample(Kind kind, const Buffer *file, size_t page, size_t place) {
    Buffer step = {0};
    size_t at = MIN(page * PAGE_SIZE + place, file->size - SAMPLE_SIZE);
    buffer_put(&step, at / PAGE_SIZE | at % PAGE_SIZE << 8, 3);
    buffer_append(&step, file->data + at, SAMPLE_SIZE);
    fuzz_seed_step(kind, buffer_span(&step));
    buffer_free(&step);
}

/* Each page's header, and the cells that its first and its newest pointers lead to. */
static void seed_pages(void) {
    for (size_t page = 0; page < whole_database.size / PAGE_SIZE; page++) {
        size_t start = page ? 0 : FILE_HEADER_SIZE;
        const uint8_t *header = whole_database.data + page * PAGE_SIZE + start;
        seed_sample(IN_DATABASE, &whole_database, page, start);
        for (int at = 5; at <= 8; at += 3)
            seed_sample(IN_DATABASE, &whole_database, page,
                        (size_t)(header[at] << 8 | header[at + 1]) % PAGE_SIZE);
        if (page % PAGES_A_SEED == 0) fuzz_seed_end();
    }
    seed_sample(IN_DATABASE, &whole_database, 0, 16);
    seed_sample(IN_LOG, &whole_log, 0, 0);
    seed_sample(IN_LOG, &whole_log, 0, SAMPLE_SIZE);
    fuzz_seed_end();
    fuzz_seed(CUT, (Span){(uint8_t[]){20, 0, 1}, 3});
}

static void seal(const char *path, Span files) {
    DiskFile file;
    REQUIRE_OK(disk_file_open(&file, path, true, &error) &&
               backup_file_seal(&file, files, &(BackupInfo){0}, &NOBODY, &error));
    disk_file_close(&file);
}

static void seed_backups(void) {
    Buffer files = {0}, backup = {0};
    fuzz_write("small/server.ini", span_of_text("name = x\n"));
    fuzz_write("small/mods/a/init.lua", span_of_text("--"));
    Path path = fuzz_write("backup", span_of_text("database"));
    REQUIRE_OK(backup_file_gather(&(WorldReader){0}, fuzz_path("small").text, &files, &error));
    seal(path.text, buffer_span(&files));
    REQUIRE_OK(file_read(path.text, &backup, &error));
    fuzz_seed(BACKUP_FILES, buffer_span(&files));
    fuzz_seed(BACKUP, buffer_span(&backup));
    fuzz_words("../ /.. mods/ server.key");
    buffer_free(&files);
    buffer_free(&backup);
}

static void prepare(void) {
    stage_prepare();
    REQUIRE_OK(file_read(stage_restore().text, &whole_database, &error));
    Stage *stage = stage_open();
    stage_command(stage, "setblock 1 1 1 base:stone");
    REQUIRE_OK(file_read(fuzz_path("world/" WORLD_DATABASE_FILE "-wal").text, &whole_log, &error));
    stage_close(stage);
    seed_pages();
    seed_backups();
}

static void unpack(const FuzzStep *step) {
    Path path = fuzz_write("backup", step->kind == BACKUP ? step->bytes : span_of_text("database"));
    if (step->kind == BACKUP_FILES) seal(path.text, step->bytes);
    Path around = fuzz_path("deep/in/the/folder"), folder = path_join(around.text, "world");
    DiskFile file;
    BackupInfo info;
    REQUIRE_OK(folder_create(folder.text, &error) && disk_file_open(&file, path.text, false, &error));
    REQUIRE(backup_file_verify(&file, &info, &NOBODY, &ignored) || step->kind == BACKUP);
    backup_file_unpack(&file, &info, folder.text, &NOBODY, &ignored);
    disk_file_close(&file);
    /* Nothing lands beside the folder. */
    PathList found = {0};
    REQUIRE_OK(folder_list_files(around.text, &found, &error) &&
               folder_list_folders(around.text, &found, &error));
    REQUIRE(found.count == 1);
    ARRAY_FREE(found);
    folder_remove(around.text);
}

static void damage(Buffer *file, const FuzzStep *step) {
    Reader reader = {.rest = step->bytes};
    size_t page = reader_get(&reader, 1), place = reader_get(&reader, 2) % PAGE_SIZE;
    size_t at = (page * PAGE_SIZE + place) % (file->size + 1), size = MIN(reader.rest.size, file->size - at);
    if (step->kind == CUT) buffer_truncate(file, at);
    else if (size) memcpy(file->data + at, reader.rest.data, size);
}

static bool check(const char *folder, CheckResult *result) {
    SqlLink link = {0};
    int format;
    bool ok = sqlite_open_world(&link, folder, &format, &ignored) &&
              sqlite_check(&link, payload_check, &NOBODY, result, &ignored);
    sql_close(&link);
    return ok;
}

/* Whatever was wrong, what a repair makes is sound. */
static void repair(Span database, Span log) {
    Path from = fuzz_path("rescue/from"), to = fuzz_path("rescue/to");
    fuzz_write("rescue/from/" WORLD_DATABASE_FILE, database);
    if (log.size) fuzz_write("rescue/from/" WORLD_DATABASE_FILE "-wal", log);
    REQUIRE_OK(folder_create(to.text, &error));
    RepairResult repaired;
    CheckResult found = {0};
    if (sqlite_repair(from.text, to.text, payload_check, &NOBODY, &repaired, &ignored) && repaired.has_header)
        REQUIRE_THAT(check(to.text, &found) && !found.faults, found.first_fault.text);
    check(from.text, &found);
    folder_remove(fuzz_path("rescue").text);
}

static void run(const FuzzStep *steps, size_t count) {
    Buffer database = {0}, log = {0};
    bool is_damaged = false;
    buffer_append(&database, whole_database.data, whole_database.size);
    for (const FuzzStep *step = steps; step < steps + count; step++) {
        if (step->kind == IN_LOG && !log.size) buffer_append(&log, whole_log.data, whole_log.size);
        if (step->kind >= BACKUP_FILES) unpack(step);
        else damage(step->kind == IN_LOG ? &log : &database, step);
        is_damaged |= step->kind < BACKUP_FILES;
    }
    if (is_damaged) repair(buffer_span(&database), buffer_span(&log));
    buffer_free(&database);
    buffer_free(&log);
}

const FuzzTarget FUZZ_TARGET = {KIND_COUNT, 24, prepare, run};
