/* Names one block. */
#include "commands.h"

#include "common/base/json.h"
#include "server/game/chunk_loader.h"

#include <stdio.h>

static void check_usage(const Invocation *call) { invocation_block(call, call->words + 1); }

static bool run(Invocation *call, Error *error) {
    const WorldFolder *world = call->world;
    BlockPos block = invocation_block(call, call->words + 1);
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
    if (!call->wants_json) {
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

const WorldCommand GET_COMMAND = {.name = "get",
                                  .syntax = "WORLD X Y Z",
                                  .help = "name a block",
                                  .access = WORLD_READ,
                                  .check_usage = check_usage,
                                  .run = run};
