/** @file
 *  The bytes of a tile of far land. docs/protocol.md describes them.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/world/far_tile.h"

/** A span takes at most two heights of 5 bytes, two cells of 2 and four insets. */
enum { FAR_PLAIN_MAX = FAR_COLUMNS * (1 + FAR_SPANS_MAX * 18), FAR_ENCODED_MAX = FAR_PLAIN_MAX + 1024 };

/** Appends a tile, without its position, to `out`. */
void far_encode(const FarTile *tile, Buffer *out);

/** Returns a new tile, or NULL if the bytes are malformed. */
FarTile *far_decode(FarPos pos, Span bytes);
