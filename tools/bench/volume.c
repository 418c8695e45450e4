/* The benchmarks that run on a volume: 256 x 128 x 256 bytes, x fastest, then z, then y, where 0 is air and
 * every other value an opaque block. The file may be compressed with zstd. */
#include "benchmarks.h"

#include "client/mesh/mesher.h"
#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/json.h"
#include "common/world/chunk_codec.h"

#include <zstd.h>

enum {
    WIDTH = 8,
    HEIGHT = 4,
    CHUNKS = WIDTH * HEIGHT * WIDTH,
    VOLUME_BYTES = CHUNKS * CHUNK_CELLS,
    RUNS = 9
};

static const ChunkBox ALL_CHUNKS = {.max = {{WIDTH - 1, HEIGHT - 1, WIDTH - 1}}};

typedef struct Volume {
    Registry *registry;
    HeldChunk *chunks[CHUNKS], *outside;
} Volume;

static int chunk_number(ChunkPos pos) { return (pos.y * WIDTH + pos.z) * WIDTH + pos.x; }

static bool read_bytes(const char *path, Buffer *bytes, Error *error) {
    if (!file_read(path, bytes, error)) return false;
    if (bytes->size == VOLUME_BYTES) return true;
    Buffer packed = *bytes;
    *bytes = (Buffer){0};
    size_t size = ZSTD_decompress(buffer_extend(bytes, VOLUME_BYTES), VOLUME_BYTES, packed.data, packed.size);
    buffer_free(&packed);
    return size == VOLUME_BYTES ||
           FAIL(error, "%s is not a volume of 256 x 128 x 256 bytes, plain or in zstd", path);
}

static Chunk *cut_chunk(const uint8_t *bytes, ChunkPos pos) {
    enum { ROW = WIDTH * CHUNK_EDGE };
    Cell cells[CHUNK_CELLS];
    BlockPos origin = chunk_origin(pos);
    FOR_BOX (LocalPos, at, WHOLE_CHUNK)
        cells[cell_index(at.x, at.y, at.z)] =
            bytes[((origin.y + at.y) * ROW + origin.z + at.z) * ROW + origin.x + at.x];
    return chunk_pack(cells);
}

static bool volume_load(const char *path, Volume *volume, Error *error) {
    Buffer bytes = {0};
    bool ok = read_bytes(path, &bytes, error);
    if (ok) {
        volume->registry = registry_create();
        for (int i = 0; i < UINT8_MAX; i++)
            ARRAY_PUSH(volume->registry->blocks, (BlockType){.draw = DRAW_OPAQUE});
        volume->outside = held_chunk_create(chunk_create(CELL_AIR), volume->registry);
        FOR_BOX (ChunkPos, pos, ALL_CHUNKS)
            volume->chunks[chunk_number(pos)] =
                held_chunk_create(cut_chunk(bytes.data, pos), volume->registry);
    }
    buffer_free(&bytes);
    return ok;
}

static void volume_free(Volume *volume) {
    for (int i = 0; i < CHUNKS; i++) held_chunk_release(volume->chunks[i]);
    held_chunk_release(volume->outside);
    registry_destroy(volume->registry);
}

static HeldChunk *chunk_at(const Volume *volume, ChunkPos pos) {
    for (int a = 0; a < 3; a++)
        if (pos.axis[a] < 0 || pos.axis[a] > ALL_CHUNKS.max.axis[a]) return volume->outside;
    return volume->chunks[chunk_number(pos)];
}

/* Keeps the lowest microseconds a chunk, over runs that began at `started`. */
static void note_run(double *best_us, double started) {
    double us = (clock_thread_cpu_seconds() - started) * 1e6 / CHUNKS;
    *best_us = MIN(*best_us, us);
}

bool bench_mesh(const char *path, Buffer *json, Error *error) {
    Volume volume = {0};
    if (!volume_load(path, &volume, error)) return false;
    Mesher mesher = {0};
    Mesh meshes[CHUNKS] = {0};
    double best_us = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double started = clock_thread_cpu_seconds();
        FOR_BOX (ChunkPos, pos, ALL_CHUNKS) {
            MeshInput input = {.chunk = chunk_at(&volume, pos), .registry = volume.registry};
            for (int face = 0; face < FACE_COUNT; face++)
                input.neighbours[face] = chunk_at(&volume, chunk_beside(pos, face));
            free(meshes[chunk_number(pos)].quads);
            meshes[chunk_number(pos)] = mesher_run(&mesher, &input);
        }
        note_run(&best_us, started);
    }
    int64_t faces = 0, quads = 0;
    for (Mesh *mesh = meshes; mesh < meshes + CHUNKS; mesh++) {
        for (uint32_t i = 0; i < mesh->layout.starts[MESH_GROUPS]; i++, quads++)
            faces += (int64_t)quad_width(mesh->quads[i]) * quad_height(mesh->quads[i]);
        free(mesh->quads);
    }
    json_integer(json, "chunks", CHUNKS);
    json_integer(json, "faces", faces);
    json_integer(json, "quads", quads);
    json_number(json, "us_per_chunk", best_us);
    mesher_free(&mesher);
    volume_free(&volume);
    return true;
}

static bool same_cells(const HeldChunk *a, const HeldChunk *b) {
    for (int at = 0; b && at < CHUNK_CELLS; at++)
        if (chunk_cell(a->cells, at) != chunk_cell(b->cells, at)) return false;
    return b != NULL;
}

bool bench_codec(const char *path, Buffer *json, Error *error) {
    Volume volume = {0};
    if (!volume_load(path, &volume, error)) return false;
    ChunkCodec codec = {0};
    Buffer encoded[CHUNKS] = {0};
    HeldChunk *decoded[CHUNKS] = {0};
    double encode_us = INFINITY, decode_us = INFINITY, bytes = 0;
    for (int run = 0; run < RUNS; run++) {
        double started = clock_thread_cpu_seconds();
        for (int i = 0; i < CHUNKS; i++) {
            buffer_free(&encoded[i]);
            chunk_encode(&codec, volume.chunks[i]->cells, &encoded[i]);
        }
        note_run(&encode_us, started);
        started = clock_thread_cpu_seconds();
        for (int i = 0; i < CHUNKS; i++) {
            held_chunk_release(decoded[i]);
            Chunk *cells = chunk_decode(&codec, buffer_span(&encoded[i]), error);
            decoded[i] = cells ? held_chunk_create(cells, volume.registry) : NULL;
        }
        note_run(&decode_us, started);
    }
    bool ok = true;
    for (int i = 0; i < CHUNKS; i++) {
        if (!same_cells(volume.chunks[i], decoded[i]))
            ok = FAIL(error, "chunk %d did not come back the same", i);
        bytes += (double)encoded[i].size;
        buffer_free(&encoded[i]);
        held_chunk_release(decoded[i]);
    }
    json_number(json, "bytes_per_chunk", bytes / CHUNKS);
    json_number(json, "encode_us_per_chunk", encode_us);
    json_number(json, "decode_us_per_chunk", decode_us);
    chunk_codec_free(&codec);
    volume_free(&volume);
    return ok;
}
