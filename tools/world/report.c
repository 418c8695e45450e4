#include "report.h"

#include "common/base/json.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "server/game/payload_check.h"

#include <stdio.h>
#include <string.h>

static bool on_advance(void *user, const char *title, const char *unit, int64_t done, int64_t total) {
    Report *report = user;
    if (!report->progress.title || strcmp(report->progress.title, title) != 0) {
        report_end_progress(report);
        report->progress = progress_start(title, unit, 0);
    }
    report->progress.total = (double)total;
    progress_update(&report->progress, total ? MIN(done, total) : done);
    return !process_stop_requested();
}

static void on_fault(void *user, const char *text) {
    Report *report = user;
    if (report->prints_faults) {
        progress_hide(&report->progress);
        fprintf(stderr, "%s\n", text);
    }
    buffer_printf(&report->faults, "%s\n", text);
    report->fault_count++;
}

Observer report_observe(Report *report) {
    process_catch_stop_signals();
    return (Observer){on_advance, on_fault, report};
}

void report_end_progress(Report *report) {
    if (report->progress.title) progress_end(&report->progress);
    report->progress = (Progress){0};
}

void report_write_json(const Report *report, Buffer *json, const char *key) {
    json_open(json, key, '[');
    for (const char *line = buffer_text(&report->faults); *line; line += strcspn(line, "\n") + 1) {
        Error fault;
        error_set(&fault, "%.*s", (int)strcspn(line, "\n"), line);
        json_string(json, NULL, fault.text);
    }
    json_close(json, ']');
}

void report_free(Report *report) {
    report_end_progress(report);
    buffer_free(&report->faults);
}

bool report_check_folder(const Observer *observer, const char *folder, CheckResult *result, Error *error) {
    SqlLink link = {0};
    int format;
    bool ok = sqlite_open_world(&link, folder, &format, error) &&
              (format == WORLD_FORMAT_VERSION ||
               FAIL(error, "it has the older format %d; play or serve it once, which brings it up to date",
                    format)) &&
              sqlite_check(&link, payload_check, observer, result, error);
    sql_close(&link);
    return ok;
}
