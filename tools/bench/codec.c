#include "benchmarks.h"

#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/world/chunk_codec.h"
#include "volume.h"

static bool same_cells(const HeldChunk *a, const HeldChunk *b) {
    for (int at = 0; b && at < CHUNK_CELLS; at++)
        if (chunk_cell(a->cells, at) != chunk_cell(b->cells, at)) return false;
    return b != NULL;
}

bool bench_codec(const char *path, Buffer *json, Error *error) {
    Volume volume = {0};
    if (!volume_load(path, &volume, error)) return false;
    ChunkCodec codec = {0};
    Buffer encoded[VOLUME_CHUNKS] = {0};
    HeldChunk *decoded[VOLUME_CHUNKS] = {0};
    double encode_us = INFINITY, decode_us = INFINITY, bytes = 0;
    for (int run = 0; run < BENCH_RUNS; run++) {
        double started = clock_thread_cpu_seconds();
        for (int i = 0; i < VOLUME_CHUNKS; i++) {
            buffer_free(&encoded[i]);
            chunk_encode(&codec, volume.chunks[i]->cells, &encoded[i]);
        }
        volume_note_run(&encode_us, started);
        started = clock_thread_cpu_seconds();
        for (int i = 0; i < VOLUME_CHUNKS; i++) {
            held_chunk_release(decoded[i]);
            Chunk *cells = chunk_decode(&codec, buffer_span(&encoded[i]), error);
            decoded[i] = cells ? held_chunk_create(cells, volume.registry) : NULL;
        }
        volume_note_run(&decode_us, started);
    }
    bool ok = true;
    for (int i = 0; i < VOLUME_CHUNKS; i++) {
        if (!same_cells(volume.chunks[i], decoded[i]))
            ok = FAIL(error, "chunk %d did not come back the same", i);
        bytes += (double)encoded[i].size;
        buffer_free(&encoded[i]);
        held_chunk_release(decoded[i]);
    }
    json_number(json, "bytes_per_chunk", bytes / VOLUME_CHUNKS);
    json_number(json, "encode_us_per_chunk", encode_us);
    json_number(json, "decode_us_per_chunk", decode_us);
    chunk_codec_free(&codec);
    volume_free(&volume);
    return ok;
}
