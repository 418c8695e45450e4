/* Copies a world as of one moment, from a folder or a database into either. The source is left as it is. */
#include "swap.h"
#include "upload.h"

#include "common/base/json.h"
#include "server/game/payload_check.h"
#include "server/storage/backup_file.h"
#include "server/storage/postgres_url.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define ASIDE_LABEL "before-copy"

typedef struct Copy {
    const Args *args;
    WorldPlace from;
    const char *to;
    bool goes_to_database, may_replace;
    WorldReader source;
    Report report;
    Upload upload;
    Swap swap;
} Copy;

static bool check_source(Copy *copy, Error *error) {
    if (args_has(copy->args, "--anyway")) return true;
    Observer observer = report_observe(&copy->report);
    CheckResult result;
    return world_check(&copy->source, payload_check, &observer, &result, error) &&
           (!result.faults ||
            FAIL(error, "it is damaged; %s",
                 copy->from.url ? "copy it into a folder with --anyway, and repair it there"
                                : "run hewn-world repair first, or copy it as it is with --anyway"));
}

static bool stage_database(Copy *copy, Error *error) {
    Observer observer = report_observe(&copy->report);
    SqlLink link;
    bool ok = sqlite_link_open(&link, world_database_path(copy->swap.stage.text).text,
                               SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error) &&
              world_reader_export(&copy->source, &link, &observer, error);
    sql_close(&link);
    return ok;
}

/* With no folder behind it, a world that returns to its server's finds its settings and mods there. */
static bool stage_files(const Copy *copy, Error *error) {
    const char *stage = copy->swap.stage.text;
    Buffer files = {0};
    bool ok = backup_file_gather(&copy->source, copy->from.folder, &files, error) &&
              backup_file_scatter(buffer_span(&files), stage, error);
    if (files.data) sodium_memzero(files.data, files.size);
    buffer_free(&files);
    if (copy->from.folder || !file_exists(path_join(copy->to, WORLD_SETTINGS_FILE).text)) return ok;
    return ok && durable_remove(path_join(stage, WORLD_SETTINGS_FILE).text, error);
}

static bool copy_to_folder(Copy *copy, Error *error) {
    if (!copy->from.url && !strcmp(path_resolve(copy->from.folder).text, path_resolve(copy->to).text))
        return FAIL(error, "that is the same world; give another folder");
    if (!swap_begin(&copy->swap, copy->to, error))
        return FAIL(error, "cannot write to %s: %s", copy->to, error->text);
    if (!copy->may_replace && durable_name_is_taken(world_database_path(copy->to).text))
        return FAIL(
            error,
            "%s holds a world already; give another folder, or use --replace, which keeps that world aside",
            copy->to);
    return check_source(copy, error) && stage_database(copy, error) && stage_files(copy, error) &&
           swap_commit(&copy->swap, ASIDE_LABEL, copy->from.folder != NULL, error);
}

static bool copy_to_database(Copy *copy, Error *error) {
    return check_source(copy, error) &&
           upload_run(&copy->upload, copy->args, &copy->source, copy->from.folder, copy->to,
                      copy->may_replace ? ASIDE_LABEL : NULL, &copy->report, error);
}

static void print_result(const Copy *copy, bool as_json) {
    const char *aside = copy->goes_to_database ? copy->upload.result.aside : copy->swap.aside.text;
    if (!as_json) {
        printf("ok: %s is copied to %s\n", copy->from.title.text,
               copy->goes_to_database ? copy->upload.place.title.text : copy->to);
        if (copy->goes_to_database) upload_print(&copy->upload);
        else if (*aside) printf("what was there before is kept in %s\n", aside);
        return;
    }
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_string(&json, "kept_aside", *aside ? aside : NULL);
    if (copy->goes_to_database) upload_write_json(&copy->upload, &copy->report, &json);
    json_print(&json);
}

static void check_usage(const Invocation *call) {
    upload_read_choice(call->args);
    place_read_settings(call->args, NULL);
    if (args_has(call->args, "--as") && !postgres_url_is_meant(call->words[1]))
        args_reject(call->args, "--as names a copy in a database, and this one goes into a folder");
}

static bool run(Invocation *call, Error *error) {
    Copy copy = {.args = call->args,
                 .from = call->place,
                 .to = call->words[1],
                 .goes_to_database = postgres_url_is_meant(call->words[1]),
                 .may_replace = args_has(call->args, "--replace"),
                 .report = {.prints_faults = true},
                 .swap = {.lock = -1}};
    bool ok = place_open_reader(&copy.from, &copy.source, error) &&
              (copy.goes_to_database ? copy_to_database : copy_to_folder)(&copy, error);
    world_reader_close(&copy.source);
    swap_end(&copy.swap);
    report_end_progress(&copy.report);
    if (ok) {
        print_result(&copy, call->wants_json);
    } else {
        error_set(error, "cannot copy the world %s: %s", copy.from.title.text, error->text);
        upload_print_failure(&copy.upload, &copy.report, call, error);
    }
    report_free(&copy.report);
    return ok;
}

const WorldCommand COPY_COMMAND = {
    .name = "copy",
    .syntax = "WORLD WORLD",
    .help = "copy a world into another folder or a database",
    .access = WORLD_FOUND,
    .options =
        (const Option[]){
            {"--as", "NAME", "copy: the name of the copy in a database, if it is to have another"},
            {"--replace", "", "copy: take the place of a world that is there, which is kept aside"},
            PLAYERS_OPTION,
            {"--anyway", "", "copy, restore: take a damaged world as it is, for repair to work on"},
            {"--set", "KEY=VALUE", "copy: the world's mode, if its server.ini does not say"},
            {0}},
    .check_usage = check_usage,
    .run = run};
