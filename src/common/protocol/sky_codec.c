#include "common/protocol/sky_codec.h"

#include <zstd.h>

enum { ENCODING_PLAIN, ENCODING_ZSTD, COMPRESSION_LEVEL = 1, HEIGHT_LIMIT = WORLD_LIMIT + CHUNK_EDGE };

/* What zstd adds at the least. An edit changes one height, which is less. */
enum { FRAME_OVERHEAD = 9 };

/* Land is smooth, so a height is nearly always what its west and north neighbours suggest. Taking the median
 * keeps a cliff or a wall from spoiling the guess beside it. */
static uint32_t predict(const SkyHeights *heights, LocalBox area, int x, int z) {
    const int32_t *at = &heights->y[z * CHUNK_EDGE + x];
    if (z == area.min.z) return x == area.min.x ? 0 : (uint32_t)at[-1];
    if (x == area.min.x) return (uint32_t)at[-CHUNK_EDGE];
    int64_t west = at[-1], north = at[-CHUNK_EDGE], plane = west + north - at[-CHUNK_EDGE - 1];
    int64_t low = MIN(west, north), high = MAX(west, north);
    return (uint32_t)CLAMP(plane, low, high);
}

void sky_encode(ChunkCodec *codec, const SkyHeights *heights, LocalBox area, Buffer *out) {
    Buffer plain = {0};
    for (int z = area.min.z; z <= area.max.z; z++)
        for (int x = area.min.x; x <= area.max.x; x++) {
            uint32_t miss = (uint32_t)heights->y[z * CHUNK_EDGE + x] - predict(heights, area, x, z);
            buffer_put_varint(&plain, zigzag_encode(miss));
        }
    if (!codec->compressor) codec->compressor = ZSTD_createCCtx();
    uint8_t frame[SKY_ENCODED_MAX];
    size_t size = plain.size <= FRAME_OVERHEAD ? plain.size
                                               : ZSTD_compressCCtx(codec->compressor, frame, sizeof frame,
                                                                   plain.data, plain.size, COMPRESSION_LEVEL);
    bool shrinks = !ZSTD_isError(size) && size < plain.size;
    buffer_put(out, shrinks ? ENCODING_ZSTD : ENCODING_PLAIN, 1);
    buffer_append(out, shrinks ? frame : plain.data, shrinks ? size : plain.size);
    buffer_free(&plain);
}

bool sky_decode(ChunkCodec *codec, Span bytes, LocalBox area, SkyHeights *heights) {
    Reader reader = {.rest = bytes};
    uint8_t plain[SKY_ENCODED_MAX];
    if (reader_varint(&reader, ENCODING_ZSTD) == ENCODING_ZSTD) {
        if (!codec->decompressor) codec->decompressor = ZSTD_createDCtx();
        size_t size =
            ZSTD_decompressDCtx(codec->decompressor, plain, sizeof plain, reader.rest.data, reader.rest.size);
        if (ZSTD_isError(size)) return false;
        reader.rest = (Span){plain, size};
    }
    for (int z = area.min.z; z <= area.max.z; z++)
        for (int x = area.min.x; x <= area.max.x; x++) {
            uint32_t zigzag = (uint32_t)reader_varint(&reader, UINT32_MAX);
            int32_t height = (int32_t)(predict(heights, area, x, z) + zigzag_decode(zigzag));
            if (height < -HEIGHT_LIMIT || height > HEIGHT_LIMIT) return false;
            heights->y[z * CHUNK_EDGE + x] = height;
        }
    return !reader.failed && !reader.rest.size;
}
