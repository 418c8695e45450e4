/** @file
 *  Turns the bytes that an editor saved into UTF-8 with no byte-order mark.
 */
#pragma once

#include "common/base/bytes.h"

/** True if the bytes start with the mark of UTF-16 or UTF-32. */
bool encoding_has_wide_mark(Span bytes);

/** Obeys and removes a byte-order mark. Bytes without one are left as they are. */
void encoding_obey_mark(Buffer *file);

/** Converts a whole file. Without a mark, UTF-16 and UTF-32 are known by their zero bytes, and a byte
 *  that is not UTF-8 is read as Latin-1, with the additions of Windows. */
void encoding_to_utf8(Buffer *file);
