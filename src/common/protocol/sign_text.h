/** @file
 *  What a sign may say, and who may write it. The text is up to SIGN_LINES clean lines, joined by line
 * breaks.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/world/world_view.h"

enum {
    SIGN_LINES = 4,
    SIGN_LINE_BYTES = 60,
    SIGN_TEXT_SIZE = SIGN_LINES * (SIGN_LINE_BYTES + 1), /**< With the line breaks and the 0. */
};

/** Splits any bytes at `separator`, which is '\n' or in a command '|', and cleans each line: see
 *  text_clean(). Spaces and empty lines at the end are dropped. Text that does not fit is refused. */
bool sign_text_read(char out[SIGN_TEXT_SIZE], Span bytes, char separator, Error *error);

/** Like sign_text_read(), for a string. */
bool sign_text_parse(char out[SIGN_TEXT_SIZE], const char *text, char separator, Error *error);

/** True if there is a sign at `block`, within reach of a player at `feet`. */
bool sign_is_at_hand(const WorldView *view, Vec3 feet, BlockPos block, Error *why);
