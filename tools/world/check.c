/* Reads everything, and names what is damaged. */
#include "commands.h"

#include "common/base/json.h"
#include "common/base/text.h"
#include "server/game/chunk_loader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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

static bool run(Invocation *call, Error *error) {
    const WorldFolder *world = call->world;
    call->printed_own_json = true;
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
    if (call->wants_json) json_print(&json);
    else if (!faults)
        printf("ok: %zu chunks and %zu players are intact\n", chunks.count, world->summary.players.count);
    buffer_free(&json);
    chunk_codec_free(&codec);
    ARRAY_FREE(chunks);
    return !faults || FAIL(error, "the world is damaged in %zu place%s", faults, faults == 1 ? "" : "s");
}

const WorldCommand CHECK_COMMAND = {.name = "check",
                                    .syntax = "WORLD",
                                    .help = "read everything, and name what is damaged",
                                    .access = WORLD_READ,
                                    .run = run};
