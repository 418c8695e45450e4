/** @file
 *  Puts a world into a PostgreSQL database, by `copy` or `restore`: what is asked of the user, and what they
 *  are told.
 */
#pragma once

#include "commands.h"
#include "report.h"

#include "server/storage/world_import.h"

#define PLAYERS_OPTION \
    { "--players", "WHOSE", "copy, restore: where players clash, keep the `database` or take the `source`" }

typedef struct Upload {
    WorldPlace place;
    ClashChoice choice;
    bool is_creative, mode_is_guessed;
    ImportResult result;
} Upload;

/** Reads `--players`, or ends the program for wrong usage. */
ClashChoice upload_read_choice(const Args *args);

/** Writes `source` into the database at `url`. `folder` holds its settings and key, or is NULL. A world that
 * is there is refused if `aside_label` is NULL. The clashes end up in the report. */
bool upload_run(Upload *upload, const Args *args, WorldReader *source, const char *folder, const char *url,
                const char *aside_label, Report *report, Error *error);

void upload_print(const Upload *upload);

/** Adds to an open JSON object. */
void upload_write_json(const Upload *upload, const Report *report, Buffer *json);

/** With `--json`, prints a failure that has clashes to list. */
void upload_print_failure(const Upload *upload, const Report *report, Invocation *call, const Error *error);
