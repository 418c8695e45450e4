/** @file
 *  Follows a job of the storage layer for a command: draws its progress, stops it at a signal, and keeps
 *  what it finds.
 */
#pragma once

#include "progress.h"

#include "server/storage/world_check.h"

typedef struct Report {
    Progress progress;
    bool prints_faults; /**< On standard error, as they come. */
    Buffer faults;      /**< One a line. */
    int64_t fault_count;
} Report;

/** Catches the stop signals. The caller ends with report_free(). */
Observer report_observe(Report *report);

/** Call before printing the result. */
void report_end_progress(Report *report);

/** Adds the faults to an open JSON object, as an array. */
void report_write_json(const Report *report, Buffer *json, const char *key);

void report_free(Report *report);

/** Checks the world in a folder. Returns false if it cannot be opened, or at a signal. */
bool report_check_folder(const Observer *observer, const char *folder, CheckResult *result, Error *error);
