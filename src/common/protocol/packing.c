#include "common/protocol/packing.h"

#include <assert.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 9 };

void packing_compress(Span plain, Buffer *out) {
    size_t start = out->size, bound = ZSTD_compressBound(plain.size);
    size_t size = ZSTD_compress(buffer_extend(out, bound), bound, plain.data, plain.size, COMPRESSION_LEVEL);
    assert(!ZSTD_isError(size));
    buffer_truncate(out, start + size);
}

bool packing_expand(Span frame, size_t limit, Buffer *out) {
    size_t start = out->size,
           size = ZSTD_decompress(buffer_extend(out, limit), limit, frame.data, frame.size);
    buffer_truncate(out, start + (ZSTD_isError(size) ? 0 : size));
    return !ZSTD_isError(size);
}
