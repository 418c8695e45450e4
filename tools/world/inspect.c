/* The commands that only read. */
#include "commands.h"

#include "common/base/json.h"
#include "common/base/text.h"
#include "server/game/chunk_loader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool world_info(WorldFolder *world, const Args *args, Error *error) {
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
    if (!args_has(args, "--json")) {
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

bool world_get(WorldFolder *world, const Args *args, BlockPos block, Error *error) {
    ChunkCodec codec = {0};
    LoadedChunk loaded;
    bool ok = chunk_load(world->store, &world->generator, &codec, block_chunk(block), &loaded, error);
    Chunk *chunk = ok ? chunk_decode(&codec, buffer_span(&loaded.record.encoded), error) : NULL;
    if (loaded.was_damaged || loaded.damaged_entries)
        fputs("hewn-world: that chunk is damaged; this is what a server would rebuild\n", stderr);
    loaded_chunk_free(&loaded);
    chunk_codec_free(&codec);
    if (!chunk) return false;

    const BlockType *type = registry_block(world->registry, chunk_get(chunk, block_local(block)));
    chunk_destroy(chunk);
    if (!args_has(args, "--json")) {
        puts(type->name);
        return true;
    }
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_string(&json, "block", type->name);
    if (*type->variant_name) json_string(&json, "variant", type->variant_name);
    json_print(&json);
    return true;
}

static bool names_are_known(const WorldFolder *world, const Chunk *chunk, const Journal *journal) {
    size_t highest = 0;
    for (int i = 0; chunk && i < chunk->palette_count; i++) highest = MAX(highest, chunk->palette[i]);
    for (size_t i = 0; i < journal->count; i++) highest = MAX(highest, journal->items[i].change.cell);
    return highest <= world->summary.block_names.count;
}

static bool check_chunk(const WorldFolder *world, ChunkCodec *codec, ChunkPos pos, Error *fault) {
    StoredChunk stored;
    Chunk *chunk = NULL;
    bool ok = world->store->read_chunk(world->store, pos, JOURNAL_WHOLE, &stored, fault);
    if (ok && stored.state == CHUNK_DAMAGED)
        ok = FAIL(fault, "its record is unreadable, or its checksum is wrong");
    if (ok && stored.state == CHUNK_INTACT) {
        chunk = chunk_decode(codec, buffer_span(&stored.record.encoded), fault);
        ok = chunk != NULL;
    }
    if (ok && stored.damaged_entries)
        ok = FAIL(fault, "%d of its changes have a wrong checksum", stored.damaged_entries);
    if (ok && stored.damaged_data)
        ok = FAIL(fault, "the data of %d of its blocks has a wrong checksum", stored.damaged_data);
    if (ok && stored.damaged_entities)
        ok = FAIL(fault, "its creatures and dropped items have a wrong checksum");
    if (ok && !names_are_known(world, chunk, &stored.journal))
        ok = FAIL(fault, "it holds a block that has no name");
    chunk_destroy(chunk);
    stored_chunk_free(&stored);
    return ok || FAIL(fault, "chunk %d %d %d is damaged: %s", pos.x, pos.y, pos.z, fault->text);
}

static void report(Buffer *json, const Error *fault, size_t *faults) {
    char line[sizeof fault->text];
    text_clean(line, sizeof line, fault->text, strlen(fault->text));
    fprintf(stderr, "%s\n", line);
    json_string(json, NULL, line);
    ++*faults;
}

bool world_check(WorldFolder *world, const Args *args, Error *error) {
    Store *store = world->store;
    ChunkList chunks = {0};
    ChunkCodec codec = {0};
    size_t faults = 0;
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_open(&json, "damaged", '[');
    Error fault;
    if (!store->verify(store, &fault) || !store->list_chunks(store, &chunks, &fault)) {
        error_set(&fault, "the database is damaged: %s", fault.text);
        report(&json, &fault, &faults);
    }
    if (world->summary.damaged_players) {
        error_set(&fault, "%d accounts are damaged", world->summary.damaged_players);
        report(&json, &fault, &faults);
    }
    if (world->summary.damaged_bags) {
        error_set(&fault, "%d bags are damaged", world->summary.damaged_bags);
        report(&json, &fault, &faults);
    }
    if (world->summary.damaged_mod_data) {
        error_set(&fault, "%d records of the mods' data are damaged", world->summary.damaged_mod_data);
        report(&json, &fault, &faults);
    }
    for (size_t i = 0; i < chunks.count; i++)
        if (!check_chunk(world, &codec, chunks.items[i], &fault)) report(&json, &fault, &faults);
    json_close(&json, ']');
    json_bool(&json, "ok", !faults);
    json_integer(&json, "chunks", (int64_t)chunks.count);
    if (args_has(args, "--json")) json_print(&json);
    else if (!faults)
        printf("ok: %zu chunks and %zu players are intact\n", chunks.count, world->summary.players.count);
    buffer_free(&json);
    chunk_codec_free(&codec);
    ARRAY_FREE(chunks);
    return !faults || FAIL(error, "the world is damaged in %zu place%s", faults, faults == 1 ? "" : "s");
}
