/** @file
 *  Reads all of a world's database, and reports what is damaged.
 */
#pragma once

#include "server/storage/observer.h"
#include "server/storage/row_rules.h"

typedef struct CheckResult {
    int64_t faults, records, chunks, players;
    Error first_fault;
} CheckResult;

/** Checks an open database as of one moment. Of an older format it checks only SQLite's own structures.
 *  Returns false only if it was cancelled. */
bool sqlite_check(SqlLink *link, PayloadCheck *check_payload, const Observer *observer, CheckResult *result,
                  Error *error);

struct WorldReader;

/** The same as of a reader's moment, on either back end. It also returns false if PostgreSQL fails. */
bool world_check(struct WorldReader *reader, PayloadCheck *check_payload, const Observer *observer,
                 CheckResult *result, Error *error);

/** Opens a world's database for reading, beside a server or not, and checks its format.
 *  The caller calls sql_close(), even after a failure. */
bool sqlite_open_world(SqlLink *link, const char *folder, int *format, Error *error);
