/** @file
 *  Compression for the lists that a client gets at joining.
 */
#pragma once

#include "common/base/bytes.h"

/** Appends one zstd frame. */
void packing_compress(Span plain, Buffer *out);

/** Appends what a frame holds. False if it is malformed, or holds more than `limit` bytes. */
bool packing_expand(Span frame, size_t limit, Buffer *out);
