/* Brings a world back from a backup. What was in its place is kept. */
#include "swap.h"
#include "upload.h"

#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/base/process.h"
#include "server/storage/backup_file.h"
#include "server/storage/postgres_url.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define ASIDE_LABEL "before-restore"

#define ANYWAY "; try an older backup, or restore this one with --anyway and then repair the world"

/* Opening it as a server does brings an older format up to date. */
static bool check_staged(const char *stage, const Observer *observer, CheckResult *result, Error *error) {
    Store *store = sqlite_store_open(stage, STORE_WRITE, error);
    if (!store) return false;
    store->close(store);
    return report_check_folder(observer, stage, result, error) &&
           (!result->faults || FAIL(error, "the world in it is damaged" ANYWAY));
}

static bool is_acceptable(const DiskFile *file, bool anyway, BackupInfo *info, const Observer *observer,
                          Error *error) {
    if (backup_file_verify(file, info, observer, error)) return true;
    if (process_stop_requested()) return false;
    char start[sizeof "SQLite format 3"];
    bool has_trailer = info->made_unix_ms;
    if (!has_trailer && (!disk_file_read(file, 0, start, sizeof start, error) ||
                         memcmp(start, "SQLite format 3", sizeof start) != 0))
        return FAIL(error, "it is not a backup of Hewn");
    return anyway || FAIL(error, "%s" ANYWAY, error->text);
}

typedef struct Restore {
    const Args *args;
    const char *url;    /* NULL for a folder. */
    const char *folder; /* With a URL it gets only the settings and the mods, and may be NULL. */
    bool anyway;
    DiskFile file;
    BackupInfo info;
    Report report;
    Swap swap;
    Path stage;
    Upload upload;
} Restore;

static bool make_stage(Restore *restore, Error *error) {
    if (!restore->folder) return folder_create_temporary(&restore->stage, error);
    if (!swap_begin(&restore->swap, restore->folder, error))
        return FAIL(error, "cannot write to %s: %s", restore->folder, error->text);
    restore->stage = restore->swap.stage;
    return true;
}

static bool send_to_database(Restore *restore, Error *error) {
    const char *stage = restore->stage.text;
    WorldReader source;
    bool ok = world_reader_open_folder(&source, stage, error) &&
              upload_run(&restore->upload, restore->args, &source, stage, restore->url, ASIDE_LABEL,
                         &restore->report, error);
    world_reader_close(&source);
    if (!ok || !restore->folder) return ok;
    return (durable_remove(world_database_path(stage).text, error) &&
            swap_commit(&restore->swap, ASIDE_LABEL, true, error)) ||
           FAIL(error, "the world is in the database, but its settings and mods are not in %s: %s",
                restore->folder, error->text);
}

static bool bring_back(Restore *restore, Error *error) {
    Observer observer = report_observe(&restore->report);
    CheckResult checked;
    return is_acceptable(&restore->file, restore->anyway, &restore->info, &observer, error) &&
           make_stage(restore, error) &&
           backup_file_unpack(&restore->file, &restore->info, restore->stage.text, &observer, error) &&
           (restore->anyway || check_staged(restore->stage.text, &observer, &checked, error)) &&
           (restore->url ? send_to_database(restore, error)
                         : swap_commit(&restore->swap, ASIDE_LABEL, true, error));
}

static void print_result(const Restore *restore, bool as_json) {
    int64_t made_ms = restore->info.made_unix_ms;
    TimeStamp made = clock_stamp(made_ms);
    const char *aside = restore->swap.aside.text;
    if (!as_json) {
        printf("ok: %s is restored%s%s\n", restore->url ? restore->upload.place.title.text : restore->folder,
               made_ms ? " to " : "", made_ms ? made.text : "");
        if (*aside) printf("what was there before is kept in %s\n", aside);
        if (restore->url) upload_print(&restore->upload);
        if (!restore->folder)
            puts("a database holds no server.ini and no mods; --folder brings those back too");
        return;
    }
    if (restore->url) aside = restore->upload.result.aside;
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_string(&json, "made", made_ms ? made.text : NULL);
    json_string(&json, "kept_aside", *aside ? aside : NULL);
    if (restore->url) upload_write_json(&restore->upload, &restore->report, &json);
    json_print(&json);
}

static void check_usage(const Invocation *call) {
    upload_read_choice(call->args);
    place_read_settings(call->args, NULL);
}

static bool run(Invocation *call, Error *error) {
    const char *path = call->words[0], *world = call->words[1];
    bool is_url = postgres_url_is_meant(world);
    Restore restore = {.args = call->args,
                       .url = is_url ? world : NULL,
                       .folder = is_url ? args_text(call->args, "--folder", NULL) : world,
                       .anyway = args_has(call->args, "--anyway"),
                       .report = {.prints_faults = true},
                       .swap = {.lock = -1}};
    bool ok = disk_file_open(&restore.file, path, false, error) && bring_back(&restore, error);
    swap_end(&restore.swap);
    if (!restore.folder && *restore.stage.text) folder_remove(restore.stage.text);
    disk_file_close(&restore.file);
    report_end_progress(&restore.report);
    if (ok) {
        print_result(&restore, call->wants_json);
    } else {
        error_set(error, "cannot restore %s: %s", path, error->text);
        upload_print_failure(&restore.upload, &restore.report, call, error);
    }
    report_free(&restore.report);
    return ok;
}

const WorldCommand RESTORE_COMMAND = {
    .name = "restore",
    .syntax = "FILE WORLD",
    .help = "bring a world back; the one that is there is kept aside",
    .access = WORLD_UNOPENED,
    .options =
        (const Option[]){
            {"--anyway", "", "copy, restore: take a damaged world as it is, for repair to work on"},
            PLAYERS_OPTION,
            {"--set", "KEY=VALUE", "restore: the world's mode, if its server.ini does not say"},
            {0}},
    .check_usage = check_usage,
    .run = run};
