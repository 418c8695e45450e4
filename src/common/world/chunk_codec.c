#include "common/world/chunk_codec.h"

#include "common/world/chunk_runs.h"

#include <assert.h>
#include <zstd.h>

enum { ENCODING_PACKED_ZSTD = 1, ENCODING_RUNS_ZSTD = 2 };

/* Runs seldom repeat, so a harder search for matches gains nothing there. */
enum { PACKED_LEVEL = 3, RUNS_LEVEL = 1 };

void chunk_codec_free(ChunkCodec *codec) {
    ZSTD_freeCCtx(codec->compressor);
    ZSTD_freeDCtx(codec->decompressor);
    *codec = (ChunkCodec){0};
}

/* Compressed apart, so that a buffer that is kept is no larger than its bytes. */
static void append_frames(ChunkCodec *codec, const Span *parts, int count, int level, Buffer *out) {
    if (!codec->compressor) codec->compressor = ZSTD_createCCtx();
    size_t bound = 0, size = 0;
    for (int i = 0; i < count; i++) bound += ZSTD_compressBound(parts[i].size);
    uint8_t *frames = mem_resize(NULL, bound);
    for (int i = 0; i < count; i++) {
        size_t written = ZSTD_compressCCtx(codec->compressor, frames + size, bound - size, parts[i].data,
                                           parts[i].size, level);
        assert(!ZSTD_isError(written));
        size += written;
    }
    buffer_append(out, frames, size);
    free(frames);
}

void chunk_encode(ChunkCodec *codec, const Chunk *chunk, Buffer *out) {
    ChunkRuns runs;
    bool has_runs = chunk->bits && chunk->bits <= 8 && chunk_runs_find(&runs, chunk);
    buffer_put(out, has_runs ? ENCODING_RUNS_ZSTD : ENCODING_PACKED_ZSTD, 1);
    buffer_put_varint(out, (uint64_t)chunk->palette_count);
    for (int i = 0; i < chunk->palette_count; i++) buffer_put_varint(out, chunk->palette[i]);
    if (has_runs)
        append_frames(codec, (Span[]){{runs.gaps, runs.gaps_size}, {runs.fills, runs.fills_size}}, 2,
                      RUNS_LEVEL, out);
    else if (chunk->bits)
        append_frames(codec, &(Span){chunk->indices, chunk_index_bytes(chunk->bits)}, 1, PACKED_LEVEL, out);
}

static bool read_palette(Chunk *chunk, Reader *reader, Error *error) {
    uint8_t seen[(CELL_UNLOADED + 1) / 8] = {0};
    for (int i = 0; i < chunk->palette_count; i++) {
        Cell cell = chunk->palette[i] = (Cell)reader_varint(reader, CELL_UNLOADED - 1);
        if (reader->failed || seen[cell / 8] >> (cell % 8) & 1) return FAIL(error, "its palette is broken");
        seen[cell / 8] |= (uint8_t)(1 << (cell % 8));
    }
    return true;
}

static unsigned highest_index(const Chunk *chunk) {
    unsigned highest = 0;
    if (chunk->bits == 16) {
        for (unsigned at = 0; at < CHUNK_CELLS; at++)
            highest = MAX(highest, chunk_read_index(chunk->indices, 16, at));
        return highest;
    }
    size_t size = chunk_index_bytes(chunk->bits);
    for (int shift = 0; shift < 8; shift += chunk->bits) {
        uint8_t mask = (uint8_t)(((1 << chunk->bits) - 1) << shift), most = 0;
        for (size_t i = 0; i < size; i++) {
            uint8_t field = chunk->indices[i] & mask;
            most = MAX(most, field);
        }
        highest = MAX(highest, (unsigned)most >> shift);
    }
    return highest;
}

/* `size` is the room at first, and then how much of it was used. */
static bool expand(ChunkCodec *codec, uint8_t *out, size_t *size, Span frame, Error *error) {
    if (!codec->decompressor) codec->decompressor = ZSTD_createDCtx();
    *size = ZSTD_decompressDCtx(codec->decompressor, out, *size, frame.data, frame.size);
    return !ZSTD_isError(*size) || FAIL(error, "its cells do not decompress (%s)", ZSTD_getErrorName(*size));
}

static bool read_indices(ChunkCodec *codec, Chunk *chunk, Span frame, Error *error) {
    if (!chunk->bits) return !frame.size || FAIL(error, "bytes follow its end");
    size_t size = chunk_index_bytes(chunk->bits);
    if (!expand(codec, chunk->indices, &size, frame, error)) return false;
    if (size != chunk_index_bytes(chunk->bits)) return FAIL(error, "it has too few cells");
    return highest_index(chunk) < (unsigned)chunk->palette_count ||
           FAIL(error, "a cell is outside its palette");
}

static bool read_runs(ChunkCodec *codec, Chunk *chunk, Span frames, Error *error) {
    if (!chunk->bits || chunk->bits > 8) return FAIL(error, "its palette does not suit its encoding");
    size_t first = ZSTD_findFrameCompressedSize(frames.data, frames.size);
    if (ZSTD_isError(first) || first >= frames.size) return FAIL(error, "its runs are cut short");
    ChunkRuns runs;
    runs.gaps_size = sizeof runs.gaps;
    runs.fills_size = sizeof runs.fills;
    return expand(codec, runs.gaps, &runs.gaps_size, (Span){frames.data, first}, error) &&
           expand(codec, runs.fills, &runs.fills_size, (Span){frames.data + first, frames.size - first},
                  error) &&
           chunk_runs_apply(&runs, chunk, error);
}

static bool is_known(uint64_t encoding) {
    return encoding == ENCODING_PACKED_ZSTD || encoding == ENCODING_RUNS_ZSTD;
}

Chunk *chunk_decode(ChunkCodec *codec, Span bytes, Error *error) {
    Reader reader = {.rest = bytes};
    uint64_t encoding = reader_get(&reader, 1), palette_count = reader_varint(&reader, CHUNK_CELLS);
    if (!is_known(encoding) || !palette_count) {
        error_set(error, "its header is broken");
        return NULL;
    }
    Chunk *chunk = chunk_allocate((int)palette_count);
    if (read_palette(chunk, &reader, error) &&
        (encoding == ENCODING_RUNS_ZSTD ? read_runs : read_indices)(codec, chunk, reader.rest, error))
        return chunk;
    chunk_destroy(chunk);
    return NULL;
}

bool chunk_encoded_has(Span bytes, const Registry *registry, bool (*test)(const BlockType *)) {
    Reader reader = {.rest = bytes};
    if (!is_known(reader_get(&reader, 1))) return false;
    for (uint64_t left = reader_varint(&reader, CHUNK_CELLS); left && !reader.failed; left--)
        if (test(registry_block(registry, (Cell)reader_varint(&reader, CELL_UNLOADED - 1)))) return true;
    return false;
}
