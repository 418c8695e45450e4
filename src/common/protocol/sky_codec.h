/** @file
 *  Sky heights as bytes, the same on disk and on the wire. docs/world-format.md gives the layout. An area
 *  is a LocalBox whose y is not read.
 */
#pragma once

#include "common/world/chunk_codec.h"

/** No encoded area is larger. */
enum { SKY_ENCODED_MAX = 1 + 5 * CHUNK_EDGE * CHUNK_EDGE };

/** Appends the heights within `area` to `out`. */
void sky_encode(ChunkCodec *codec, const SkyHeights *heights, LocalBox area, Buffer *out);

/** Sets the heights within `area`. Any bytes are safe to pass; if they make no sense, some may be set. */
bool sky_decode(ChunkCodec *codec, Span bytes, LocalBox area, SkyHeights *heights);
