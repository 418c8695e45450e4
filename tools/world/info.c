/* Describes a world. */
#include "commands.h"

#include "common/base/json.h"

#include <inttypes.h>
#include <stdio.h>

static bool run(Invocation *call, Error *error) {
    const WorldFolder *world = call->world;
    StoreCounts counts;
    if (!world->store->count(world->store, &counts, error)) return false;
    const WorldHeader *header = &world->summary.header;
    DayTimeText time = day_time_format(world->summary.days);
    const struct {
        const char *key;
        int64_t value;
    } figures[] = {{"generator_version", header->generator_version},
                   {"seed", header->seed},
                   {"format", WORLD_FORMAT_VERSION},
                   {"block_types", (int64_t)world->summary.block_names.count},
                   {"players", (int64_t)world->summary.players.count},
                   {"chunks", counts.chunks},
                   {"chunk_bytes", counts.chunk_bytes},
                   {"changes", counts.journal_entries},
                   {"blocks_with_data", counts.block_data},
                   {"chunks_kept_aside", counts.kept_aside}};
    if (!call->wants_json) {
        printf("%-18s %s\n", "generator", header->generator);
        for (size_t i = 0; i < COUNT_OF(figures); i++)
            printf("%-18s %" PRId64 "\n", figures[i].key, figures[i].value);
        printf("%-18s %s\n", "time", time.text);
        printf("%-18s %d %d %d\n", "spawn", header->spawn.x, header->spawn.y, header->spawn.z);
        return true;
    }
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_string(&json, "generator", header->generator);
    for (size_t i = 0; i < COUNT_OF(figures); i++) json_integer(&json, figures[i].key, figures[i].value);
    json_string(&json, "time", time.text);
    json_open(&json, "spawn", '[');
    for (int a = 0; a < 3; a++) json_integer(&json, NULL, header->spawn.axis[a]);
    json_close(&json, ']');
    json_print(&json);
    return true;
}

const WorldCommand INFO_COMMAND = {
    .name = "info", .syntax = "WORLD", .help = "describe a world", .access = WORLD_READ, .run = run};
