/* Brings a world back from a backup. What was in its place is kept. */
#include "commands.h"
#include "report.h"
#include "swap.h"

#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/base/process.h"
#include "server/storage/backup_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define ANYWAY "; try an older backup, or restore this one with --anyway and then repair the world"

/* Opening it as a server does brings an older format up to date. */
static bool check_staged(const Swap *swap, const Observer *observer, CheckResult *result, Error *error) {
    Store *store = sqlite_store_open(swap->stage.text, STORE_WRITE, error);
    if (!store) return false;
    store->close(store);
    return report_check_folder(observer, swap->stage.text, result, error) &&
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

static void print_result(const Invocation *call, const BackupInfo *info, const Swap *swap) {
    TimeStamp made = clock_stamp(info->made_unix_ms);
    if (!call->wants_json) {
        printf("ok: %s is restored%s%s\n", swap->folder, info->made_unix_ms ? " to " : "",
               info->made_unix_ms ? made.text : "");
        if (*swap->aside.text) printf("what was there before is kept in %s\n", swap->aside.text);
        return;
    }
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_string(&json, "made", info->made_unix_ms ? made.text : NULL);
    json_string(&json, "kept_aside", *swap->aside.text ? swap->aside.text : NULL);
    json_print(&json);
}

static bool run(Invocation *call, Error *error) {
    const char *path = call->words[0], *folder = call->words[1];
    bool anyway = args_has(call->args, "--anyway");
    Report report = {.prints_faults = true};
    Observer observer = report_observe(&report);
    DiskFile file;
    BackupInfo info;
    CheckResult checked;
    Swap swap = {.lock = -1};
    bool ok =
        disk_file_open(&file, path, false, error) && is_acceptable(&file, anyway, &info, &observer, error) &&
        (swap_begin(&swap, folder, error) || FAIL(error, "cannot write to %s: %s", folder, error->text)) &&
        backup_file_unpack(&file, &info, swap.stage.text, &observer, error) &&
        (anyway || check_staged(&swap, &observer, &checked, error)) &&
        swap_commit(&swap, "before-restore", true, error);
    swap_end(&swap);
    disk_file_close(&file);
    report_free(&report);
    if (!ok) return FAIL(error, "cannot restore %s: %s", path, error->text);
    print_result(call, &info, &swap);
    return true;
}

const WorldCommand RESTORE_COMMAND = {
    .name = "restore",
    .syntax = "FILE WORLD",
    .help = "bring a world back; the one that is there is kept aside",
    .access = WORLD_UNOPENED,
    .options =
        (const Option[]){{"--anyway", "", "restore: take a damaged backup as it is, for repair to work on"},
                         {0}},
    .run = run};
