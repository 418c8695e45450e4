/* Deletes a world from a database, such as one that `restore` has kept aside. */
#include "commands.h"

#include "common/base/json.h"
#include "server/storage/postgres_worlds.h"

#include <stdio.h>

static void check_usage(const Invocation *call) {
    if (!args_has(call->args, "--name"))
        args_reject(call->args, "drop deletes a world for good, so it needs --name");
}

static bool run(Invocation *call, Error *error) {
    const WorldPlace *place = &call->place;
    if (!postgres_worlds_drop(place->url, place->name, error))
        return FAIL(error, "cannot drop the world %s: %s", place->title.text, error->text);
    if (!call->wants_json) {
        printf("ok: %s is deleted; the accounts and the shared bags stay\n", place->title.text);
        return true;
    }
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_string(&json, "name", place->name);
    json_print(&json);
    return true;
}

const WorldCommand DROP_COMMAND = {.name = "drop",
                                   .syntax = "URL",
                                   .help = "delete the world that --name picks from a database",
                                   .access = WORLD_FOUND,
                                   .check_usage = check_usage,
                                   .run = run};
