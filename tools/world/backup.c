/* Copies a world into one file, beside a running server or not. */
#include "commands.h"
#include "report.h"

#include "common/base/json.h"
#include "server/game/payload_check.h"
#include "server/storage/world_backup.h"

#include <inttypes.h>
#include <stdio.h>

static bool run(Invocation *call, Error *error) {
    Report report = {.prints_faults = true};
    BackupOrder order = {.folder = call->place.folder,
                         .file = call->words[1],
                         .check_payload = payload_check,
                         .observer = report_observe(&report),
                         .database = call->place.url,
                         .name = call->place.name,
                         .is_patient = true};
    BackupResult result;
    bool ok = world_backup(&order, &result, error);
    report_free(&report);
    if (!ok) return FAIL(error, "no backup was made: %s", error->text);
    if (result.check.faults)
        return FAIL(error, "the world is damaged, and so is its backup %s" REPAIR_ADVICE, order.file);
    if (!call->wants_json) {
        printf("ok: %s holds %" PRId64 " chunks and %" PRId64 " players in %.1f MiB\n", order.file,
               result.check.chunks, result.check.players, (double)result.info.total_bytes / (1 << 20));
        if (!order.folder)
            puts(
                "it has no mods, and of the settings only the name and the mode; --folder adds the server's");
        return true;
    }
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_string(&json, "file", order.file);
    json_integer(&json, "bytes", result.info.total_bytes);
    json_integer(&json, "chunks", result.check.chunks);
    json_print(&json);
    return true;
}

const WorldCommand BACKUP_COMMAND = {.name = "backup",
                                     .syntax = "WORLD FILE",
                                     .help = "copy a world, its settings, key and mods into a new file",
                                     .access = WORLD_FOUND,
                                     .run = run};
