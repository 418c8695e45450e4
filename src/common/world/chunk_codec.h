/** @file
 *  Chunks as bytes, the same on disk and on the wire. docs/world-format.md gives the layout.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/world/chunk.h"

/** No encoded chunk is larger. */
enum { CHUNK_ENCODED_MAX = 192 << 10 };

/** Working memory for one thread. All zero is ready; the owner calls chunk_codec_free(). */
typedef struct ChunkCodec {
    struct ZSTD_CCtx_s *compressor;
    struct ZSTD_DCtx_s *decompressor;
} ChunkCodec;

void chunk_codec_free(ChunkCodec *codec);

/** Appends the encoded chunk to `out`. */
void chunk_encode(ChunkCodec *codec, const Chunk *chunk, Buffer *out);

/** Returns a new chunk, or NULL if the bytes are not one. Any bytes are safe to pass. */
Chunk *chunk_decode(ChunkCodec *codec, Span bytes, Error *error);

/** True if some type in an encoded chunk's palette passes the test. The cells stay compressed. */
bool chunk_encoded_has(Span bytes, const Registry *registry, bool (*test)(const BlockType *));
