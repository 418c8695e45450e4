/* Names the worlds in a database. */
#include "commands.h"

#include "common/base/json.h"
#include "server/storage/postgres_worlds.h"

#include <stdio.h>

static const char *mode_of(const WorldEntry *world) { return world->is_creative ? "creative" : "survival"; }

static void print_text(const WorldEntries *worlds) {
    if (!worlds->count) puts("the database holds no world yet");
    for (size_t i = 0; i < worlds->count; i++) {
        const WorldEntry *world = &worlds->items[i];
        printf("%-8s  %-6s  %s\n", mode_of(world), world->is_held ? "in use" : "free", world->name);
    }
}

static void print_json(const WorldEntries *worlds) {
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_open(&json, "worlds", '[');
    for (size_t i = 0; i < worlds->count; i++) {
        json_open(&json, NULL, '{');
        json_string(&json, "name", worlds->items[i].name);
        json_string(&json, "mode", mode_of(&worlds->items[i]));
        json_bool(&json, "in_use", worlds->items[i].is_held);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_print(&json);
}

static bool run(Invocation *call, Error *error) {
    WorldEntries worlds = {0};
    bool ok = postgres_worlds_list(call->words[0], &worlds, error);
    if (ok) (call->wants_json ? print_json : print_text)(&worlds);
    ARRAY_FREE(worlds);
    return ok;
}

const WorldCommand LIST_COMMAND = {.name = "list",
                                   .syntax = "URL",
                                   .help = "name the worlds in a database",
                                   .access = WORLD_UNOPENED,
                                   .run = run};
