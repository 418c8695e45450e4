#include "volume.h"

#include "common/base/clock.h"
#include "common/base/files.h"

#include <zstd.h>

enum { VOLUME_BYTES = VOLUME_CHUNKS * CHUNK_CELLS };

const ChunkBox VOLUME_BOX = {.max = {{VOLUME_WIDTH - 1, VOLUME_HEIGHT - 1, VOLUME_WIDTH - 1}}};
const ChunkBox VOLUME_WITH_AIR = {{{-1, -1, -1}}, {{VOLUME_WIDTH, VOLUME_HEIGHT, VOLUME_WIDTH}}};

void volume_define_blocks(Registry *registry) {
    for (int i = 0; i < UINT8_MAX; i++) ARRAY_PUSH(registry->blocks, (BlockType){.draw = DRAW_OPAQUE});
}

static int chunk_number(ChunkPos pos) { return (pos.y * VOLUME_WIDTH + pos.z) * VOLUME_WIDTH + pos.x; }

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
    enum { ROW = VOLUME_WIDTH * CHUNK_EDGE };
    Cell cells[CHUNK_CELLS];
    BlockPos origin = chunk_origin(pos);
    FOR_BOX (LocalPos, at, WHOLE_CHUNK)
        cells[cell_index(at.x, at.y, at.z)] =
            bytes[((origin.y + at.y) * ROW + origin.z + at.z) * ROW + origin.x + at.x];
    return chunk_pack(cells);
}

bool volume_load(const char *path, Volume *volume, Error *error) {
    Buffer bytes = {0};
    bool ok = read_bytes(path, &bytes, error);
    if (ok) {
        volume->registry = registry_create();
        volume_define_blocks(volume->registry);
        volume->outside = held_chunk_create(chunk_create(CELL_AIR), volume->registry);
        FOR_BOX (ChunkPos, pos, VOLUME_BOX)
            volume->chunks[chunk_number(pos)] =
                held_chunk_create(cut_chunk(bytes.data, pos), volume->registry);
    }
    buffer_free(&bytes);
    return ok;
}

void volume_free(Volume *volume) {
    for (int i = 0; i < VOLUME_CHUNKS; i++) held_chunk_release(volume->chunks[i]);
    held_chunk_release(volume->outside);
    registry_destroy(volume->registry);
}

HeldChunk *volume_chunk(const Volume *volume, ChunkPos pos) {
    for (int a = 0; a < 3; a++)
        if (pos.axis[a] < 0 || pos.axis[a] > VOLUME_BOX.max.axis[a]) return volume->outside;
    return volume->chunks[chunk_number(pos)];
}

void volume_note_run(double *best_us, double started) {
    double us = (clock_thread_cpu_seconds() - started) * 1e6 / VOLUME_CHUNKS;
    *best_us = MIN(*best_us, us);
}
