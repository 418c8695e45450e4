#include "common/world/chunk_codec.h"

#include <assert.h>
#include <zstd.h>

enum { ENCODING_PACKED_ZSTD = 1, COMPRESSION_LEVEL = 3 };

void chunk_codec_free(ChunkCodec *codec) {
    ZSTD_freeCCtx(codec->compressor);
    ZSTD_freeDCtx(codec->decompressor);
    *codec = (ChunkCodec){0};
}

void chunk_encode(ChunkCodec *codec, const Chunk *chunk, Buffer *out) {
    buffer_put(out, ENCODING_PACKED_ZSTD, 1);
    buffer_put_varint(out, (uint64_t)chunk->palette_count);
    for (int i = 0; i < chunk->palette_count; i++) buffer_put_varint(out, chunk->palette[i]);
    if (!chunk->bits) return;

    if (!codec->compressor) codec->compressor = ZSTD_createCCtx();
    size_t size = chunk_index_bytes(chunk->bits), bound = ZSTD_compressBound(size);
    /* Compressed apart, so that a buffer that is kept is no larger than its bytes. */
    void *frame = mem_resize(NULL, bound);
    size_t written =
        ZSTD_compressCCtx(codec->compressor, frame, bound, chunk->indices, size, COMPRESSION_LEVEL);
    assert(!ZSTD_isError(written));
    buffer_append(out, frame, written);
    free(frame);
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

static bool read_indices(ChunkCodec *codec, Chunk *chunk, Span frame, Error *error) {
    if (!chunk->bits) return !frame.size || FAIL(error, "bytes follow its end");
    if (!codec->decompressor) codec->decompressor = ZSTD_createDCtx();
    size_t size = chunk_index_bytes(chunk->bits);
    size_t got = ZSTD_decompressDCtx(codec->decompressor, chunk->indices, size, frame.data, frame.size);
    if (ZSTD_isError(got)) return FAIL(error, "its cells do not decompress (%s)", ZSTD_getErrorName(got));
    if (got != size) return FAIL(error, "it has too few cells");
    return highest_index(chunk) < (unsigned)chunk->palette_count ||
           FAIL(error, "a cell is outside its palette");
}

Chunk *chunk_decode(ChunkCodec *codec, Span bytes, Error *error) {
    Reader reader = {.rest = bytes};
    uint64_t encoding = reader_get(&reader, 1), palette_count = reader_varint(&reader, CHUNK_CELLS);
    if (encoding != ENCODING_PACKED_ZSTD || !palette_count) {
        error_set(error, "its header is broken");
        return NULL;
    }
    Chunk *chunk = chunk_allocate((int)palette_count);
    if (read_palette(chunk, &reader, error) && read_indices(codec, chunk, reader.rest, error)) return chunk;
    chunk_destroy(chunk);
    return NULL;
}

bool chunk_encoded_has(Span bytes, const Registry *registry, bool (*test)(const BlockType *)) {
    Reader reader = {.rest = bytes};
    if (reader_get(&reader, 1) != ENCODING_PACKED_ZSTD) return false;
    for (uint64_t left = reader_varint(&reader, CHUNK_CELLS); left && !reader.failed; left--)
        if (test(registry_block(registry, (Cell)reader_varint(&reader, CELL_UNLOADED - 1)))) return true;
    return false;
}
