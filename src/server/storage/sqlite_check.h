/** @file
 *  Reads all of a world's database, and reports what is damaged.
 */
#pragma once

#include "server/storage/row_rules.h"

/** Follows a long job. Either function may be NULL. */
typedef struct Observer {
    /** Returns false to cancel the job. The texts are literals, and `total` is 0 if it is not known. */
    bool (*advance)(void *user, const char *title, const char *unit, int64_t done, int64_t total);
    /** Gets one line of clean text for each thing that is damaged. */
    void (*fault)(void *user, const char *text);
    void *user;
} Observer;

static inline bool observer_advance(const Observer *observer, const char *title, const char *unit,
                                    int64_t done, int64_t total) {
    return !observer->advance || observer->advance(observer->user, title, unit, done, total);
}

typedef struct CheckResult {
    int64_t faults, records, chunks, players;
    Error first_fault;
} CheckResult;

/** Checks an open database as of one moment. Of an older format it checks only SQLite's own structures.
 *  Returns false only if it was cancelled. */
bool sqlite_check(SqlLink *link, PayloadCheck *check_payload, const Observer *observer, CheckResult *result,
                  Error *error);

/** Opens a world's database for reading, beside a server or not, and checks its format.
 *  The caller calls sql_close(), even after a failure. */
bool sqlite_open_world(SqlLink *link, const char *folder, int *format, Error *error);
