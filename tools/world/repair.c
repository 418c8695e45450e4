/* Saves all that is intact of a damaged world into a new database, and keeps the damaged one aside. */
#include "commands.h"
#include "report.h"
#include "swap.h"

#include "common/base/json.h"
#include "common/base/text.h"
#include "server/game/payload_check.h"
#include "server/storage/backup_file.h"
#include "server/storage/postgres_url.h"
#include "server/storage/sqlite_repair.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* A world with no header gets one as a new world does. A random seed would not fit the land. */
static bool supply_header(const Invocation *call, const Swap *swap, Error *error) {
    WorldRequest request;
    if (!world_request_read(&request, swap->folder, STORE_WRITE, call->args, error)) return false;
    if (!request.settings.seed.given)
        return FAIL(
            error,
            "its seed is lost; give it with --seed N, and --set generator=flat for a flat world. The log "
            "of the first start has it, and so does hewn-world info on a restored backup");
    Path own_mods = path_join(swap->folder, WORLD_MODS_FOLDER);
    if (file_exists(own_mods.text)) request.mod_folders[request.mod_folder_count++] = own_mods.text;
    request.folder = swap->stage.text;
    WorldFolder *world = world_folder_open(&request, error);
    if (world) world_folder_close(world);
    return world != NULL;
}

static bool is_sound(const char *folder, Observer observer, Error *error) {
    observer.fault = NULL;
    CheckResult result;
    return report_check_folder(&observer, folder, &result, error) &&
           (!result.faults || FAIL(error, "%s", result.first_fault.text));
}

static bool repair(const Invocation *call, Swap *swap, Report *report, RepairResult *result, Error *error) {
    if (!file_exists(world_database_path(call->words[0]).text)) return FAIL(error, "there is no world there");
    Observer observer = report_observe(report);
    if (!swap_begin(swap, call->words[0], error) ||
        !sqlite_repair(swap->folder, swap->stage.text, payload_check, &observer, result, error))
        return false;
    /* Only now may SQLite see the original, whose log it would fold in or delete. */
    if (!result->found_damage && !report->fault_count && is_sound(swap->folder, observer, error)) return true;
    return (result->has_header || supply_header(call, swap, error)) &&
           (is_sound(swap->stage.text, observer, error) ||
            FAIL(error, "what was saved does not pass the check: %s", error->text)) &&
           swap_commit(swap, "before-repair", false, error);
}

static void print_text(const Swap *swap, const Report *report, const RepairResult *result) {
    if (!swap->is_done) {
        puts("ok: the world is intact, and was left as it is");
        return;
    }
    const char *faults = buffer_text(&report->faults);
    for (const char *line = faults; *line; line += strcspn(line, "\n") + 1)
        printf("lost %.*s\n", (int)strcspn(line, "\n"), line);
    if (text_starts_with(faults, "chunk ") || strstr(faults, "\nchunk "))
        puts(
            "Each lost chunk is made again from the generator and its history, edits included, when it is next needed.");
    printf("ok: %" PRId64 " records are saved, %s; the damaged original is kept in %s\n", result->saved,
           report->fault_count ? "and what is listed above is lost" : "and none is lost", swap->aside.text);
}

static void print_json(const Swap *swap, const Report *report, const RepairResult *result) {
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_bool(&json, "repaired", swap->is_done);
    json_integer(&json, "records", result->saved);
    json_string(&json, "kept_aside", swap->is_done ? swap->aside.text : NULL);
    report_write_json(report, &json, "lost");
    json_print(&json);
}

static bool run(Invocation *call, Error *error) {
    if (postgres_url_is_meant(call->words[0]))
        return FAIL(
            error,
            "repair works on SQLite's files. For a world in a database, stop its server, and run: "
            "hewn-world copy URL FOLDER --anyway; hewn-world repair FOLDER; hewn-world copy FOLDER URL --replace");
    Report report = {0};
    Swap swap = {.lock = -1};
    RepairResult result;
    bool ok = repair(call, &swap, &report, &result, error);
    swap_end(&swap);
    report_end_progress(&report);
    if (ok) (call->wants_json ? print_json : print_text)(&swap, &report, &result);
    report_free(&report);
    return ok || FAIL(error, "cannot repair the world %s: %s", call->words[0], error->text);
}

const WorldCommand REPAIR_COMMAND = {
    .name = "repair",
    .syntax = "WORLD",
    .help = "save all that is intact of a damaged world",
    .access = WORLD_UNOPENED,
    .options =
        (const Option[]){{"--seed", "N", "pregen, repair: the seed, if the world is new or has lost it"},
                         {"--set", "KEY=VALUE", "a server setting, such as generator=flat or mode=creative"},
                         {0}},
    .run = run};
