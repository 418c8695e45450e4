/* Reads everything, and names what is damaged. */
#include "commands.h"
#include "report.h"

#include "common/base/json.h"
#include "server/game/payload_check.h"

#include <inttypes.h>
#include <stdio.h>

static void print_result(Invocation *call, const Report *report, const CheckResult *result) {
    if (!call->wants_json) {
        if (!result->faults)
            printf("ok: %" PRId64 " chunks and %" PRId64 " players are intact\n", result->chunks,
                   result->players);
        return;
    }
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", !result->faults);
    report_write_json(report, &json, "damaged");
    json_integer(&json, "chunks", result->chunks);
    json_integer(&json, "records", result->records);
    json_print(&json);
    call->printed_own_json = true;
}

static bool check_database(const WorldPlace *place, const Observer *observer, CheckResult *result,
                           Error *error) {
    WorldReader reader;
    bool ran = place_open_reader(place, &reader, error) &&
               world_check(&reader, payload_check, observer, result, error);
    world_reader_close(&reader);
    return ran;
}

static bool run(Invocation *call, Error *error) {
    Report report = {.prints_faults = true};
    Observer observer = report_observe(&report);
    CheckResult result;
    const WorldPlace *place = &call->place;
    bool ran = place->url ? check_database(place, &observer, &result, error)
                          : report_check_folder(&observer, place->folder, &result, error);
    report_end_progress(&report);
    if (ran) print_result(call, &report, &result);
    report_free(&report);
    if (!ran) return FAIL(error, "cannot check the world %s: %s", place->title.text, error->text);
    return !result.faults || FAIL(error, "the world is damaged in %" PRId64 " place%s" REPAIR_ADVICE,
                                  result.faults, result.faults == 1 ? "" : "s");
}

const WorldCommand CHECK_COMMAND = {.name = "check",
                                    .syntax = "WORLD",
                                    .help = "read everything, and name what is damaged",
                                    .access = WORLD_FOUND,
                                    .run = run};
